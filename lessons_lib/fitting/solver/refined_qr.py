"""The solver behind `fit`: QR, refined by Newton's method, as `maths.least_squares` tells.

It minimises ‖y − Zc‖², where Z holds the centred columns of `centring` and Z = QU. Each step is
c ← c + U⁻¹U⁻ᵀZᵀ(y − Zc). Rounding in U makes a step miss by about κε of its length, where κ is the
condition number of Z, and the next step mends that. ZᵀZ is never formed.
"""

import math
from typing import NamedTuple

import numpy as np

from lessons_lib.fitting.solver.centring import EPSILON
from lessons_lib.fitting.solver.double_double import Pair, add, combine, multiply, total
from lessons_lib.maths.arrays import Matrix, Vector
from lessons_lib.maths.errors import FitError

NOISE = 2.0**-96  # what rounding leaves in a double-double sum, with room to spare
CLOSEST = 1e-13  # columns nearer than this make κε so large that the steps may not shrink
UNSEEN = EPSILON / 1000  # a share of y too small to change a prediction
MAX_STEPS = 20
BLOCK = 2**15  # entries worked on at a time: few enough to stay in the processor's cache


class Solution(NamedTuple):
    """The best c, y − Zc and U⁻¹. Rounding may have moved Zc by as much as `error`."""

    c: Pair
    residuals: Vector
    inverse: Matrix
    error: float
    dropped: Vector  # the most that was taken from each cₖ as rounding error
    rows: slice | list[int] = slice(None)  # the points of which c is the least-squares fit


class DependentColumns(FitError):
    """Z @ combination is zero, or too near zero to tell."""

    def __init__(self, combination: Vector) -> None:
        super().__init__("The columns depend on each other, so no single fit is best.")
        self.combination = combination


def solve(
    columns: Pair, y: Vector, uncertainty: Vector | float = 0.0, weights: Vector | None = None
) -> Solution:
    """The c that minimises ‖y − Zc‖². `columns` is Zᵀ, with the `uncertainty` of its entries.

    `weights`, of about 1 at most, multiply the squares. Their roots are rounded, so they serve
    only for U: the gradient has the weights themselves.
    """
    roots = None if weights is None else np.sqrt(weights)
    U, projected_y = factorise(columns.high, y, roots)
    lengths = np.hypot.reduce(U, axis=0)
    count = len(y) if weights is None else weights.sum()
    inverse = invert(U, tolerance=CLOSEST * (lengths + EPSILON) + uncertainty * math.sqrt(count))
    sensitivity = np.hypot.reduce(inverse, axis=1)  # how far cₖ can move when Zc moves by 1
    kappa = lengths @ sensitivity

    c = Pair(inverse @ projected_y, np.zeros(len(U)))
    for _ in range(MAX_STEPS):
        residuals, products = residuals_and_products(columns, y, c, weights)
        move = inverse.T @ products
        step = inverse @ move
        c = add(c, step)
        size, residual_norm = lengths @ abs(c.high), norm(residuals, roots)
        error = NOISE * (size + kappa * residual_norm)
        if kappa * EPSILON * math.hypot(*move) <= error <= CLOSEST * (size + residual_norm) / kappa:
            # Dropping rounding error leaves a coefficient that is 0, or a float, exactly that.
            noise = np.minimum(error * sensitivity, UNSEEN * norm(y, roots) / lengths)
            c = Pair(zero_below(c.high, noise), zero_below(c.low, noise))
            residuals = zero_below(residuals - step @ columns.high, error)
            return Solution(c, residuals, inverse, error, noise)
    raise DependentColumns(inverse[:, (lengths @ abs(inverse)).argmax()])


def norm(v: Vector, roots: Vector | None) -> float:
    weighted = v if roots is None else roots * v
    return math.sqrt(weighted @ weighted)


def factorise(columns: Matrix, y: Vector, roots: Vector | None) -> tuple[Matrix, Vector]:
    """U and Qᵀy. Factorising Z with y as one more column gives both, and Q is never needed."""
    p = len(columns)
    stack = np.empty((0, p + 1))
    for rows in blocks(len(y), p):
        block = np.concatenate([columns[:, rows], y[np.newaxis, rows]])
        if roots is not None:
            block *= roots[rows]
        stack = np.asarray(np.linalg.qr(np.concatenate([stack.T, block], axis=1).T, mode="r"))
    return stack[:p, :p], stack[:p, p]


def invert(U: Matrix, tolerance: Vector) -> Matrix:
    if not U.diagonal().all():  # nudge an exact zero, so that there is a combination to report
        U = U + np.diag((U.diagonal() == 0) * (EPSILON * tolerance))
    inverse: Matrix = np.asarray(np.linalg.inv(U), dtype=float)
    require_independent(inverse, tolerance)
    return inverse


def require_independent(inverse: Matrix, tolerance: Vector) -> None:
    """Refuse columns of Z that could be made dependent by moving each by its `tolerance`.

    Z U⁻¹ = Q has columns of length 1. So a huge column of U⁻¹ is a linear combination of Z's
    columns that nearly vanishes.
    """
    sound = tolerance @ abs(inverse) < 1
    if not sound.all():
        raise DependentColumns(inverse[:, sound.argmin()])


def residuals_and_products(
    columns: Pair, y: Vector, c: Pair, weights: Vector | None = None
) -> tuple[Vector, Vector]:
    """ε = y − Zc and Zᵀ(wε), worked to 32 digits and only then rounded to 16."""
    residuals = np.empty(len(y))
    shares: list[Vector] = []
    for rows in blocks(len(y), len(c.high)):
        block = Pair(columns.high[:, rows], columns.low[:, rows])
        errors = add(combine(block, Pair(-c.high, -c.low)), y[rows])
        residuals[rows] = errors.high
        if weights is not None:
            errors = multiply(errors, Pair(weights[rows], np.zeros(1)))
        shares.extend(total(multiply(block, errors), axis=1))
    return residuals, np.array([math.fsum(terms) for terms in np.array(shares).T.tolist()])


def blocks(n: int, p: int) -> list[slice]:
    """Cut n rows of p entries into blocks."""
    size = max(BLOCK // p, 4 * p)
    return [slice(start, start + size) for start in range(0, n, size)]


def zero_below(values: Vector, tolerance: Vector | float) -> Vector:
    """A value no larger than its own rounding error has no digits to show: make it exactly 0."""
    return np.where(abs(values) <= tolerance, 0.0, values)
