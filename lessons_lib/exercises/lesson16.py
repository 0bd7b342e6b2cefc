"""Checks and predictions for lesson 16: choosing a model."""

import numpy as np

from lessons_lib.exercises import (
    Checks,
    Condition,
    Function,
    Predictions,
    Value,
    predict,
    right,
    wrong,
)
from lessons_lib.fitting import fit
from lessons_lib.maths.arrays import Matrix, Vector
from lessons_lib.maths.bases import polynomial
from lessons_lib.maths.formulas import design_matrix, normal_equation, rms

X, Y = np.array([-2.0, -1, 0, 1, 3, 4, 6]), np.array([5.0, 1, 2, 0, 7, 4, 9])


def fold_residuals(x: Vector, y: Vector, p: int, k: int) -> list[Vector]:
    folds = [np.arange(len(x)) % k == j for j in range(k)]
    return [y[held] - fit(x[~held], y[~held], polynomial(p)).predict(x[held]) for held in folds]


def cross_validation(x: Vector, y: Vector, p: int, k: int) -> float:
    return rms(np.concatenate(fold_residuals(x, y, p, k)))


def leave_one_out(x: Vector, y: Vector, p: int) -> float:
    curve = fit(x, y, polynomial(p))
    return rms(curve.residuals / (1 - curve.leverage))


def ridge(X: Matrix, y: Vector, lam: float) -> Vector:
    return penalised(X, y, np.diag([0] + [lam] * (X.shape[1] - 1)))


def penalised(X: Matrix, y: Vector, penalty: Matrix | float) -> Vector:
    return np.asarray(np.linalg.solve(X.T @ X + penalty, X.T @ y), dtype=float)


check = Checks(
    split=Value(
        (-3, 5, 18),
        {
            "The bias is the average prediction minus the truth, so here it is negative.": (
                3,
                5,
                18,
            ),
            "The first answer is the bias itself, before it is squared.": (9, 5, 18),
            "The MSE also contains the noise of the new measurement, σ².": (-3, 5, 14),
            "The noise adds σ², not σ.": (-3, 5, 16),
            "Square the bias before you add it.": (-3, 5, 6),
            "Measure the variance from the average prediction, not from the truth.": (-3, 14, 27),
            "These four values are all the possible ones, so divide by 4, not by 3.": (
                (-3, 20 / 3, 13 + 20 / 3)
            ),
        },
        praise="Half of this model's error is its squared bias.",
    ),
    three_folds=Value(
        40 / 6,
        {
            "That is the training error. Predict each fold from the other folds only.": 20 / 6,
            "That is the sum of the squares. Divide by the number of points.": 40,
            "Divide by the number of points, not by the number of folds.": 40 / 3,
            "That is the RMSE. The question asks for the mean square.": np.sqrt(40 / 6),
            "You predicted each fold from its own mean. Use the mean of the other folds.": 4 / 6,
            "Your folds are pairs of neighbours. Fold A holds the first and the fourth point.": (
                (3.75**2 + 0.75**2 + 3.5**2 + 0.5**2 + 0.25**2 + 1.25**2) / 6
            ),
        },
        tolerance=6e-3,
        praise="The training error is only half as large, so it would mislead you.",
    ),
    cross_validation=Function(
        cross_validation,
        [(X[:4], Y[:4], 0, 2), (X, Y, 1, 3), (X, Y, 2, 7)],
        {
            "That is the training RMSE. Fit without the fold: `x[~held]` and `y[~held]`.": (
                lambda x, y, p, k: rms(fit(x, y, polynomial(p)).residuals)
            ),
            "All your residuals are still 0. Replace the 0 in the loop.": lambda x, y, p, k: 0,
            "You always fit a line. Give `fit` the basis `bases.polynomial(p)`.": (
                lambda x, y, p, k: cross_validation(x, y, 1, k)
            ),
            "You average the folds' RMSEs. Take one RMSE of all the residuals together.": (
                lambda *case: np.mean(list(map(rms, fold_residuals(*case))))
            ),
            "Only the first fold is counted. Move `return` out of the loop.": (
                lambda x, y, p, k: np.linalg.norm(fold_residuals(x, y, p, k)[0]) / np.sqrt(len(x))
            ),
        },
        praise="This is the number that the explorer shows.",
    ),
    worse_line=Condition(
        [("n",), ("n",)],
        {
            "Use at least four points.": lambda x, y: len(x) >= 4,
            "The best line is horizontal, so its R equals the constant's. Change one y a little.": (
                lambda x, y: fit(x, y).r_squared > 1e-12
            ),
            "Without one of these points, the others determine no line. Use more different x.": (
                lambda x, y: fit(x, y).leverage.max() < 1 - 1e-14
            ),
            "The line still predicts better. Make the trend weaker, or the scatter larger.": (
                lambda x, y: leave_one_out(x, y, 1) > leave_one_out(x, y, 0)
            ),
        },
        praise="A lower R only says that the fit is closer to the points that it has seen.",
    ),
    ridge=Function(
        ridge,
        [(design_matrix(X[2:5]), Y[2:5], 2.0), (polynomial(3).matrix(X), Y, 0.3)],
        {
            "You penalise the constant too. Set the first entry of the identity matrix to 0.": (
                lambda X, y, lam: penalised(X, y, lam * np.eye(X.shape[1]))
            ),
            "`X.T @ X + lam` adds λ to every entry. Add the matrix λJ.": penalised,
            "That is the ordinary fit. Add λJ to XᵀX.": lambda X, y, lam: normal_equation(X, y),
            "Add λJ, do not subtract it.": lambda X, y, lam: ridge(X, y, -lam),
            "The 2 of the gradient cancels on both sides. Add λJ, not 2λJ.": (
                lambda X, y, lam: ridge(X, y, 2 * lam)
            ),
            "Python counts from 0, so the first entry of J is `J[0, 0]`.": lambda X, y, lam: (
                penalised(X, y, lam * np.diag(np.arange(X.shape[1]) != 1))
            ),
            "Multiply J by λ.": lambda X, y, lam: ridge(X, y, 1),
        },
        praise="This is what `fit(x, y, basis, ridge=lam)` solves.",
    ),
    best_penalty=Value(
        16,
        {
            "λ = 0 has no bias, but its variance is large. A little bias costs less.": 0,
            "That is the best c. Now find the λ that gives it.": 1 / 3,
            "That is S + λ. Subtract S.": 24,
            "Square both σ and the bias.": 4,
            "A square is missing: the variance contains σ², and bias² contains (a*)².": 8,
        },
        tolerance=4e-3,  # a search on a grid is a fair way to find it
        praise="With this much noise, the best estimate is only a third of the ordinary slope.",
    ),
)

ask = Predictions(
    more_data=predict(
        "You keep fitting a line to this true curve, but with 2000 points instead of 20. "
        "What becomes much smaller?",
        wrong(
            "The bias.",
            "The average fit is still a straight line, and the truth is still curved.",
        ),
        right(
            "The variance.",
            "The noise cancels, so all samples give nearly the same line. It is still a line, so "
            "the bias remains.",
        ),
        wrong(
            "Both.",
            "More points tell you very precisely which line is best. They do not make it bend.",
        ),
    ),
    winner=predict(
        "You try a million guessing models instead of 1000, and again keep the best on the ten "
        "points. What happens to its two RMSEs?",
        wrong(
            "Both fall, since a wider search finds a better model.",
            "Every model only guesses, so there is no better one to find. There is only a luckier "
            "one.",
        ),
        right(
            "It falls on the ten points, and stays about the same on new ones.",
            "With more models, one matches the ten points more closely by luck. That luck does not "
            "repeat. The more models you compare, the more the winner's score misleads you.",
        ),
        wrong(
            "Neither changes, since no model was fitted to the ten points.",
            "The winner was not fitted to them, but it was chosen by them. Choosing is a kind of "
            "fitting.",
        ),
    ),
    huge=predict(
        "What does the ridge curve become when λ is very large?",
        wrong(
            "The line y = 0.",
            "That would happen if the constant were penalised too. It is not.",
        ),
        wrong(
            "The best straight line.",
            "The slope is in the penalty, like the coefficients of the higher powers.",
        ),
        right(
            "A horizontal line at the mean of y.",
            "Every coefficient except the constant tends to 0, and the best constant is the mean.",
        ),
    ),
)
