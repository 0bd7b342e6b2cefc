"""One fit of three points, seen as data, as vectors, as a bowl and as an equation."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import hypot
from typing import Any

import numpy as np

from lessons_lib.explore.bowl import WithBowl
from lessons_lib.explore.column_plane import ColumnPlane
from lessons_lib.explore.explorer import explorer
from lessons_lib.explore.points import NO_FIT
from lessons_lib.explore.yours import your_heights
from lessons_lib.fitting import Fit
from lessons_lib.fitting.solver.refined_qr import zero_below
from lessons_lib.maths.arrays import Vector
from lessons_lib.maths.formulas import design_matrix
from lessons_lib.scene import (
    Formulas,
    Grid,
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
from lessons_lib.scene.palette import Role
from lessons_lib.scene.readouts import bracketed

LEFT, RIGHT, TOP, BOTTOM = 0.42, 0.58, 0.92, 0.68


class FourViews(WithBowl):
    """Move one of three points, and four views of their fit follow.

    `your_line=(a, b)` adds a line to move on the bowl. `your_design(x)` returns a design matrix,
    whose fit is drawn beside the best line.
    """

    editable = False

    def __init__(
        self,
        x: object,
        y: object,
        *,
        labels: Sequence[str] = (),
        your_line: tuple[float, float] | None = None,
        your_design: Callable[..., Any] | None = None,
        drop_missing: bool = False,
    ) -> None:
        super().__init__(x, y, labels, drop_missing)
        self.require_three_points()
        if your_line is not None and your_design is not None:
            raise ValueError("Give your_line or your_design, not both.")
        if your_line is not None and np.isfinite(np.array(your_line, float)).sum() != 2:
            raise ValueError("your_line must be two numbers: a slope and an intercept.")
        self.your_line, self.your_design = your_line, your_design
        self.space = ColumnPlane.around(self.x, self.y)

    def require_three_points(self) -> None:
        if len(self.points) != 3:
            raise ValueError(
                f"The four views need exactly 3 points, not {len(self.points)}: "
                "each point is one dimension of the space of vectors."
            )

    def settle(self) -> None:
        self.require_three_points()
        super().settle()
        yours: list[Any] = [] if self.your_line is None else [np.polyval(self.your_line, self.x)]
        # To show the fitted values of a very bad line, everything else would shrink to a dot.
        near = [fitted for fitted in yours if hypot(*fitted) <= 4 * hypot(*self.y)]
        self.space = self.space.keeping(self.x, self.y, *near)

    def your_fit(self, at: Vector) -> tuple[Vector, Vector, str]:
        """The student's line, or the fit with their design matrix: see `your_heights`."""
        if self.your_design is not None:
            return your_heights(self.your_design, self.x, self.y, at)
        line = np.array(self.your_line)
        return np.polyval(line, self.x), np.polyval(line, at), ""

    def scene(self) -> Scene:
        x, y = self.x, self.y
        best, notice = self.try_fit()
        residuals = best.residuals if best else y - y.mean()
        data: list[Mark] = [self.error_marks(residuals)]
        above = self.window.rings(x, y, best) + self.window.lowest(best)
        numbers = self.equation(best, residuals)
        summary, yours = notice, None
        if best:
            data.append(Line(curve(best.curve, *self.axes, count=2), "fit", "best line"))
            summary = f"The best line has intercept {digits(best.b)} and slope {digits(best.a)}."
        summary += (
            f" The residual vector has length {digits(hypot(*residuals))}, "
            "and is orthogonal to both columns of X."
        )
        if self.your_line is not None or self.your_design is not None:
            fitted, heights, failure = self.your_fit(along := self.axes[0].samples(60))
            yours, notice = None if failure else fitted, notice or failure
            data.append(Line(rows(along, heights), "yours", "yours", dash="dashed"))
            numbers += self.scores(y - fitted, "your ", "yours")
            summary += " " + (failure or f"Your R is {digits(((y - fitted) ** 2).sum())}.")
        if self.your_line is not None:
            above.append(Handles(self.your_line, "yours", "yours", name="your_line", spoken="Line"))
        vectors = self.space.marks(x, y, y - residuals, yours)
        panels: list[Panel | Formulas] = [
            Panel(self.axes, [*data, self.handles("")], "1 · The data", share=LEFT, height=TOP),
            self.space.panel(vectors, "2 · The vectors (drag to turn)", RIGHT, TOP),
            replace(self.window.panel(above, LEFT, BOTTOM), title="3 · The bowl R from above"),
            Formulas(numbers, "4 · The normal equation XᵀXβ = Xᵀy", RIGHT),
        ]
        return Scene(panels, f"{self.where()} {summary}", notice)

    def equation(self, best: Fit | None, residuals: Vector) -> list[Piece]:
        X, y = design_matrix(self.x), self.y
        shown = best or NO_FIT
        beta = Grid([Number(shown.b, "b", "fit"), Number(shown.a, "a", "fit")])
        left, right = bracketed(X.T @ X, "XtX"), bracketed(X.T @ y, "Xty")
        return [
            ["X =", Grid([["1", Number(value, role="other")] for value in self.x])],
            ["y =", bracketed(y)],
            ["ε =", bracketed(residuals, role="error")],
            [["XᵀX =", left], ["and Xᵀy =", right], ["give β =", Grid(["b", "a"]), "=", beta]],
            *self.scores(residuals, "", "error"),
        ]

    def scores(self, residuals: Vector, whose: str, role: Role) -> list[Piece]:
        X = design_matrix(self.x)
        products = zero_below(X.T @ residuals, 1e-12 * abs(X.T) @ abs(self.y))
        total = Number((residuals**2).sum(), f"{whose}R", role)
        return [
            [f"{whose}Xᵀε =", bracketed(products, f"{whose}Xte", role)],
            [f"{whose}R =", total],
        ]


four_views = explorer(FourViews)
