"""Checks and predictions for lesson 13: your own data."""

import numpy as np

from lessons_lib.exercises import Checks, Function, Predictions, Value, predict, right, wrong
from lessons_lib.fitting import fit
from lessons_lib.maths.arrays import Vector

GAPPY = [
    (np.array([1.0, 2, 3, 4]), np.array([2.0, np.nan, 3, 7])),
    (np.array([1.0, np.nan, 3, 4, 6]), np.array([2.0, 5, 4, np.nan, 9])),
]
WHOLE = [
    (np.array([1.0, 2, 3]), np.array([2.0, 4, 3])),
    (np.array([0.0, 1, 2, 3, 10]), np.array([0.0, 2, 3, 6, 1])),
]


def complete(x: Vector, y: Vector) -> Vector:
    return np.where(np.isnan(x + y), 0.0, 1.0)


def slopes_without(x: Vector, y: Vector) -> Vector:
    return np.array([fit(np.delete(x, i), np.delete(y, i)).a for i in range(len(x))])


check = Checks(
    form=Value(
        (87.42, 2),
        {
            "That is the constant. The slope is the coefficient of bill_length_mm.": (362.3, 2),
            "x is still flipper_length_mm. Choose bill_length_mm.": (49.69, 2),
            "x and y have changed places: the mass is y.": (0.004051, 2),
            "That is the number of rows used. How many were left out?": (87.42, 342),
            "The slope is right. For the count, read the line above the picture.": (87.42, 0),
        },
        praise="Each millimetre of bill goes with about 87 g of penguin.",
    ),
    diagnose=Value(
        "fan",
        {
            "A bend would put the middle on one side of 0 and both ends on the other. Here the "
            "residuals straddle 0 nearly all along, but look at their size.": "bend",
            "A wave would cross 0 at regular intervals. Look at the residuals' size.": "wave",
            "There is a stray point, but cover it up and a pattern remains.": "stray",
            'That is the pattern. Give it as one word, without the "a".': "a fan",
            "Noise would be as wide on the left as on the right.": "noise",
        },
        praise="Richer households differ more in what they spend on food.",
    ),
    complete=Function(
        complete,
        GAPPY,
        {
            "That marks the rows to drop. Turn it over with `~`.": lambda x, y: 1 - complete(x, y),
            "You look for gaps in x, but y has some too.": lambda x, y: ~np.isnan(x),
            "You look for gaps in y, but x has some too.": lambda x, y: ~np.isnan(y),
            "That keeps every row. Use `np.isnan`, and require both values.": lambda x, y: np.ones(
                len(x)
            ),
        },
        praise="Using one `keep` for both arrays leaves each x with its own y.",
    ),
    slopes_without=Function(
        slopes_without,
        WHOLE,
        {
            "Every slope is that of all the points. `np.delete` returns a new array: fit that.": (
                lambda x, y: np.full(len(x), fit(x, y).a)
            ),
            "Those are the intercepts. The slope is `.a`.": lambda x, y: [
                fit(np.delete(x, i), np.delete(y, i)).b for i in range(len(x))
            ],
        },
        praise="If one of these is far from the rest, your result hangs on one point.",
    ),
)

ask = Predictions(
    residuals=predict(
        "A line fits 44 years of CO₂ readings with R² = 0.97. What will its residuals look like?",
        wrong(
            "A shapeless band, since so little is left to explain.",
            "R² says how large the residuals are beside the spread of y. It says nothing about "
            "their shape.",
        ),
        wrong(
            "They will climb from left to right, as the data do.",
            "The best line has already taken out any straight climb: its residuals are orthogonal "
            "to the columns of X.",
        ),
        right(
            "They may show a clear pattern.",
            "They show two: a bend and a yearly wave. Taking away the trend magnifies whatever it "
            "was hiding.",
        ),
    ),
)
