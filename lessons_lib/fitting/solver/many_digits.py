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
from lessons_lib.fitting.solver.loss import Loss
from lessons_lib.fitting.solver.refined_qr import Solution, blocks
from lessons_lib.maths.arrays import Matrix, Vector
from lessons_lib.maths.bases import Powers
from lessons_lib.maths.errors import FitError

KEPT = 30  # each term βₖφₖ(x) is found to this many digits of the largest y

decimals: Any = np.frompyfunc(Decimal, 1, 1)  # exact, for floats and integers alike


def refine(
    basis: CentredBasis,
    loss: Loss,
    x: Matrix,
    y: Vector,
    offset: float,
    rough: Solution,
    lost: float,
) -> tuple[Pair, Vector]:
    """A better c, and `basis.uncentre` of it without the loss of `lost` digits."""
    x, y, digits = x[rough.rows], y[rough.rows], KEPT + max(math.ceil(lost), 0)
    with localcontext(Context(prec=2 * digits)):
        transition, inverse = decimals(basis.transition), decimals(rough.inverse)
        error = Decimal(abs(y).max()).scaleb(-digits)
        units = Decimal(2) ** basis.powers.astype(object)
        best = decimals(rough.c.high) + decimals(rough.c.low)
        for _ in range(digits):  # the step of `refined_qr.solve`, which gains 3 to 16 digits
            beta = transition @ best / units
            products = 0 if loss.penalties is None else -decimals(loss.penalties) * beta
            for rows in blocks(len(y), len(best)):
                X = design_matrix(basis, x[rows])
                weights = 1 if loss.weights is None else decimals(loss.weights[rows])
                products += (weights * (decimals(y[rows]) - X @ beta)) @ X
            move = (products / units) @ transition @ inverse
            best += inverse @ move
            if abs(move).sum() <= error:
                tolerance = error * abs(inverse).sum(axis=1)
                best[abs(best) <= tolerance] = 0
                uncentred = transition @ best
                uncentred[0] += Decimal(offset)
                uncentred[abs(uncentred) <= abs(transition) @ tolerance] = 0
                return as_pair(best), uncentred.astype(float)
    raise FitError("The coefficients would have no reliable digits. Use a smaller basis.")


def solve_ridge(
    basis: CentredBasis, loss: Loss, x: Matrix, y: Vector, offset: float
) -> tuple[Pair, Vector, Matrix]:
    """What `refine` gives, and U⁻¹, from the normal equation itself in enough digits.

    Ridge penalises the user's β. Far from x = 0 the penalty is ill-conditioned in the centred
    basis, and the data in the user's own, so that float64 can give no first guess.
    """
    assert loss.penalties is not None
    sizes = basis.magnitudes() + basis.powers * math.log10(2)
    condition = max(2 * sizes.max() - math.log10(loss.penalties.max() or 1), 0)
    with localcontext(Context(prec=2 * KEPT + math.ceil(condition + 4 * basis.magnitudes().max()))):
        gram, products = np.diag(decimals(loss.penalties)), 0
        for rows in blocks(len(y), len(gram)):
            X = design_matrix(basis, x[rows])
            weighted = X.T if loss.weights is None else X.T * decimals(loss.weights[rows])
            gram = gram + gram_matrix(basis, weighted, X)
            products = products + weighted @ decimals(y[rows])
        transition = decimals(basis.transition)
        to_beta = transition / Decimal(2) ** basis.powers.astype(object)[:, np.newaxis]
        gram = to_beta.T @ gram @ to_beta
        inverse = decimals(np.eye(len(gram)))
        for k in range(len(gram)):  # Gram–Schmidt, with uᵀ gram v as the inner product
            column = inverse[:, k] - inverse[:, :k] @ (gram[k] @ inverse[:, :k])
            inverse[:, k] = column / (column @ gram @ column).sqrt()
        best = inverse @ (products @ to_beta @ inverse)
        uncentred = transition @ best
        uncentred[0] += Decimal(offset)
        return as_pair(best), uncentred.astype(float), inverse.astype(float)


def gram_matrix(basis: CentredBasis, weighted: Matrix, X: Matrix) -> Matrix:
    """XᵀWX. For a polynomial, entry (j, k) depends on j + k alone, so two rows give them all."""
    if len(basis.parts) > 1 or not isinstance(basis.parts[0].part, Powers):
        return weighted @ X
    sums = np.concatenate([weighted[0] @ X, weighted[-1] @ X[:, 1:]])
    index = np.arange(len(weighted))
    return np.asarray(sums[index + index[:, np.newaxis]])


def as_pair(values: Any) -> Pair:
    high = values.astype(float)
    return Pair(high, (values - decimals(high)).astype(float))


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
