"""The student's own code, driving a picture. A failure becomes a notice, never a traceback."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from lessons_lib.exercises import Mistake, attempt
from lessons_lib.exercises.engine.answers import Shape
from lessons_lib.fitting import FitError, fit
from lessons_lib.maths import bases
from lessons_lib.maths.arrays import Matrix, Vector

Result = TypeVar("Result")

AS_GIVEN = bases.factors(intercept=False)


def or_notice(missing: str, compute: Callable[[], Result], instead: Result) -> tuple[Result, str]:
    """What is computed from a student's code. If that fails: `instead`, and a notice of why."""
    try:
        return compute(), ""
    except (Mistake, FitError) as reason:
        return instead, f"{missing} {reason}".replace("`", "")


def try_yours(
    missing: str, function: Callable[..., Any], *arguments: object, shape: Shape
) -> tuple[Vector, str]:
    """The function's result. If there is none: NaN, and a notice that starts with `missing`."""
    nothing = np.full(shape, np.nan)
    return or_notice(missing, lambda: attempt(function, *arguments, shape=shape), nothing)


def your_coefficients(
    your_fit: Callable[..., Any], x: Vector, y: Vector
) -> tuple[float, float, str]:
    """The a and b of `your_fit(x, y)`, and a notice."""
    (a, b), notice = try_yours("No line of yours to draw.", your_fit, x, y, shape=(2,))
    return a, b, notice


def your_heights(
    your_matrix: Callable[..., Any], x: Matrix, y: Vector, at: Matrix, *more: object
) -> tuple[Vector, Vector, str]:
    """The fit with a student's design matrix, at the data and `at` other x, and a notice.

    `your_matrix` gets each predictor and then `more`. It may centre or scale a column, so long as
    the fit does not change when more points are passed in.
    """
    n, everywhere = len(y), np.concatenate([x, at])

    def fitted() -> Vector:
        X = attempt(your_matrix, *np.atleast_2d(everywhere.T), *more)
        if X.ndim != 2 or len(X) != len(everywhere):
            raise Mistake("X needs one row for each point and a column for each coefficient.")
        heights: Vector = X @ fit(X[:n], y, AS_GIVEN).beta
        alone = attempt(your_matrix, *np.atleast_2d(x.T), *more, shape=X[:n].shape)
        if (alone != X[:n]).any() and not np.allclose(fit(alone, y, AS_GIVEN).fitted, heights[:n]):
            raise Mistake("Each row of X should depend on its own point's x alone.")
        return heights

    nothing = np.full(len(everywhere), np.nan)
    heights, notice = or_notice("No fit of yours to draw.", fitted, nothing)
    return heights[:n], heights[n:], notice
