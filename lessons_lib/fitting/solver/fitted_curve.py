"""A fitted curve: data in, through a solver, and back to the user's own basis and units."""

import math
from collections.abc import Callable

import numpy as np

from lessons_lib.fitting.solver.centring import CentredBasis, exponent
from lessons_lib.fitting.solver.double_double import Pair, combine
from lessons_lib.fitting.solver.many_digits import refine
from lessons_lib.fitting.solver.refined_qr import NOISE, Solution, blocks, zero_below
from lessons_lib.maths.arrays import Matrix, Vector

Solver = Callable[[Pair, Vector, Vector], Solution]

SURE = 1e-14  # the relative error allowed in a coefficient,
ENOUGH = 22  # unless its term is right to this many digits of y


class Curve:
    """Σ βₖφₖ(x), kept in the centred basis, where its terms do not cancel.

    Raises OverflowError if float64 cannot hold a coefficient.
    """

    def __init__(self, basis: CentredBasis, x: Matrix, y: Vector, solver: Solver) -> None:
        self.basis = basis
        # y is scaled so that its squares cannot overflow. If it is far from 0 it is centred too,
        # which is exact because every y is then within a factor of two of the first.
        low, high = float(y.min()), float(y.max())
        self.power = exponent(max(high, -low))
        far = basis.leads_with_one and high - low < min(abs(low), abs(high))
        self.offset = math.ldexp(y[0], -self.power) if far else 0.0
        columns = Pair(*(np.empty((len(basis.uncertainty), len(y))) for _ in range(2)))
        for rows in blocks(len(y), len(basis.uncertainty)):
            columns.high[:, rows], columns.low[:, rows] = basis.columns(x[rows])
        scaled = np.ldexp(y, -self.power) - self.offset
        solution = solver(columns, scaled, basis.uncertainty)
        self.c, residuals, self.inverse, error, used = solution
        self.residuals: Vector = np.ldexp(residuals, self.power)

        # The way back may cancel, and leave nothing but the rounding in c.
        self.transition = basis.transition.astype(float)
        growth = abs(self.transition) @ np.hypot.reduce(self.inverse, axis=1)
        unscaled = zero_below(basis.uncentre(self.c, self.offset), error * growth)
        unsure = error * growth > SURE * abs(unscaled)
        if unsure.any():
            # In digits of y: what the solver kept, and what each term βₖφₖ(x) then loses.
            kept = math.log10(abs(scaled[used]).max() / error)
            lost = np.log10(growth) + basis.magnitudes()
            if kept - lost[unsure].max() < ENOUGH:
                self.c, unscaled = refine(basis, x, scaled, self.offset, solution, lost.max())
        self.beta: Vector = np.ldexp(unscaled, self.power - basis.powers)
        if not all(1e-308 < abs(value) < math.inf for value in self.beta[unscaled != 0].tolist()):
            raise OverflowError

    def __call__(self, x: Matrix) -> Vector:
        """The height of the curve at each x."""
        heights = np.empty(len(x))
        with np.errstate(all="ignore"):
            for rows in blocks(len(x), len(self.beta)):
                columns = self.basis.columns(x[rows])
                tolerance = NOISE * abs(self.c.high) @ abs(columns.high)
                high, low = combine(columns, self.c)
                heights[rows] = zero_below(high + self.offset + low, tolerance)
            return np.ldexp(heights, self.power)

    def sensitivity(self, noise: float) -> Vector:
        """noise × √diag (XᵀX)⁻¹: how far each βₖ moves when every y is that uncertain."""
        mantissa, power = math.frexp(noise)
        with np.errstate(over="ignore"):
            sensitivity: Vector = np.hypot.reduce(abs(self.transition @ self.inverse), axis=1)
            return np.ldexp(mantissa * sensitivity, power - self.basis.powers)
