"""Cross-validation of polynomials: every fold, degree and λ at once, fast enough for a drag."""

import numpy as np

from lessons_lib.maths.arrays import Matrix, Vector

DEPENDENT = 1e-11  # a column that adds less than this share of its length adds nothing


def fold_coefficients(X: Matrix, y: Vector, training: Matrix, ridges: Vector) -> Matrix:
    """β as [λ, fit, coefficient, degree], or NaN. `training` marks each fit's points with 1.

    Ridge is least squares with √λ I below X. The first columns of X = QU have the top left of U as
    their own U, so one factorisation serves every degree.
    """
    p = X.shape[1]
    data = np.linalg.qr(training[..., np.newaxis] * np.column_stack([X, y]), mode="r")
    stack = np.zeros((len(ridges), len(training), 2 * p, p + 1))
    stack[:, :, : np.shape(data)[1]] = data
    penalised = np.arange(1, p)
    stack[:, :, p + penalised, penalised] = np.sqrt(ridges)[:, np.newaxis, np.newaxis]
    factor = np.asarray(np.linalg.qr(stack, mode="r"))
    U, projected_y = factor[..., :p, :p], factor[..., :p, p]
    dependent = abs(U.diagonal(axis1=-2, axis2=-1)) <= DEPENDENT * np.linalg.norm(X, axis=0)
    inverse = np.linalg.inv(U + dependent[..., np.newaxis] * np.eye(p))
    terms = inverse * np.where(dependent, np.nan, projected_y)[..., np.newaxis, :]
    return np.asarray(terms.cumsum(axis=-1))
