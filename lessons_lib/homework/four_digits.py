"""What rounding to four significant digits, as homework asks, can do to a number."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

NOISE = 1e-9  # of floating-point arithmetic


def last_digit(values: Floats) -> Any:
    """What a 1 in the fourth significant digit is worth."""
    return 10 ** (np.floor(np.log10(np.maximum(np.abs(values), NOISE))) - 3)


def is_rounding(yours: Floats, right: Floats) -> Any:
    """For each entry, whether yours is the right one to four digits or more."""
    return np.abs(yours - right) <= last_digit(right) / 2 + NOISE


def carried_error(formula: Callable[..., Any], inputs: Sequence[Floats]) -> Any:
    """How far the formula's result can move if its inputs are rounded first."""
    result = np.asarray(formula(*inputs), dtype=float)
    error = np.zeros_like(result)
    for position, values in enumerate(inputs):
        unit = last_digit(values)
        has_more_digits = np.abs(values / unit - np.round(values / unit)) > 1e-6
        for entry in np.argwhere(has_more_digits):
            moved = [np.array(one) for one in inputs]
            moved[position][tuple(entry)] += unit[tuple(entry)] / 2
            error += np.abs(formula(*moved) - result)
    return error
