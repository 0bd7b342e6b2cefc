"""The still painter: a scene as a matplotlib Figure, for print, export and static pages."""

import io
import textwrap
from dataclasses import replace
from typing import Any

import matplotlib
import numpy as np
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.patheffects import withStroke
from matplotlib.transforms import offset_copy
from mpl_toolkits.mplot3d.art3d import Poly3DCollection

from lessons_lib.scene.clipping import limits, shares
from lessons_lib.scene.marks import Area, Arrow, Dots, Handles, Line, Mark, Squares, Text
from lessons_lib.scene.palette import LIGHT
from lessons_lib.scene.panels import Panel, Scene, in_rows
from lessons_lib.scene.readouts import Formulas
from lessons_lib.scene.typesetting import Paragraph

WIDTH, HEIGHT = 9.6, 3.7  # inches: the scene's width, and a panel's usual height
POINT = 0.75  # points in a pixel
LETTER = 0.08  # inches
STYLE: Any = {
    "font.size": 9.5,
    "text.parse_math": False,  # a column's name may hold a dollar sign
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": LIGHT["guide"],
    "axes.titlelocation": "left",
    "axes.titlesize": 10.5,
    "axes.titleweight": "bold",
    "path.snap": False,
    "grid.color": "#e8ebed",
}
SIDES = {  # of a point: how its label is aligned, and how many points right and up it is moved
    "above right": ("left", "bottom", 0, 3),
    "above": ("center", "bottom", 0, 5),
    "below": ("center", "top", 0, -6),
    "right": ("left", "center", 4, 0),
    "centre": ("center", "center", 0, 0),
}
HALO = withStroke(linewidth=2, foreground="white")


class Still(Figure):
    """A Figure that a notebook can show even though pyplot was never loaded."""

    def _repr_png_(self) -> bytes:
        file = io.BytesIO()
        self.savefig(file, format="png")
        return file.getvalue()


def figure(scene: Scene) -> Still:
    with matplotlib.rc_context(STYLE):
        layout = ConstrainedLayoutEngine(h_pad=0.09)  # less clips the title of a square panel
        still = Still(figsize=(WIDTH, HEIGHT), dpi=110, layout=layout)
        notice = [Formulas(textwrap.wrap(scene.notice, 120))] if scene.notice else []
        rows = in_rows([*scene.panels, *notice])
        widths = [[WIDTH * p.share / sum(q.share for q in row) for p in row] for row in rows]
        paragraphs = {
            id(panel): Paragraph(still, panel, width)
            for row, row_widths in zip(rows, widths, strict=True)
            for panel, width in zip(row, row_widths, strict=True)
            if isinstance(panel, Formulas)
        }
        heights = [
            max(HEIGHT * p.height if isinstance(p, Panel) else paragraphs[id(p)].height for p in r)
            for r in rows
        ]
        still.set_figheight(sum(heights))
        strips = still.subfigures(len(rows), height_ratios=heights, squeeze=False)[:, 0]
        for strip, row, row_widths, height in zip(strips, rows, widths, heights, strict=True):
            cells = strip.subfigures(1, len(row), width_ratios=row_widths, squeeze=False)[0]
            for cell, panel, width in zip(cells, row, row_widths, strict=True):
                if isinstance(panel, Panel):
                    plot(cell, panel, width - 0.8, height - 1.3)
                else:
                    paragraphs[id(panel)].place(cell)
    return still


def plot(cell: Any, panel: Panel, width: float, height: float) -> None:
    """`width` and `height` are roughly the inches inside the axes."""
    (x, y, *depth), aspect = panel.axes, height / width
    if depth:
        azimuth, elevation = panel.view
        ax = cell.add_subplot(
            projection="3d", proj_type="ortho", azim=azimuth, elev=elevation, computed_zorder=False
        )
        ax.set_box_aspect((1, 1, 1), zoom=0.88)
    else:
        aspect = y.span / x.span if panel.equal else aspect
        fixed = panel.equal or any(isinstance(mark, Squares) for mark in panel.marks)
        ax = cell.add_subplot(box_aspect=aspect if fixed else None, axisbelow=True)
        ax.xaxis.grid(x.has_gridlines)
        ax.yaxis.grid(y.has_gridlines)
    lows, spans = limits(panel.axes)
    for layer, mark in enumerate(panel.marks, start=3):
        near = replace(mark, points=lows + spans * shares(mark, lows, spans))
        paint(ax, near, layer, x_per_y=aspect * x.span / y.span)
    for label in [] if depth else ax.texts:
        room = (x.high - label.get_position()[0]) / x.span
        needed = LETTER * len(label.get_text()) / min(width, height / aspect)
        if room < min(needed, 0.5) and label.get_horizontalalignment() == "left":
            label.set(ha="right")  # or the edge would cut it off
    for name, axis in zip("xyz", panel.axes, strict=False):
        ticks = axis.ticks[::2] if depth and len(axis.ticks) > 4 else axis.ticks
        values, texts = [value for value, _ in ticks], [text for _, text in ticks]
        getattr(ax, f"set_{name}ticks")(values, texts, parse_math=False)
        ax.set(**{f"{name}label": axis.label, f"{name}lim": (axis.low, axis.high)})
    ax.set_title(panel.title)
    if panel.bare:
        ax.set_axis_off()
        ax.set_box_aspect((1, 1, 1), zoom=1.7)
        for artist in ax.get_children():
            artist.set(clip_on=False, in_layout=artist.get_in_layout() and artist.zorder < 3)
    if keys := [key(mark) for mark in panel.marks if mark.label]:
        columns = 3 if panel.share >= 0.5 else 2
        cell.legend(handles=keys, loc="outside lower center", ncols=columns, frameon=False)


def paint(ax: Any, mark: Mark, layer: int, x_per_y: float) -> None:
    points, colour, solid = mark.rows, LIGHT[mark.role], ax.name == "3d"
    if not points.size:
        return
    if isinstance(mark, Text):
        across, up, dx, dy = SIDES[mark.side]
        label = ax.text(*points[0], f" {mark.text} ", ha=across, va=up, color=colour, clip_on=True)
        beside = offset_copy(ax.transData, ax.figure, dx, dy, units="points")
        label.set(transform=beside, zorder=layer, path_effects=[HALO])
    elif isinstance(mark, Area):
        pieces = np.split(points, np.flatnonzero(np.isnan(points[:, 0])))
        polygons = [piece[~np.isnan(piece[:, 0])] for piece in pieces if len(piece) > 1]
        if isinstance(mark, Squares):
            polygons = [square(side, x_per_y) for side in polygons]
        collection = Poly3DCollection if solid else PolyCollection
        edge = 0.8 if isinstance(mark, Squares) else 0
        ax.add_collection(
            collection(polygons, color=colour, alpha=mark.opacity, linewidth=edge, zorder=layer)
        )
    elif isinstance(mark, Arrow) and solid:
        ax.quiver(*points[0], *(points[1] - points[0]), arrow_length_ratio=0.1, **pen(mark))
    elif isinstance(mark, Arrow):
        head = {"arrowstyle": "-|>", "shrinkA": 0, "shrinkB": 0, "mutation_scale": 14}
        arrow = ax.annotate("", points[1], points[0], arrowprops=head | pen(mark), zorder=layer)
        arrow.set(annotation_clip=False, in_layout=False)
        arrow.arrow_patch.set_clip_path(ax.patch)
    else:
        ax.plot(*points.T, zorder=layer, **pen(mark))


def square(side: Any, x_per_y: float) -> Any:
    across = [(side[1, 1] - side[0, 1]) * x_per_y, 0]
    return np.concatenate([side, side[::-1] + across])


def pen(mark: Mark) -> dict[str, Any]:
    colour = {"color": LIGHT[mark.role], "alpha": mark.opacity}
    if isinstance(mark, Line):
        return colour | {"linewidth": mark.width * POINT, "linestyle": mark.dash}
    shape, size = (mark.shape, mark.size) if isinstance(mark, Dots | Handles) else ("disc", 0)
    return colour | {
        "linestyle": "none",
        "marker": "D" if shape == "diamond" else "o",
        "markersize": 1.6 * size * POINT,
        "fillstyle": "none" if shape == "ring" else "full",
    }


def key(mark: Mark) -> Patch | Line2D:
    if isinstance(mark, Area):
        return Patch(color=LIGHT[mark.role], alpha=2 * min(mark.opacity, 0.5), label=mark.label)
    return Line2D([], [], label=mark.label, **pen(mark))
