"""A scene as the browser receives it: a flat dict, so that only what changed need be sent.

Coordinates travel as float32 shares of their axis, 0 at one end and 1 at the other. The browser
therefore never sees a timestamp's digits, and needs no notion of units.
"""

from html import escape
from typing import Any

import numpy as np

from lessons_lib.scene.clipping import limits, shares
from lessons_lib.scene.marks import MAX_SHAPES, Dots, Handles, Mark
from lessons_lib.scene.panels import Panel, Scene, in_rows
from lessons_lib.scene.readouts import Formulas, Grid, Number, Piece, Ratio, Sub
from lessons_lib.scene.shapes import Array

Frame = dict[str, Any]

CELLS = 200  # along each axis: of a cloud's dots in one cell, only one is sent


def frame(scene: Scene) -> Frame:
    parts: Frame = {
        "rows": [row for row, panels in enumerate(in_rows(scene.panels)) for _ in panels],
        "description": scene.description,
        "notice": scene.notice,
        "playing": scene.playing,
    }
    for key, panel in enumerate(scene.panels):
        own = plot_parts(panel) if isinstance(panel, Panel) else formula_parts(panel)
        parts.update({f"{key}/{name}": part for name, part in own.items()})
    return parts


def plot_parts(panel: Panel) -> Frame:
    x, y, *_ = panel.axes
    axes = [
        {
            "label": axis.label,
            "step": axis.step / axis.span,
            "gridlines": axis.has_gridlines,
            "zero": -axis.low / axis.span,
            "ticks": [((value - axis.low) / axis.span, text) for value, text in axis.ticks],
        }
        for axis in panel.axes
    ]
    layout = {"kind": "plot", "title": panel.title, "share": panel.share, "height": panel.height}
    aspect = x.span / y.span if panel.equal else None
    parts: Frame = {"layout": layout | {"axes": axes, "aspect": aspect, "view": panel.view}}
    parts["layout"]["bare"] = panel.bare
    parts["marks"] = styles = []
    lows, spans = limits(panel.axes)
    for position, mark in enumerate(panel.marks):
        key = mark.name if isinstance(mark, Handles) else str(position)
        points = shares(mark, lows, spans)
        dense = len(points) > MAX_SHAPES
        if isinstance(mark, Handles):
            # The selected point travels alone, so that moving it resends none of the others.
            selected = mark.selected or 0
            parts[f"{key}/selected"] = [selected, points[selected].tolist()]
            points[selected] = np.nan
        elif isinstance(mark, Dots) and dense and len(lows) == 2:
            points = thinned(points)
        parts[f"{key}/points"] = points.astype("<f4").tobytes()
        styles.append(style(mark) | {"key": key, "dense": dense})
    return parts


def thinned(points: Array) -> Array:
    """One of the points from each cell of the panel that has any."""
    across, up = np.nan_to_num(points * CELLS, nan=-1).clip(-1, CELLS).astype(np.int32).T + 1
    last = np.full((CELLS + 2, CELLS + 2), -1)
    last[across, up] = np.arange(len(points))
    inside = last[1:-1, 1:-1]
    return np.asarray(points[inside[inside >= 0]])


def style(mark: Mark) -> Frame:
    fields = {name: v for name, v in vars(mark).items() if name not in ("points", "selected")}
    if isinstance(mark, Handles):
        fields |= {"size": mark.size, "selects": mark.selected is not None}
    return fields | {"kind": type(mark).__name__.lower()}


def formula_parts(panel: Formulas) -> Frame:
    """The markup travels apart from the numbers in it, as it seldom changes."""
    numbers: list[str] = []
    named = True

    def markup(piece: Piece) -> str:
        match piece:
            case str():
                return f'<span class="lsl-words">{escape(piece)}</span>'
            case Number():
                numbers.append(piece.text)
                readout = f' data-readout="{escape(piece.name)}"' if piece.name and named else ""
                classes = f"lsl-number lsl-{piece.role} lsl-{piece.form}"
                return f'<span class="{classes}"{readout}></span>'
            case Sub():
                symbol, index, after = map(escape, (piece.symbol, piece.index, piece.after))
                return f"<span>{symbol}<sub>{index}</sub>{after}</span>"
            case Ratio():
                halves = markup([piece.top]) + markup([piece.bottom])
                return f'<span class="lsl-ratio">{halves}</span>'
            case Grid():
                cells = "".join(markup(entry) for row in piece.rows for entry in row)
                columns = len(piece.rows[0])
                return f'<span class="lsl-grid" style="--columns:{columns}">{cells}</span>'
        return f'<span class="lsl-row">{"".join(map(markup, piece))}</span>'

    html = "".join(markup([row]) for row in panel.rows)
    html = f"<div>{html}</div>"
    if panel.longest:
        named = False  # it is never seen, so it has no readouts
        html += f'<div class="lsl-room">{"".join(markup([row]) for row in panel.longest)}</div>'
    layout = {"kind": "formulas", "title": panel.title, "share": panel.share}
    return {"layout": layout, "markup": html, "numbers": numbers}
