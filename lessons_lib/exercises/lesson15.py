"""Checks and predictions for lesson 15: leverage and weights."""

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
from lessons_lib.maths.formulas import design_matrix, normal_equation

SMALL = (np.array([0.0, 1, 3]), np.array([1.0, 4, 2]))
X, Y = np.array([-1.0, 0, 2, 3, 7]), np.array([4.0, 1, 3, 0, 5])
PARABOLA, WEIGHTS = polynomial(2).matrix(X), np.array([0.5, 2, 1, 4, 3])
HAND_X = np.array([0, 1, 2, 3, 9])
SQUARES = (HAND_X - 3) ** 2


def hat_matrix(X: Matrix) -> Matrix:
    return np.asarray(X @ np.linalg.pinv(X))


def leverages(X: Matrix) -> Vector:
    return np.diag(hat_matrix(X))


def left_out(x: Vector, y: Vector) -> Vector:
    line = fit(x, y)
    return line.residuals / (1 - line.leverage)


def weighted_fit(X: Matrix, y: Vector, w: Vector) -> Vector:
    return normal_equation(X * np.sqrt(w)[:, np.newaxis], y * np.sqrt(w))


def hand_line(*weights: float) -> Vector:
    """Exercise 5's (a, b) with these weights."""
    return fit([0, 1, 2], [5, 2, 8], weights=weights).beta[::-1]


def smallest_residual_has_most_influence(x: Vector, y: Vector) -> bool:
    line = fit(x, y)
    sizes, influence = abs(line.residuals), line.leverage * left_out(x, y) ** 2
    most = influence.argmax()
    return bool(sizes[most] < (1 - 1e-9) * np.delete(sizes, most).min())


check = Checks(
    leverages=Value(
        1 / 5 + SQUARES / 50,
        {
            "Add 1/n to each. Even a point at the mean has some leverage.": SQUARES / 50,
            "Subtract the mean from each x before you square.": 1 / 5 + HAND_X**2 / 95,
            "Square each distance from the mean.": 1 / 5 + (HAND_X - 3) / 50,
            "S is the sum of the squares, not their mean.": 1 / 5 + SQUARES / 10,
            "You measured from the median, 2. Use the mean.": 1 / 5 + (HAND_X - 2) ** 2 / 55,
        },
        praise="One far point has almost half of all the leverage.",
    ),
    hat_diagonal=Function(
        leverages,
        [(design_matrix(SMALL[0]),), (PARABOLA,), (PARABOLA[:, 1:],)],
        {
            "That is the whole hat matrix. Return only its diagonal.": hat_matrix,
            "That is the diagonal of (XᵀX)⁻¹. Put X before it and Xᵀ after it.": lambda X: np.diag(
                np.linalg.inv(X.T @ X)
            ),
            "The inverse is missing from the middle.": lambda X: np.diag(X @ X.T @ X @ X.T),
            "That is the sum of the leverages. Return each of them.": lambda X: X.shape[1],
            "That formula is only for a line. Use the hat matrix, which works for any X.": (
                lambda X: leverages(design_matrix(X[:, 1]))
            ),
        },
        praise="Your function did not need y.",
    ),
    left_out=Function(
        left_out,
        [SMALL, (X, Y)],
        {
            "Those are the ordinary residuals. Divide each by 1 − h.": lambda x, y: (
                fit(x, y).residuals
            ),
            "Divide by 1 − h, do not multiply. Leaving a point out moves the line away from it.": (
                lambda x, y: fit(x, y).residuals * (1 - fit(x, y).leverage)
            ),
            "Divide by 1 − h, not by h.": lambda x, y: fit(x, y).residuals / fit(x, y).leverage,
            "Put 1 − h in brackets.": lambda x, y: fit(x, y).residuals - fit(x, y).leverage,
        },
        praise="One fit did the work of n fits.",
    ),
    small_residual=Condition(
        [("n",), ("n",)],
        {
            "Use at least five points.": lambda x, y: len(x) >= 5,
            "These points lie on a line, so none has any influence. Move one off it.": (
                lambda x, y: fit(x, y).residual_sd > 1e-9 * abs(y).max()
            ),
            "One point has leverage 1, so its Cook's distance is 0/0. Give the other points "
            "different x.": lambda x, y: fit(x, y).leverage.max() < 1 - 1e-14,
            "The point with the most influence does not have the smallest residual yet. Move one "
            "point much further to the right, and check that no other point is on the best line.": (
                smallest_residual_has_most_influence
            ),
        },
        praise="A point with high leverage pulls the line to itself, which hides its residual.",
    ),
    weighted_line=Value(
        hand_line(1, 4, 4),
        {
            "That is the line with equal weights. Use the weights 1/σ².": hand_line(1, 1, 1),
            "You used the weights 1/σ. Square them.": hand_line(1, 2, 2),
            "You used σ as the weight. A noisy point must count less: use 1/σ².": hand_line(
                2, 1, 1
            ),
            "You used σ² as the weight. A noisy point must count less: use 1/σ².": hand_line(
                4, 1, 1
            ),
        },
        tolerance=4e-3,
        praise="The line misses the first point most, because that is the least reliable one.",
    ),
    weighted_fit=Function(
        weighted_fit,
        [(design_matrix(SMALL[0]), SMALL[1], np.array([1.0, 2, 5])), (PARABOLA, Y, WEIGHTS)],
        {
            "That is the ordinary fit. Put W after each Xᵀ.": lambda X, y, w: normal_equation(X, y),
            "Multiplying the rows by w squares the weights. Multiply them by √w.": (
                lambda X, y, w: weighted_fit(X, y, w**2)
            ),
            "W holds the weights themselves, not their roots.": lambda X, y, w: weighted_fit(
                X, y, np.sqrt(w)
            ),
            "w already holds the weights. Do not invert it.": lambda X, y, w: weighted_fit(
                X, y, 1 / w
            ),
            "W is missing on the right side, XᵀWy.": lambda X, y, w: np.linalg.solve(
                X.T * w @ X, X.T @ y
            ),
            "W is missing on the left side, XᵀWX.": lambda X, y, w: normal_equation(X, w * y),
        },
        praise="This is what `fit(x, y, weights=w)` solves.",
    ),
)

ask = Predictions(
    vertical=predict(
        "You move one point straight up, far from the line. What happens to its leverage?",
        wrong(
            "It grows, because the point now pulls harder.",
            "The line does move. But each step up moves it by the same amount as the step before, "
            "and leverage is that amount.",
        ),
        wrong(
            "It shrinks, because the line treats the point as a mistake.",
            "Least squares never ignores a point. Look at which letters occur in P.",
        ),
        right("It stays the same.", "P is made from X alone, so no y can change it."),
    ),
    hidden=predict(
        "One point lies very far to the right of all the others. Its y should be 27, but is typed "
        "as 0. How large is its residual?",
        wrong(
            "About 27, so the mistake is easy to see.",
            "That would be true if the line stayed where it was. But the line follows this point.",
        ),
        right(
            "Small, like the residuals of the correct points.",
            "Its leverage is nearly 1, so its fitted value moves almost as far as it does.",
        ),
        wrong(
            "Much more than 27, because it is so far away.",
            "The line moves towards a point, never away from it.",
        ),
    ),
    double=predict(
        "You double the weight of every point. What happens to the best line?",
        right(
            "Nothing.",
            "Every line's weighted sum doubles, so the same line is lowest. Only the ratios of the "
            "weights matter, and you need to know the σᵢ only up to a common factor.",
        ),
        wrong(
            "It moves closer to the points.",
            "It could come closer to one point only by leaving another, whose weight doubled too.",
        ),
        wrong(
            "Its slope doubles.",
            "The weights multiply the squared residuals, not the y.",
        ),
    ),
)
