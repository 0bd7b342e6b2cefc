"""Checks for lesson 04: the best line."""

import numpy as np

from lessons_lib.exercises import Checks, Condition, Function, Value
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
            "That is the sum of the errors. Square each one before adding.": -3,
            "That is the sum of the errors' sizes. Square each one before adding.": 3,
            "That is the square of the sum. Square each error first, and then add.": 9,
        },
        praise="The errors are −1, 0 and −2.",
    ),
    cancel=Condition(
        [(), ()],
        {
            "The errors of this line do not add up to 0. Their sum is 9 − 6a − 3b.": lambda a, b: (
                abs(errors(X, Y, a, b).sum()) < 1e-3
            ),
            "The errors cancel, but R is not above 50 yet. Make the line steeper.": lambda a, b: (
                squared_error(X, Y, a, b) > 50
            ),
        },
        praise="A dreadful line, and a perfect score if errors may cancel.",
    ),
    total=Function(
        squared_error,
        LINES,
        {
            "The errors are added without being squared.": lambda *line: errors(*line).sum(),
            "This squares the sum. Square each error first, and then add.": lambda *line: (
                errors(*line).sum() ** 2
            ),
            "These are the separate squares. Add them up with `.sum()`.": lambda *line: (
                errors(*line) ** 2
            ),
            "This is the mean of the squares. R is their sum.": lambda *line: np.mean(
                errors(*line) ** 2
            ),
            "This adds the errors' sizes, not their squares.": absolute_error,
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
            "That is best only for a flat line. Take ax off each y first.": lambda x, y, a: (
                y.mean()
            ),
        },
        praise="That is half of the next lesson's formula.",
    ),
)
