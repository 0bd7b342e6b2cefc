"""The student's own code, driving a picture. A failure becomes a notice, never a traceback."""

from collections.abc import Callable
from math import nan
from typing import Any

import numpy as np

from lessons_lib.exercises import Mistake, attempt
from lessons_lib.fitting import FitError, fit
from lessons_lib.maths import bases
from lessons_lib.maths.arrays import Matrix, Vector

AS_GIVEN = bases.factors(intercept=False)


def your_coefficients(
    your_fit: Callable[..., Any], x: Vector, y: Vector
) -> tuple[float, float, str]:
    """The a and b of `your_fit(x, y)`, or NaN and the reason."""
    try:
        a, b = attempt(your_fit, x, y, shape=(2,))
    except Mistake as mistake:
        return nan, nan, f"No line of yours to draw. {mistake}"
    return a, b, ""


def your_heights(
    your_matrix: Callable[..., Any], x: Matrix, y: Vector, at: Matrix, *more: object
) -> tuple[Vector, Vector, str]:
    """The fit with a student's design matrix, at the data and `at` other x. Or NaN and the reason.

    `your_matrix` gets each factor and then `more`. It may centre or scale a column, so long as
    the fit does not change when more points are passed in.
    """
    n, everywhere = len(y), np.concatenate([x, at])
    try:
        X = attempt(your_matrix, *np.atleast_2d(everywhere.T), *more)
        if X.ndim != 2 or len(X) != len(everywhere):
            raise Mistake("X needs one row for each point and a column for each coefficient.")
        heights = X @ fit(X[:n], y, AS_GIVEN).beta
        alone = attempt(your_matrix, *np.atleast_2d(x.T), *more, shape=X[:n].shape)
        if (alone != X[:n]).any() and not np.allclose(fit(alone, y, AS_GIVEN).fitted, heights[:n]):
            raise Mistake("Each row of X should depend on its own point's x alone.")
    except (Mistake, FitError) as reason:
        return np.full(n, nan), np.full(len(at), nan), f"No fit of yours to draw. {reason}"
    return heights[:n], heights[n:], ""
