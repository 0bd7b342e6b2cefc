"""The shape of L = Σ|εᵢ| about its lowest point: flat facets that meet in kinks."""

import numpy as np

from lessons_lib.maths.arrays import Matrix, Vector

NEWTON_STEPS = 5


def reach(residuals: Vector, moves: Matrix, rises: Matrix) -> Matrix:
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
    """Whether a line of least L can turn about a point that it hits, and stay as good.

    Turning about x₀ costs Σ|xᵢ − x₀| over the points hit, and gains ±Σ sign(εᵢ)(xᵢ − x₀).
    """
    x, signs = x - x.mean(), np.sign(residuals)
    hit = np.sort(x[signs == 0])
    before = np.arange(1, len(hit) + 1)
    cost = (2 * before - len(hit)) * hit + hit.sum() - 2 * hit.cumsum()
    gain = abs(signs @ x - signs.sum() * hit)
    return bool((cost - gain <= 1e-9 * np.ptp(x)).any())
