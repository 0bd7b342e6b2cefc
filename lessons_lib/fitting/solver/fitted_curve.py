"""A fitted curve: data in, through a solver, and back to the user's own basis and units."""

import math

import numpy as np

from lessons_lib.fitting.solver.centring import EPSILON, CentredBasis, exponent
from lessons_lib.fitting.solver.double_double import Pair, combine
from lessons_lib.fitting.solver.loss import Loss
from lessons_lib.fitting.solver.many_digits import refine, solve_ridge
from lessons_lib.fitting.solver.refined_qr import (
    CLOSEST,
    NOISE,
    DependentColumns,
    blocks,
    require_independent,
    residuals_and_products,
    zero_below,
)
from lessons_lib.maths.arrays import Matrix, Vector

SURE = 1e-14  # the relative error allowed in a coefficient,
ENOUGH = 22  # unless its term is right to this many digits of y
ILL_CONDITIONED = 1e-19  # an error this large a share of y means a κ of about 10¹⁰
DECIMAL_COLUMNS = 50  # a ridge fit with more would take too long in decimals


class Curve:
    """Σ βₖφₖ(x), kept in the centred basis, where its terms do not cancel.

    Raises OverflowError if float64 cannot hold a coefficient.
    """

    def __init__(self, basis: CentredBasis, x: Matrix, y: Vector, loss: Loss) -> None:
        self.basis, self.loss = basis, loss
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
        unscaled, residuals = self.solve(columns, x, scaled)
        self.residuals: Vector = np.ldexp(residuals, self.power)
        self.beta: Vector = np.ldexp(unscaled, self.power - basis.powers)
        if not all(1e-308 < abs(value) < math.inf for value in self.beta[unscaled != 0].tolist()):
            raise OverflowError

    def solve(self, columns: Pair, x: Matrix, y: Vector) -> tuple[Vector, Vector]:
        """Set `c` and `inverse`. Return β and the residuals, both still scaled by powers of two."""
        basis, loss = self.basis, self.loss
        small_ridge = loss.penalties is not None and len(loss.penalties) <= DECIMAL_COLUMNS
        try:
            solution = loss.minimise(basis, columns, y)
        except (DependentColumns, OverflowError):
            if small_ridge:
                return self.solve_in_decimals(columns, x, y)
            raise
        self.c, residuals, self.inverse, error, dropped, used = solution

        # The way back may cancel, and leave nothing but the rounding in c.
        transition = abs(basis.transition.astype(float))
        growth = transition @ np.hypot.reduce(self.inverse, axis=1)
        bound = error * (self.row_norms() + EPSILON * growth) + transition @ dropped
        unscaled = zero_below(basis.uncentre(self.c, self.offset), bound)
        unsure = bound > SURE * abs(unscaled)
        if small_ridge and (unsure.any() or error > ILL_CONDITIONED * math.sqrt(y @ y)):
            return self.solve_in_decimals(columns, x, y)
        if unsure.any():
            # In digits of y: what the solver kept, and what each term βₖφₖ(x) then loses.
            kept = math.log10(abs(y[used]).max() / error)
            lost = np.log10(growth) + basis.magnitudes()
            if kept - lost[unsure].max() < ENOUGH:
                self.c, unscaled = refine(basis, loss, x, y, self.offset, solution, lost.max())
        return unscaled, residuals

    def solve_in_decimals(self, columns: Pair, x: Matrix, y: Vector) -> tuple[Vector, Vector]:
        self.c, unscaled, self.inverse = solve_ridge(self.basis, self.loss, x, y, self.offset)
        lengths = np.hypot.reduce(abs(columns.high), axis=1)
        require_independent(self.inverse, CLOSEST * lengths)
        return unscaled, residuals_and_products(columns, y, self.c)[0]

    def row_norms(self) -> Vector:
        rows = self.basis.transition.astype(float) @ self.inverse
        return np.asarray(np.hypot.reduce(abs(rows), axis=1))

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
        """noise × √diag (XᵀWX)⁻¹: how far each βₖ moves when y is that uncertain.

        W holds the weights of `loss`, the largest of which is near 1.
        """
        mantissa, power = math.frexp(noise)
        with np.errstate(over="ignore"):
            return np.ldexp(mantissa * self.row_norms(), power - self.basis.powers)

    def height_sensitivity(self, x: Matrix) -> Vector:
        """√(φᵀ(XᵀWX)⁻¹φ) for the row φ of each x: the same for a height, per unit of noise."""
        lengths = np.empty(len(x))
        with np.errstate(all="ignore"):
            for rows in blocks(len(x), len(self.beta)):
                orthonormal = self.inverse.T @ self.basis.columns(x[rows]).high
                lengths[rows] = np.hypot.reduce(abs(orthonormal), axis=0)
        return lengths
