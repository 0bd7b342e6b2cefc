"""A fitted curve: data in, through a solver, and back to the user's own basis and units."""

import math
from collections.abc import Callable

import numpy as np

from lessons_lib.maths.arrays import Matrix, Vector
from lessons_lib.maths.centring import CentredBasis, exponent
from lessons_lib.maths.double_double import Pair, combine
from lessons_lib.maths.least_squares import Solution, blocks, without_dust

Solver = Callable[[Pair, Vector, Vector], Solution]


class Curve:
    """Σ βₖφₖ(x), kept in the centred basis, where its terms do not cancel.

    Raises OverflowError if float64 cannot hold a coefficient.
    """

    def __init__(self, basis: CentredBasis, x: Matrix, y: Vector, solver: Solver) -> None:
        self.basis = basis
        self.power = exponent(abs(y).max())  # y is scaled too, so that its squares cannot overflow
        columns = Pair(*np.empty((2, len(basis.blur), len(y))))
        for rows in blocks(len(y), len(basis.blur)):
            columns.high[:, rows], columns.low[:, rows] = basis.columns(x[rows])
        c, error, residuals, self.inverse = solver(columns, np.ldexp(y, -self.power), basis.blur)
        self.residuals: Vector = np.ldexp(residuals, self.power)

        # Dust goes before the change of basis, which would magnify it, and again after.
        real = abs(c.high) > error
        self.c, self.error = Pair(c.high * real, c.low * real), error * real
        self.mix = basis.mix.astype(float)
        self.unscaled_error = abs(self.mix) @ self.error
        unscaled = without_dust(basis.unmix(self.c), self.unscaled_error)
        self.beta: Vector = np.ldexp(unscaled, self.power - basis.powers)
        sizes = abs(self.beta[unscaled != 0]).tolist()
        if not all(1e-308 < size < math.inf for size in sizes):
            raise OverflowError

    def __call__(self, x: Matrix) -> Vector:
        """The height of the curve at each x."""
        heights = np.empty(len(x))
        with np.errstate(all="ignore"):
            for rows in blocks(len(x), len(self.beta)):
                columns = self.basis.columns(x[rows])
                dust = self.error @ abs(columns.high)
                heights[rows] = without_dust(combine(columns, self.c).high, dust)
            return np.ldexp(heights, self.power)

    def sensitivity(self, noise: float) -> Vector:
        """noise × √diag (XᵀX)⁻¹: how far each βₖ moves when every y is that uncertain."""
        mantissa, power = math.frexp(noise)
        with np.errstate(over="ignore"):
            reach = np.hypot.reduce(abs(self.mix @ self.inverse), axis=1)
            return np.ldexp(mantissa * reach, power - self.basis.powers)
