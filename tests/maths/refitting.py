"""Errors on unseen points, by fitting again with numpy: the oracle for lesson 16."""

import numpy as np


def held_out_error(x, y, x_new, y_new, degree, ridge=0):
    penalty = np.sqrt(ridge) * np.eye(degree + 1)[:-1]  # np.vander puts the constant last
    beta = np.linalg.lstsq(np.vstack([np.vander(x, degree + 1), penalty]), [*y, *[0] * degree])[0]
    predictions = np.polyval(beta, x_new)
    return np.sqrt(((y_new - predictions) ** 2).mean())


def cross_validation(x, y, degree, folds, ridge=0):
    total = 0
    for fold in range(folds):
        held = np.arange(len(x)) % folds == fold
        total += (
            held.sum() * held_out_error(x[~held], y[~held], x[held], y[held], degree, ridge) ** 2
        )
    return np.sqrt(total / len(x))
