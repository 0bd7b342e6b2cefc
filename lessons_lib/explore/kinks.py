"""The shape of L = Σ|εᵢ| about its lowest point: flat facets that meet in kinks."""

import numpy as np

from lessons_lib.fitting.pivoted_line import LEVEL, turning_rates
from lessons_lib.maths.arrays import Matrix, Vector

NEWTON_STEPS = 5


def distances(residuals: Vector, moves: Matrix, rises: Matrix) -> Matrix:
    """The t > 0 at which Σ|εᵢ − t mᵢ| has risen from its least value by each of a column of rises.

    There is a column of answers for each row m of `moves`. The sum is convex and made of straight
    pieces, so Newton's method, started too far out, closes in from that side within a few steps.
    """
    least = abs(residuals).sum()
    t: Matrix = (2 * least + rises) / abs(moves).sum(axis=1)
    for _ in range(NEWTON_STEPS):
        signs = np.sign(t[..., None] * moves - residuals)
        t = (least + rises + signs @ residuals) / np.einsum("kri,ri->kr", signs, moves)
    return t


def has_ties(x: Vector, residuals: Vector) -> bool:
    """Whether a line of least L can turn about a point on it, and stay as good."""
    _, rates = turning_rates(x, residuals)
    return bool((rates <= LEVEL * np.ptp(x)).any())
