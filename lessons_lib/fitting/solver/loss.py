"""What a fit minimises, put in the form that a solver takes."""

import math

import numpy as np

from lessons_lib.fitting.solver.centring import CentredBasis, exponent
from lessons_lib.fitting.solver.double_double import Pair
from lessons_lib.fitting.solver.least_absolute import solve_l1
from lessons_lib.fitting.solver.refined_qr import Solution, solve
from lessons_lib.maths.arrays import Vector


class Loss:
    """Σ wᵢεᵢ² + Σ λₖβₖ², for positive `weights` w and `penalties` λ. Or Σ|εᵢ|, if `absolute`.

    It is kept divided by 4^power, which brings the largest weight near 1 and moves no minimum.
    """

    def __init__(self, absolute: bool, weights: Vector | None, penalties: Vector | None) -> None:
        self.absolute = absolute
        self.power = 0 if weights is None else exponent(weights.max()) // 2
        self.weights = None if weights is None else np.ldexp(weights, -2 * self.power)
        self.penalties = None if penalties is None else np.ldexp(penalties, -2 * self.power)
        if self.penalties is not None and np.isinf(self.penalties).any():
            raise OverflowError

    def minimise(self, basis: CentredBasis, columns: Pair, y: Vector) -> Solution:
        if self.absolute:
            return solve_l1(columns, y, basis.uncertainty)
        if self.penalties is None:
            return solve(columns, y, basis.uncertainty, self.weights)
        # λₖβₖ² is the weighted squared residual of one more point, which asks for βₖ = 0.
        # Most of λₖ goes into that point's row, as a power of two, to keep its weight near 1.
        halves = np.frexp(self.penalties)[1] // 2
        rows = np.ldexp(basis.transition_rows(), (halves - basis.powers)[:, np.newaxis])
        if not math.isfinite(np.square(rows).sum()):
            raise OverflowError
        n = len(y)
        weights = np.ones(n) if self.weights is None else self.weights
        solution = solve(
            Pair(*(np.hstack([data, more.T]) for data, more in zip(columns, rows, strict=True))),
            np.append(y, np.zeros(len(halves))),
            basis.uncertainty,
            np.append(weights, np.ldexp(self.penalties, -2 * halves)),
        )
        return solution._replace(residuals=solution.residuals[:n])
