"""A scene as the browser receives it: a flat dict, so that only what changed need be sent.

Coordinates travel as float32 shares of their axis, 0 at one end and 1 at the other. The browser
therefore never sees a timestamp's digits, and needs no notion of units.
"""

from html import escape
from typing import Any

import numpy as np

from lessons_lib.scene.marks import CROWD, Handles, Mark
from lessons_lib.scene.panels import Panel, Scene, in_rows
from lessons_lib.scene.readouts import Formulas, Grid, Number, Piece, Ratio, Sub

Frame = dict[str, Any]

FAR = 1e4  # a browser draws badly what lies further outside a panel than this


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
    lows, spans = np.array([(axis.low, axis.span) for axis in panel.axes]).T
    for position, mark in enumerate(panel.marks):
        key = mark.name if isinstance(mark, Handles) else str(position)
        with np.errstate(over="ignore"):
            shares = ((mark.rows.reshape(-1, len(lows)) - lows) / spans).clip(-FAR, FAR)
        if isinstance(mark, Handles):
            # The selected point travels alone, so that moving it resends none of the others.
            selected = mark.selected or 0
            parts[f"{key}/selected"] = [selected, shares[selected].tolist()]
            shares[selected] = np.nan
        parts[f"{key}/points"] = shares.astype("<f4").tobytes()
        styles.append(style(mark) | {"key": key, "crowd": len(shares) > CROWD})
    return parts


def style(mark: Mark) -> Frame:
    fields = {name: v for name, v in vars(mark).items() if name not in ("points", "selected")}
    if isinstance(mark, Handles):
        fields |= {"size": mark.size, "selects": mark.selected is not None}
    return fields | {"kind": type(mark).__name__.lower()}


def formula_parts(panel: Formulas) -> Frame:
    """The markup travels apart from the numbers in it, as it seldom changes."""
    numbers: list[str] = []

    def markup(piece: Piece) -> str:
        match piece:
            case str():
                return f'<span class="lsl-words">{escape(piece)}</span>'
            case Number():
                numbers.append(piece.text)
                readout = f' data-readout="{escape(piece.name)}"' if piece.name else ""
                return f'<span class="lsl-number lsl-{piece.role}"{readout}></span>'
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
    layout = {"kind": "formulas", "title": panel.title, "share": panel.share}
    return {"layout": layout, "markup": html, "numbers": numbers}
