"""Checks and predictions for lesson 04: the best line."""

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
from lessons_lib.exercises.engine.slips import solves
from lessons_lib.maths.arrays import Vector
from lessons_lib.maths.formulas import absolute_error, errors, squared_error

X, Y = np.array([1.0, 2, 3]), np.array([2.0, 4, 3])
LINES = [
    (np.array([1.0, 2]), np.array([5.0, 3]), 2, 1),
    (X, Y, 1, 2),
    (np.array([-2.0, 0, 1, 5]), np.array([9.0, 4, 5, -1]), -1.5, 3),
]


def best_intercept(x: Vector, y: Vector, a: float) -> float:
    return float(np.mean(y - a * x))


check = Checks(
    by_hand=Value(
        5,
        {
            "That is the sum of the residuals. Square each one before adding.": -3,
            "That is the sum of the absolute values. Square each one before adding.": 3,
            "That is the square of the sum. Square each residual first, and then add.": 9,
            "That is the mean of the squares. R is their sum.": 5 / 3,
            "A square is never negative. Python reads `-2**2` as −4, so write `(-2)**2`.": -5,
        },
        praise="The residuals are −1, 0 and −2.",
    ),
    cancel=Condition(
        [(), ()],
        {
            "The sum of this line's residuals is not 0. It is 9 − 6a − 3b.": lambda a, b: solves(
                np.array([a, b]), [X.sum(), len(X)], Y.sum()
            ),
            "The residuals cancel, but R is not above 50 yet. Make the "
            "line steeper.": lambda a, b: squared_error(X, Y, a, b) > 50,
        },
        praise="This is a very bad line, but the sum of its residuals is 0.",
    ),
    total=Function(
        squared_error,
        LINES,
        {
            "The residuals are not squared.": lambda *line: errors(*line).sum(),
            "This squares the sum. Square each residual first, and then add.": lambda *line: (
                errors(*line).sum() ** 2
            ),
            "This is the mean of the squares. R is their sum.": lambda *line: np.mean(
                errors(*line) ** 2
            ),
            "This adds absolute values, not squares.": absolute_error,
            "b has the wrong sign: y − (ax + b) is y − ax − b.": lambda x, y, a, b: squared_error(
                x, y, a, -b
            ),
            "a and b are swapped.": lambda x, y, a, b: squared_error(x, y, b, a),
        },
        praise="Now you can score any line on any data.",
    ),
    best_intercept=Function(
        best_intercept,
        [line[:3] for line in LINES],
        {
            "That is the sum of the numbers y − ax. Divide by n.": lambda x, y, a: sum(y - a * x),
            "The term ax should be subtracted, not added.": lambda x, y, a: np.mean(y + a * x),
            "That b belongs to the best slope. Here the slope is given: use `a`.": (
                lambda x, y, a: np.polyfit(x, y, 1)[1]
            ),
            "That is best only for a = 0. Subtract ax from each y first.": lambda x, y, a: y.mean(),
        },
        praise="That is half of the next lesson's formula.",
    ),
)

ask = Predictions(
    error_sum=predict(
        "Take the points (1, 2), (2, 4) and (3, 3). For which lines is the sum of the residuals "
        "exactly 0?",
        wrong(
            "Every line through the middle point, (2, 4).",
            "One residual is then 0, but the other two need not cancel. For the line y = 4, they "
            "are −2 and −1.",
        ),
        right(
            "Every line through (2, 3), however steep it is.",
            "That is the mean of the points. Turning a line about it adds as much to one residual "
            "as it takes from another. So a very bad line can have the sum 0.",
        ),
        wrong(
            "Every line with points both above and below it.",
            "The sizes of the residuals count too, not only their signs. For the line y = 2.5, "
            "they are −0.5, 1.5 and 0.5.",
        ),
    ),
    hits=predict(
        "How many of the points (1, 2), (2, 4) and (3, 3) does the best line pass through?",
        right(
            "None.",
            "The best line is y = x/2 + 2, with the residuals −0.5, 1 and −0.5, and R = 1.5. "
            "Several small residuals add less to R than one large residual.",
        ),
        wrong(
            "One.",
            "Among the lines through one of the points, the smallest R is 1.8. Without that "
            "condition, R can be 1.5.",
        ),
        wrong(
            "Two, the most that any line can.",
            "Then the third point has a large residual. The three such lines have R = 9, 9 and "
            "2.25, but the best line has 1.5.",
        ),
    ),
    break_it=predict(
        "Six points lie exactly on a line. You drag the last one far below it. What does the "
        "best line do?",
        wrong(
            "It stays on the five points, because they are the majority.",
            "The number of points on the line does not count. Only the squared residuals count, "
            "and the last point's square would be very large.",
        ),
        wrong(
            "It follows the last point all the way.",
            "Then the other five points would have large squares, and R would be larger.",
        ),
        right(
            "It moves part of the way, and leaves the five points.",
            "Making a large square a little smaller saves more than five small squares add. So "
            "one point can change a least-squares line a lot.",
        ),
    ),
)
