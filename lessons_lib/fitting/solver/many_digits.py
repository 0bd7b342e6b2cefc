"""The last resort of `fit`: more Newton steps, with as many digits as the way back will lose.

From far away, the way back to the user's basis can magnify an error by 10¹⁰⁰. On noisy data it
magnifies the coefficients as much. But where the data lie almost exactly on a curve, the centred
coefficients are tiny or cancel, and 32 digits of them are not enough.
"""

import math
from decimal import Context, Decimal, localcontext
from typing import Any

import numpy as np

from lessons_lib.fitting.solver.centring import CentredBasis
from lessons_lib.fitting.solver.double_double import Pair
from lessons_lib.fitting.solver.refined_qr import Solution, blocks
from lessons_lib.maths.arrays import Matrix, Vector
from lessons_lib.maths.bases import Powers
from lessons_lib.maths.errors import FitError

KEPT = 30  # each term βₖφₖ(x) is found to this many digits of the largest y

decimals: Any = np.frompyfunc(Decimal, 1, 1)  # exact, for floats and integers alike


def refine(
    basis: CentredBasis, x: Matrix, y: Vector, offset: float, rough: Solution, lost: float
) -> tuple[Pair, Vector]:
    """A better c, and `basis.uncentre` of it without the loss of `lost` digits."""
    x, y, digits = x[rough.rows], y[rough.rows], KEPT + max(math.ceil(lost), 0)
    with localcontext(Context(prec=2 * digits)):
        transition, inverse = decimals(basis.transition), decimals(rough.inverse)
        error = Decimal(abs(y).max()).scaleb(-digits)
        units = Decimal(2) ** basis.powers.astype(object)
        best = decimals(rough.c.high) + decimals(rough.c.low)
        for _ in range(digits):  # the step of `refined_qr.solve`, which gains 3 to 16 digits
            beta, products = transition @ best / units, 0
            for rows in blocks(len(y), len(best)):
                X = design_matrix(basis, x[rows])
                products += (decimals(y[rows]) - X @ beta) @ X
            move = (products / units) @ transition @ inverse
            best += inverse @ move
            if abs(move).sum() <= error:
                tolerance = error * abs(inverse).sum(axis=1)
                best[abs(best) <= tolerance] = 0
                uncentred = transition @ best
                uncentred[0] += Decimal(offset)
                uncentred[abs(uncentred) <= abs(transition) @ tolerance] = 0
                high = best.astype(float)
                return Pair(high, (best - decimals(high)).astype(float)), uncentred.astype(float)
    raise FitError("The coefficients would have no reliable digits. Use a smaller basis.")


def design_matrix(basis: CentredBasis, x: Matrix) -> Matrix:
    """X in decimals. Powers are worked afresh; other columns are taken as float64 has them."""
    return np.hstack(
        [
            np.vander(decimals(x), part.powers.stop, increasing=True)[:, part.powers.start :]
            if isinstance(part, Powers)
            else decimals(np.column_stack(part.columns(x)))
            for part in (centred.part for centred in basis.parts)
        ]
    )
