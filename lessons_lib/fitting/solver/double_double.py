"""Double-double arithmetic: about 32 digits, held as the sum of two float64 arrays.

The error made in adding or multiplying two floats is itself a float, and a few more operations
recover it. Keeping it beside the result doubles the digits on any machine.
"""

from typing import NamedTuple

import numpy as np

from lessons_lib.maths.arrays import Vector


class Pair(NamedTuple):
    """The numbers high + low, where low carries what high had no room for."""

    high: Vector
    low: Vector


def two_sum(a: Vector, b: Vector | float) -> Pair:
    """a + b, exactly (Knuth)."""
    total = a + b
    from_b = total - a
    return Pair(total, (a - (total - from_b)) + (b - from_b))


def halves(a: Vector) -> tuple[Vector, Vector]:
    """Cut a into two numbers of 26 bits, short enough to multiply exactly (Veltkamp)."""
    shifted = a * (2.0**27 + 1)
    top = shifted - (shifted - a)
    return top, a - top


def add(a: Pair, b: Vector) -> Pair:
    """a + b, for an ordinary array b."""
    rough, error = two_sum(a.high, b)
    rest = error + a.low
    high = rough + rest
    return Pair(high, rest - (high - rough))


def multiply(a: Pair, b: Pair) -> Pair:
    """a × b, entry by entry (Dekker)."""
    high = a.high * b.high
    (a1, a2), (b1, b2) = halves(a.high), halves(b.high)
    error = a1 * b1 - high + a1 * b2 + a2 * b1 + a2 * b2
    return Pair(high, error + a.high * b.low + a.low * b.high)


def total(a: Pair, axis: int) -> Pair:
    """The sum along an axis (Rump, Ogita and Oishi).

    Adding and removing a large number rounds every term to one coarse grid, on which sums are
    exact. What was rounded off is so small that an ordinary sum will do for it.
    """
    large = 4 * abs(a.high).sum(axis, keepdims=True)
    coarse = (a.high + large) - large
    return Pair(coarse.sum(axis), (a.high - coarse + a.low).sum(axis))


def combine(rows: Pair, weights: Pair) -> Pair:
    """Σₖ weights[k] × rows[k]."""
    return total(multiply(rows, Pair(weights.high[:, np.newaxis], weights.low[:, np.newaxis])), 0)
