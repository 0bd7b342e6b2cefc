"""Choosing a degree or a ridge penalty by cross-validation."""

from collections.abc import Sequence

import numpy as np

from lessons_lib.explore.controls import Control, Slider, Toggle
from lessons_lib.explore.explorer import explorer
from lessons_lib.explore.folds import fold_coefficients
from lessons_lib.explore.points import Points
from lessons_lib.fitting import Fit, fit
from lessons_lib.maths import bases
from lessons_lib.maths.arrays import Matrix, Vector
from lessons_lib.scene import (
    Axis,
    Dots,
    Formulas,
    Line,
    Mark,
    Number,
    Panel,
    Piece,
    Scene,
    paths,
    rows,
)
from lessons_lib.scene import four_digits as digits
from lessons_lib.scene.palette import Role

MAX_DEGREE, MAX_FOLDS, MOST_POINTS = 9, 10, 1000
POWERS = np.arange(-12, 7) / 2  # of ten, for λ
DEGREE_AXIS = Axis("degree", -0.5, 9.5, tuple((k, str(k)) for k in range(MAX_DEGREE + 1)))
RIDGE_AXIS = Axis(
    "log₁₀ λ", -6.4, 3.4, tuple((k, str(k).replace("-", "−")) for k in range(-6, 4, 2))
)
SETS = ("training", "cross-validation", "test")
ROLES: tuple[Role, ...] = ("error", "other", "gradient")


class Validation(Points):
    """Fit a polynomial once for each fold, without that fold. Point i is in fold i mod `folds`.

    The errors are drawn against the degree or, given `log_ridge`, against log₁₀ λ. Ridge acts on
    powers of u, which is x scaled so that the data start between −1 and 1. `test` is a pair (x, y).
    """

    def __init__(
        self,
        x: object,
        y: object,
        degree: int = 1,
        *,
        folds: int = 5,
        log_ridge: float | None = None,
        test: tuple[object, object] | None = None,
        labels: Sequence[str] = (),
        drop_missing: bool = False,
    ) -> None:
        super().__init__(x, y, labels, drop_missing)
        self.degree, self.folds, self.log_ridge, self.show_test = degree, folds, log_ridge, False
        low, high = self.x.min(), self.x.max()
        self.middle, self.half_range = (low + high) / 2, (high - low) / 2 or 1.0
        self.test = self.read_test_set("test", test, drop_missing)

    @property
    def ridge(self) -> float:
        return 0.0 if self.log_ridge is None else 10.0**self.log_ridge

    @property
    def fit(self) -> Fit:
        """The fit to all the points: in x, or in u if there is a ridge."""
        basis = bases.polynomial(self.degree)
        if not self.ridge:
            return self.fit_with(basis)
        return fit({"u": self.scaled(self.x)}, self.y, basis, ridge=self.ridge)

    def scaled(self, x: Vector) -> Vector:
        return np.asarray((x - self.middle) / self.half_range)

    def design(self, x: Vector) -> Matrix:
        return np.vander(self.scaled(x), MAX_DEGREE + 1, increasing=True)

    def controls(self) -> list[Control]:
        controls: list[Control] = [Slider("degree", "degree", 0, MAX_DEGREE)]
        if self.log_ridge is not None:
            controls.insert(0, Slider("log_ridge", "log₁₀ λ", -6, 3, 0.5, snaps=True))
        controls.append(Slider("folds", "folds", 2, MAX_FOLDS))
        if len(self.test):
            controls.append(Toggle("show_test", "Show the test set"))
        return [*controls, *super().controls()]

    def check_settings(self) -> None:
        if self.degree not in range(MAX_DEGREE + 1) or self.folds not in range(2, MAX_FOLDS + 1):
            raise ValueError(f"Choose a degree up to {MAX_DEGREE}, and 2 to {MAX_FOLDS} folds.")
        if self.log_ridge is not None and self.log_ridge not in POWERS:
            raise ValueError("log_ridge must be one of −6, −5.5, …, 3.")
        if max(len(self.points), len(self.test)) > MOST_POINTS:
            raise ValueError(f"This explorer holds up to {MOST_POINTS:,} points.")

    def models(self, fold: np.ndarray) -> tuple[Matrix, int]:
        """β as [model, fit, coefficient], and which is chosen. The last fit has every point."""
        training = 1.0 * (fold != np.arange(fold.max() + 2)[:, np.newaxis])
        X, degree = self.design(self.x), int(self.degree)
        if self.log_ridge is None:
            return fold_coefficients(X, self.y, training, np.zeros(1))[0].transpose(2, 0, 1), degree
        betas = fold_coefficients(X, self.y, training, 10**POWERS)[..., degree]
        return betas, POWERS.tolist().index(self.log_ridge)

    def errors(self, betas: Matrix, fold: np.ndarray) -> Matrix:
        """A row of RMSEs for each of the SETS that is shown, with a column for each model."""
        X = self.design(self.x)
        misses = [self.y - betas[:, -1] @ X.T, self.y - (betas[:, fold] * X).sum(axis=-1)]
        if self.show_test and len(self.test):
            misses.append(self.test[:, 1] - betas[:, -1] @ self.design(self.test[:, 0]).T)
        return np.sqrt([(residuals**2).mean(axis=1) for residuals in misses])

    def scene(self) -> Scene:
        self.check_settings()
        fold = np.arange(len(self.points)) % int(self.folds)
        betas, chosen = self.models(fold)
        errors = self.errors(betas, fold)
        scores = list(zip(SETS, errors[:, chosen].tolist(), ROLES, strict=False))
        numbers: list[Piece] = [
            [f"{name} RMSE =", Number(e, name, role)] for name, e, role in scores
        ]
        notice = ""
        if np.isnan(betas[chosen]).any():
            notice = "Too few different x remain for this degree. Lower it, or add points."
        summary = notice or ", ".join(f"{name} RMSE {digits(e)}" for name, e, _ in scores) + "."
        panels = [self.data_panel(betas[chosen], fold), self.error_panel(errors, chosen)]
        description = f"{self.where()} Degree {self.degree}: {summary}"
        return Scene([*panels, Formulas(numbers)], description, notice)

    def data_panel(self, betas: Matrix, fold: np.ndarray) -> Panel:
        along, own = self.axes[0].samples(120), fold[self.selected]
        curves, held = rows(along, betas @ self.design(along).T), self.points[fold == own]
        on_curve = rows(held[:, 0], self.design(held[:, 0]) @ betas[own])
        marks: list[Mark] = [
            Line(
                paths(np.delete(curves[:-1], own, axis=0)), "guide", "without another fold", width=1
            ),
            Line(curves[own], "other", "without this fold", width=2, dash="dashed"),
            Line(paths(np.stack([held, on_curve], axis=1)), "other", width=1.6),
            Line(curves[-1], "fit", "all points", width=3),
            Dots(held, "other", "this fold", size=10, shape="ring"),
        ]
        if self.show_test and len(self.test):
            marks.insert(0, Dots(self.test, "gradient", "test", size=3, shape="diamond"))
        return Panel(self.axes, [*marks, self.handles()], "The data", share=0.58)

    def error_panel(self, errors: Matrix, chosen: int) -> Panel:
        by_degree = self.log_ridge is None
        axis, along = (
            (DEGREE_AXIS, np.arange(MAX_DEGREE + 1)) if by_degree else (RIDGE_AXIS, POWERS)
        )
        top = self.axes[1].span / 3
        training, validation, *test = rows(along, errors)
        marks: list[Mark] = [
            Line(rows(along[chosen], [0, top]), "guide", width=1.5, dash="dotted"),
            Line(training, "error", SETS[0], width=2),
            Line(validation, "other", SETS[1], dash="dashed"),
            *(Line(path, "gradient", SETS[2], dash="dotted", width=3) for path in test),
        ]
        if np.isfinite(validation[chosen, 1]):
            marks += [Dots(training[chosen], "error"), Dots(validation[chosen], "other")]
        return Panel([axis, Axis("RMSE", 0, top)], marks, "The error of each model", share=0.42)


validation = explorer(Validation)
