"""Least squares in exact rational arithmetic: the oracle that the solvers are held to."""

import math
from fractions import Fraction

import numpy as np


def rational(values):
    return np.vectorize(Fraction, otypes=[object])(np.asarray(values, dtype=object))


def exact_powers(x, powers):
    return np.column_stack([rational(x) ** k for k in powers])


def eliminate(A, b):
    """A⁻¹b by Gauss-Jordan elimination. None if A is singular."""
    rows = np.column_stack([A, b])
    for k in range(len(rows)):
        pivot = next((i for i in range(k, len(rows)) if rows[i, k]), None)
        if pivot is None:
            return None
        rows[[k, pivot]] = rows[[pivot, k]]
        unit = rows[k] / rows[k, k]
        rows -= np.outer(rows[:, k], unit)
        rows[k] = unit
    return rows[:, len(rows) :].reshape(np.shape(b))


def exact_fit(X, y):
    X = rational(X)
    return eliminate(X.T @ X, X.T @ rational(y))


def correct_digits(found, true):
    """−log₁₀ of the worst relative error, from 0 to 15. The error is absolute where 0 is true."""
    if not all(map(math.isfinite, found)):
        return 0.0
    worst = max(abs(Fraction(f) - t) / (abs(t) or 1) for f, t in zip(found, true, strict=True))
    return abs(math.log10(min(max(worst, 1e-15), 1)))
