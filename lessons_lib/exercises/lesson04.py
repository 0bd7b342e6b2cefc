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

ask = Predictions(
    error_sum=predict(
        "A line's errors add up to exactly 0. What does that tell you?",
        wrong(
            "It passes through every point.",
            "That would make every error 0. A sum can be 0 without that: 10 and −10 will do.",
        ),
        right(
            "Very little: it could be a terrible line.",
            "Misses above cancel misses below. Lines of every slope have errors that add up to 0.",
        ),
        wrong(
            "It is the best line.",
            "The best line's errors do add up to 0, but so do those of infinitely many bad lines.",
        ),
    ),
    hits=predict(
        "How many of the points (1, 2), (2, 4) and (3, 3) does the best line pass through?",
        right(
            "None.",
            "The best line is y = x/2 + 2, with errors −0.5, 1 and −0.5, and R = 1.5. "
            "Several small misses cost less than one big one.",
        ),
        wrong(
            "One.",
            "Even the best of the lines that are pinned to a point has R = 1.8. Let go of the "
            "point and R falls to 1.5.",
        ),
        wrong(
            "Two, the most that any line can.",
            "Then the third point bears the whole miss, and its square is large. The three "
            "such lines have R = 9, 9 and 2.25, and the best has 1.5.",
        ),
    ),
    break_it=predict(
        "Six points lie exactly on a line. You drag the last one far below it. "
        "What does the best line do?",
        wrong(
            "It stays with the five: they outvote the one.",
            "Points do not get a vote each. They pull in proportion to their errors, and the "
            "stray point's error is by far the largest.",
        ),
        wrong(
            "It follows the stray point all the way.",
            "Then the other five would have large squares. The line stops where the pulls balance.",
        ),
        right(
            "It goes part of the way, and leaves the five.",
            "Shaving a little off a huge square saves more than five small squares cost. "
            "That is why one wild point can spoil a least-squares line.",
        ),
    ),
)
