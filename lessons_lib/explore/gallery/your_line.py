"""A line of the student's own, scored by its squared residuals."""

from collections.abc import Sequence

import numpy as np

from lessons_lib.explore.bowl import WithBowl
from lessons_lib.explore.controls import Control, Slider, Toggle
from lessons_lib.explore.explorer import explorer
from lessons_lib.explore.points import NO_FIT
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
from lessons_lib.scene.readouts import line_equation


class YourLine(WithBowl):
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
        self.window = self.window.holding(self.a, self.b)

    def controls(self) -> list[Control]:
        return [
            Slider.along(self.window.a, "a", "slope a", group="line"),
            Slider.along(self.window.b, "b", "intercept b", group="line"),
            Toggle("show_best", "Show the best line"),
            *super().controls(),
        ]

    def scene(self) -> Scene:
        x, y, a, b = self.x, self.y, self.a, self.b
        residuals = errors(x, y, a, b)
        total = (residuals**2).sum()
        best, notice = self.try_fit()
        shown = best if self.show_best else None
        marks: list[Mark] = [self.error_marks(residuals, squares=True)]
        numbers: list[Piece] = [
            ["yours:", *line_equation(a, b, "yours")],
            ["total area R =", Number(total, "R", "error")],
        ]
        summary = f"Your line has slope {digits(a)}, intercept {digits(b)} and R {digits(total)}."
        answer = shown or NO_FIT
        best_rows: list[Piece] = [
            ["best:", *line_equation(answer.a, answer.b, "fit", "best")],
            ["least R =", Number(answer.rss, "best R", "fit")],
        ]
        if self.show_best:
            summary += f" The least R is {digits(answer.rss)}."
        if shown:
            marks.append(Line(curve(shown.curve, *self.axes, count=2), "fit", "best line"))
        marks += [
            Line(
                curve(lambda t: a * t + b, *self.axes, count=2), "yours", "your line", dash="dashed"
            ),
            self.handles(),
            Handles(self.grips, "yours", name="grips", spoken="Grip", moves="y", shape="ring"),
        ]
        title, share = ("The data", 0.58) if self.bowl else ("", 1)
        panels = [Panel(self.axes, marks, title, share=share, height=1.1)]
        if self.bowl:
            above = self.window.rings(x, y, best) + self.window.lowest(shown)
            above.append(Handles([a, b], "yours", "your line", name="line", spoken="Your line"))
            panels.append(self.window.panel(above, height=1.1))
        both = [*numbers, *best_rows]
        formulas = Formulas(both if self.show_best else numbers, longest=both)
        description = f"{summary} {self.where()}"
        return Scene([*panels, formulas], description, notice if self.show_best else "")


your_line = explorer(YourLine)
