"""A line of the student's own, scored by its squared errors."""

from collections.abc import Sequence
from math import nan

import numpy as np

from lessons_lib.explore.bowl import Bowl
from lessons_lib.explore.controls import Control, Slider, Toggle
from lessons_lib.explore.explorer import explorer
from lessons_lib.explore.points import Points
from lessons_lib.explore.state import Position
from lessons_lib.maths.arrays import Matrix
from lessons_lib.maths.formulas import errors
from lessons_lib.scene import (
    Formulas,
    Handles,
    Line,
    Mark,
    Number,
    Panel,
    Piece,
    Scene,
    curve,
    rows,
)
from lessons_lib.scene import four_digits as digits


class YourLine(Points):
    """Place a line by its two grips or by a and b. The best line is hidden until asked for."""

    def __init__(
        self,
        x: object,
        y: object,
        *,
        labels: Sequence[str] = (),
        start: tuple[float, float] | None = None,
        bowl: bool = False,
        drop_missing: bool = False,
    ) -> None:
        super().__init__(x, y, labels, drop_missing)
        self.a, self.b = map(float, start or (0, self.axes[1].value_at(0.4)))
        self.bowl, self.show_best = bowl, False
        self.window = Bowl.around(self)

    @property
    def grips(self) -> Matrix:
        """Two points of the line, near the ends of the x axis."""
        x = np.array([self.axes[0].value_at(share) for share in (0.06, 0.94)])
        return rows(x, self.a * x + self.b)

    @grips.setter
    def grips(self, grips: Matrix) -> None:
        (x1, y1), (x2, y2) = grips
        self.a = (y2 - y1) / (x2 - x1)
        self.b = y1 - self.a * x1

    def drag(self, name: str, index: int, to: Position) -> None:
        if name == "line":
            self.a, self.b = (
                self.a if to[0] is None else to[0],
                self.b if to[1] is None else to[1],
            )
        else:
            super().drag(name, index, to)

    def settle(self) -> None:
        super().settle()
        window = self.window.keeping(self)
        self.window = Bowl(window.a.holding(self.a), window.b.holding(self.b), window.gap)

    def controls(self) -> list[Control]:
        return [
            Slider.along(self.window.a, "a", "slope a"),
            Slider.along(self.window.b, "b", "intercept b"),
            Toggle("show_best", "Show the best line"),
            *super().controls(),
        ]

    def scene(self) -> Scene:
        x, y, a, b = self.x, self.y, self.a, self.b
        misses = errors(x, y, a, b)
        total = (misses**2).sum()
        best, notice = self.try_fit()
        shown = best if self.show_best else None
        marks: list[Mark] = [self.error_marks(misses, squares=True)]
        numbers: list[Piece] = [
            ["yours: y =", Number(a, "a", "yours"), "x +", Number(b, "b", "yours")],
            ["total area R =", Number(total, "R", "error")],
        ]
        summary = f"Your line has slope {digits(a)}, intercept {digits(b)} and R {digits(total)}."
        if self.show_best:
            best_a, best_b, least = (best.a, best.b, best.rss) if best else (nan, nan, nan)
            equation: Piece = [
                Number(best_a, "best a", "fit"),
                "x +",
                Number(best_b, "best b", "fit"),
            ]
            numbers.append(["best: y =", equation, "with R =", Number(least, "best R", "fit")])
            summary += f" The least R is {digits(least)}."
        if shown:
            marks.append(Line(curve(shown.curve, *self.axes), "fit", "best line"))
        marks += [
            Line(curve(lambda t: a * t + b, *self.axes), "yours", "your line", dash="dashed"),
            self.handles(),
            Handles(self.grips, "yours", name="grips", spoken="Grip", moves="y", shape="ring"),
        ]
        title, share = ("The data", 0.58) if self.bowl else ("", 1)
        panels = [Panel(self.axes, marks, title, share=share, height=1.1)]
        if self.bowl:
            above = self.window.rings(x, y, best) + self.window.lowest(shown)
            above.append(Handles([a, b], "yours", "your line", name="line", spoken="Your line"))
            panels.append(self.window.panel(above, height=1.1))
        return Scene(
            [*panels, Formulas(numbers)], f"{summary} {self.where()}", notice * self.show_best
        )


your_line = explorer(YourLine)
