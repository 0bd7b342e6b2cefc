"""The solver behind `fit_l1`: least absolute errors, as a linear programme.

Since |ε| is the largest dε with −1 ≤ d ≤ 1, the least Σ|εᵢ| is the largest yᵀd over all such d
with Zᵀd = 0. HiGHS solves this dual problem, which has only one constraint for each column.

Some best curve passes through as many points as it has coefficients. HiGHS works to about seven
digits, so it is used only to choose those points, and `refined_qr` finds the curve through
them. The curve is the best if each dᵢ is the sign of εᵢ, wherever εᵢ is not zero. If it is not,
HiGHS is asked again, with the residuals magnified until it can see the ones that were wrong.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from lessons_lib.fitting.solver.double_double import Pair
from lessons_lib.fitting.solver.refined_qr import (
    Solution,
    residuals_and_products,
    solve,
    zero_below,
)
from lessons_lib.maths.arrays import Matrix, Vector
from lessons_lib.maths.errors import FitError

MAX_ROUNDS = 12
FEW = 1500  # up to this many points go to HiGHS in one call
TINY = 1e-9
FAR = 1e4  # only the sign of a distant residual matters, and HiGHS dislikes a wide range of sizes


def solve_l1(columns: Pair, y: Vector, uncertainty: Vector | float = 0.0) -> Solution:
    """A c that minimises Σ|y − Zc|. The arguments are those of `refined_qr.solve`."""
    best = solve(columns, y, uncertainty)
    orthonormal = best.inverse.T @ columns.high
    wrong = best.residuals
    for _ in range(MAX_ROUNDS):
        if not wrong.any():
            return best
        magnified = np.clip(best.residuals / abs(wrong).max(), -FAR, FAR)
        signs, c = solve_dual(orthonormal, magnified)
        chosen = vertex(orthonormal, magnified - c @ orthonormal)
        best = solve(Pair(columns.high[:, chosen], columns.low[:, chosen]), y[chosen])
        residuals, _ = residuals_and_products(columns, y, best.c)
        tolerance = best.error * abs(best.inverse.T @ columns.high).sum(axis=0)
        tolerance[chosen] = np.inf
        best = best._replace(residuals=zero_below(residuals, tolerance), rows=chosen)
        wrong = best.residuals[abs(signs - np.sign(best.residuals)) > TINY]
    raise FitError("The least absolute errors could not be found exactly. Try a smaller basis.")


def solve_dual(columns: Matrix, y: Vector) -> tuple[Vector, Vector]:
    """The best d, and the c that goes with it.

    With many points, a sample's curve suggests cheap guesses. A guess is right if its d is allowed,
    and is the sign of each residual that is not zero.
    """
    p, n = columns.shape
    count = int((n * p) ** (2 / 3))  # so many leave about as many points' sides in doubt
    if n > max(FEW, 4 * count):
        sample = np.random.default_rng(0).choice(n, count, replace=False)
        _, rough = solve_dual(columns[:, sample], y[sample])
        for d, c in guesses(columns, y, rough, 2 * count):
            residuals = y - c @ columns
            feasible = abs(d).max() <= 1 + TINY and abs(columns @ d).max() <= TINY
            if feasible and (abs(residuals) - d * residuals).max() <= TINY:
                return d, c
    answer = linear_programme(columns, y, np.zeros(p))
    if answer.x is None:
        raise FitError(f"The least absolute errors could not be found: {answer.message}")
    return answer.x, -answer.eqlin.marginals


def guesses(
    columns: Matrix, y: Vector, rough: Vector, count: int
) -> Iterator[tuple[Vector, Vector]]:
    """Likely pairs (d, c), given a sample's best c.

    Most points lie on the same side of that curve as of the true one, which fixes their d
    (Portnoy and Koenker). So HiGHS is given only the nearest, and then twice as many.
    """
    residuals = y - rough @ columns
    if (hit := abs(residuals) <= TINY).sum() > count:  # enough, perhaps, to balance all the rest
        d = np.sign(residuals) * ~hit
        d[hit] = np.linalg.lstsq(columns[:, hit], -columns @ d)[0]
        yield d, rough
    distance = abs(residuals) / (np.linalg.norm(columns, axis=0) + 1e-300)
    while count < len(y):
        near, d = np.argpartition(distance, count)[:count], np.sign(residuals)
        d[near] = 0
        answer = linear_programme(columns[:, near], y[near], -columns @ d)
        if answer.x is not None:
            d[near] = answer.x
            yield d, -answer.eqlin.marginals
        count *= 2


def linear_programme(A: Matrix, y: Vector, b: Vector) -> Any:
    """The largest yᵀd with Ad = b and −1 ≤ d ≤ 1."""
    from scipy.optimize import linprog

    # The simplex method takes quadratic time if many points lie exactly on the curve.
    method: Any = "highs-ipm" if len(y) > FEW else "highs-ds"
    return linprog(-y, A_eq=A, b_eq=b, bounds=(-1, 1), method=method, options={"presolve": False})


def vertex(columns: Matrix, residuals: Vector) -> list[int]:
    """The points that determine a best curve: a vertex of the linear programme.

    Slide the curve until it meets a point, hold it there, and repeat with the freedom that is
    left. A best curve that can slide before it meets a point stays a best curve as it does.
    """
    moves, chosen = columns.copy(), []
    for k, move in enumerate(moves):
        speeds = zero_below(abs(move), 1e-12 * abs(move).max())
        point = int(np.argmax(speeds / (abs(residuals) + 1e-15)))
        residuals = residuals - residuals[point] / move[point] * move
        moves[k + 1 :] -= np.outer(moves[k + 1 :, point] / move[point], move)
        chosen.append(point)
    return chosen
