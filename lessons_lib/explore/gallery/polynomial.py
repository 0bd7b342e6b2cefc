"""The best polynomial of each degree, judged on its training set and on a test set."""

from collections.abc import Callable, Sequence
from math import nan
from typing import Any

import numpy as np

from lessons_lib.explore.controls import Control, Slider
from lessons_lib.explore.curve_fit import CurveFit, live_equation
from lessons_lib.explore.explorer import explorer
from lessons_lib.explore.yours import your_heights
from lessons_lib.fitting import Fit, FitError
from lessons_lib.maths import bases
from lessons_lib.maths.formulas import rms
from lessons_lib.scene import Axis, Dots, Handles, Line, Number, Panel, Piece, Scene, curve, rows


class Polynomials(CurveFit):
    """Choose the degree and move the points.

    `held_out` is a test set (x, y), which the fit never sees. `your_matrix(x, degree)` returns
    a design matrix, whose best curve is drawn beside the right one. With `look_ahead=False`, the
    errors are drawn only up to the present degree.
    """

    def __init__(
        self,
        x: object,
        y: object,
        degree: int = 1,
        *,
        max_degree: int = 9,
        held_out: tuple[object, object] | None = None,
        your_matrix: Callable[..., Any] | None = None,
        look_ahead: bool = True,
        labels: Sequence[str] = (),
        drop_missing: bool = False,
    ) -> None:
        super().__init__(x, y, labels=labels, drop_missing=drop_missing)
        self.max_degree, self.your_matrix = max(max_degree, degree, 1), your_matrix
        self.look_ahead = look_ahead
        self.powers = bases.polynomial(self.max_degree).names(self.data.x_names)
        self.degree, self.held_out = degree, self.read_test_set("held_out", held_out, drop_missing)

    @property
    def degree(self) -> int:
        return self._degree

    @degree.setter
    def degree(self, degree: int) -> None:
        self.basis, self._degree = bases.polynomial(degree), int(degree)
        if degree > self.max_degree:
            raise ValueError(f"This explorer's max_degree is {self.max_degree}.")

    def controls(self) -> list[Control]:
        return [Slider("degree", "degree", 0, self.max_degree), *super().controls()]

    def errors_of(self, best: Fit | None) -> tuple[float, float]:
        """The RMSE on the training set, and on the test set."""
        if not best:
            return nan, nan
        x, y = self.held_out.T
        return rms(best.residuals), rms(y - best.curve(x)) if len(x) else nan

    def settle(self) -> None:
        """The other degrees are refitted only now, so that a move costs one fit."""
        super().settle()
        self.errors = np.full((self.max_degree + 1, 2), nan)
        for degree in range(self.max_degree + 1) if len(self.held_out) else []:
            try:
                self.errors[degree] = self.errors_of(self.fit_with(bases.polynomial(degree)))
            except FitError:
                break

    def scene(self) -> Scene:
        best, notice = self.try_fit()
        self.errors[self.degree] = self.errors_of(best)
        marks = self.fit_marks(best)
        if len(self.held_out):
            marks.insert(0, Dots(self.held_out, "other", "test set", size=4, shape="diamond"))
        if self.your_matrix is not None:
            along = self.axes[0].samples(200)
            _, heights, failure = your_heights(self.your_matrix, self.x, self.y, along, self.degree)
            graph = curve(lambda _: heights, *self.axes)
            marks.append(Line(graph, "yours", "from your X", width=3.5, dash="dashed"))
            notice = notice or failure
        return self.scene_of(best, notice, marks)

    def second_panel(self, best: Fit | None) -> Panel:
        if not len(self.held_out):
            return super().second_panel(best)
        degrees = np.arange(self.max_degree + 1)
        ticks = tuple((float(k), str(k)) for k in degrees[:: 1 + self.max_degree // 12])
        top = self.axes[1].span / 3
        axes = [Axis("degree", -0.5, self.max_degree + 0.5, ticks), Axis("RMSE", 0, top)]
        shown = degrees if self.look_ahead else degrees[: self.degree + 1]
        training, test = (rows(shown, errors) for errors in self.errors[shown].T)
        marks = [
            Line(rows(self.degree, [0, top]), "guide", width=1.5, dash="dotted"),
            Line(training, "error", width=2),
            Line(test, "other", width=2, dash="dashed"),
            Dots(training[np.isfinite(training[:, 1])], "error", "training"),
            Dots(test[np.isfinite(test[:, 1])], "other", "test", shape="diamond"),
        ]
        return Panel(axes, marks, "RMSE at each degree", share=0.42)

    def formula_rows(self, best: Fit | None) -> list[Piece]:
        if len(self.held_out):
            training, test = self.errors[self.degree]
            return [
                ["training RMSE =", Number(training, "training RMSE", "error")],
                ["test RMSE =", Number(test, "test RMSE", "other")],
            ]
        return super().formula_rows(best)

    def longest_equation(self) -> list[Piece]:
        return [] if len(self.held_out) else live_equation(self.powers)

    def handles(self, label: str = "data", moves: str = "xyz") -> Handles:
        return super().handles("training set" if len(self.held_out) else label, moves)


polynomial = explorer(Polynomials)
