"""A panel of formulas, set with matplotlib's boxes."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.offsetbox import (
    AnchoredOffsetbox,
    DrawingArea,
    HPacker,
    OffsetBox,
    TextArea,
    VPacker,
)

from lessons_lib.scene.palette import LIGHT
from lessons_lib.scene.readouts import Formulas, Grid, Number, Piece, Ratio, Sub

GAP = 24  # points between formulas that share a line


class Paragraph:
    """Formulas flowed into lines of at most `width` inches."""

    def __init__(self, figure: Figure, panel: Formulas, width: float) -> None:
        self.figure = figure
        lines: list[list[Any]] = [[TextArea(panel.title, textprops={"weight": "bold"})], []]
        for box in (box for row in panel.rows for box in self.boxes(row, width)):
            if sum(self.size(b)[0] + GAP for b in [*lines[-1], box]) > 72 * width:
                lines.append([])
            lines[-1].append(box)
        packed: list[Any] = [beside(line, GAP) for line in lines[not panel.title :] if line]
        self.whole = VPacker(children=packed, sep=8, pad=0)
        self.height = self.size(self.whole)[1] / 72 + 0.25

    def boxes(self, row: Piece, width: float) -> list[Any]:
        """One box for a formula, or one for each of its parts if it is too long for a line."""
        whole = self.box(row)
        if isinstance(row, list) and self.size(whole)[0] + GAP > 72 * width:
            return [self.box(part) for part in row]
        return [whole]

    def place(self, cell: Any) -> None:
        self.figure.add_artist(
            AnchoredOffsetbox("center", child=self.whole, frameon=False, bbox_to_anchor=cell.bbox)
        )

    def size(self, box: OffsetBox) -> Any:
        """Width and height in points."""
        box.set_figure(self.figure)
        return np.array(box.get_window_extent().size) * 72 / self.figure.dpi

    def box(self, piece: Piece) -> Any:
        match piece:
            case str():
                return TextArea(piece)
            case Number():
                return TextArea(in_form(piece), textprops={"color": LIGHT[piece.role]})
            case Sub():
                index = TextArea(piece.index, textprops={"size": "x-small"})
                parts: list[Any] = [TextArea(piece.symbol), index, TextArea(piece.after)]
                return HPacker(children=parts, align="bottom", sep=0)
            case Ratio():
                top, bottom = self.box(piece.top), self.box(piece.bottom)
                width = max(self.size(top)[0], self.size(bottom)[0])
                return above([top, stroke(width, 1, [0, width], [0, 0]), bottom])
            case Grid():
                columns = zip(*piece.rows, strict=True)
                body = beside([above([self.box(entry) for entry in c]) for c in columns], 9)
                height = self.size(body)[1]
                ys = [0, 0, height, height]
                left, right = (
                    stroke(3, height, [3, 0, 0, 3], ys),
                    stroke(3, height, [0, 3, 3, 0], ys),
                )
                return beside([left, body, right], 2)
        return beside([self.box(part) for part in piece], 4)


def in_form(number: Number) -> str:
    negative = number.text.startswith("−")
    if number.form == "term":
        return f"− {number.text[1:]}" if negative else f"+ {number.text}"
    return f"({number.text})" if number.form == "factor" and negative else number.text


def beside(boxes: list[Any], gap: float) -> HPacker:
    return HPacker(children=boxes, align="center", sep=gap, pad=0)


def above(boxes: list[Any]) -> VPacker:
    return VPacker(children=boxes, align="center", sep=3, pad=0)


def stroke(width: float, height: float, xs: list[float], ys: list[float]) -> DrawingArea:
    area = DrawingArea(width, height)
    area.add_artist(Line2D(xs, ys, color=LIGHT["data"], linewidth=0.8))
    return area
