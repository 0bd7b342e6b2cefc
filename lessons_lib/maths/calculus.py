"""Derivatives by finite differences, to check those found by hand."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib.maths.arrays import Vector

# A longer step feels the curvature of f, a shorter one its rounding. ∛ε balances the two.
STEP = np.finfo(float).eps ** (1 / 3)


def numerical_gradient(f: Callable[[Vector], float], x: ArrayLike) -> Vector:
    """∂f/∂xᵢ ≈ (f(x + h eᵢ) − f(x − h eᵢ)) / 2h."""
    point = np.array(x, dtype=float)
    steps = STEP * np.maximum(abs(point), 1)
    rises = np.array([f(point + step) - f(point - step) for step in np.diag(steps)], dtype=float)
    return np.asarray(rises / (2 * steps))
