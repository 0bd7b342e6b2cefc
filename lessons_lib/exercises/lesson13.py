"""Checks and predictions for lesson 13: your own data."""

from typing import Any

import numpy as np

from lessons_lib.exercises import (
    Checks,
    Function,
    Mistake,
    Predictions,
    Value,
    predict,
    right,
    wrong,
)
from lessons_lib.exercises.engine.answers import call
from lessons_lib.fitting import fit
from lessons_lib.maths.arrays import Vector

INCOMPLETE = [
    (np.array([1.0, 2, 3, 4]), np.array([2.0, np.nan, 3, 7])),
    (np.array([1.0, np.nan, 3, 4, 6]), np.array([2.0, 5, 4, np.nan, 9])),
]
COMPLETE = [
    (np.array([1.0, 2, 3]), np.array([2.0, 4, 3])),
    (np.array([0.0, 1, 2, 3, 10]), np.array([0.0, 2, 3, 6, 1])),
    (np.array([1.0, 2, 2, 4, 7]), np.array([3.0, 1, 5, 3, 9])),  # a repeated x and a repeated y
]


class Mask(Function):
    """A function whose result must be True or False, as ones and zeros would index other rows."""

    def examine(self, answer: tuple[Any, ...], reveal: bool) -> str | None:
        remark = super().examine(answer, reveal)
        if np.asarray(call(answer[0], *self.cases[0])).dtype != bool:
            raise Mistake(
                "The right rows are marked, but with 1 and 0. `x[keep]` would read those as row "
                "numbers. Return True and False."
            )
        return remark


def complete(x: Vector, y: Vector) -> Vector:
    return ~np.isnan(x + y)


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
            "The slope is right. 11 rows lack some value, but only a missing x or y matters.": (
                (87.42, 11)
            ),
        },
        praise="A penguin whose bill is 1 mm longer is about 87 g heavier, on average.",
    ),
    diagnose=Value(
        "fan",
        {
            "A curve would put the middle on one side of 0 and both ends on the other. Here there "
            "are residuals on both sides almost everywhere. Look at their size.": "curve",
            "A wave would cross 0 at regular intervals. Look at the residuals' size.": "wave",
            "There is an outlier, but without it a pattern remains.": "outlier",
            "Noise would be as wide on the left as on the right.": "noise",
        },
        synonyms={
            "bend": "curve",
            "stray": "outlier",
            "funnel": "fan",
            "cone": "fan",
            "heteroscedasticity": "fan",
        },
        praise="Richer households differ more in what they spend on food.",
    ),
    complete=Mask(
        complete,
        INCOMPLETE,
        {
            "That marks the rows to drop. Reverse it with `~`.": lambda x, y: np.isnan(x + y),
            "You test only x. Some values of y are missing too.": lambda x, y: ~np.isnan(x),
            "You test only y. Some values of x are missing too.": lambda x, y: ~np.isnan(y),
            "That keeps every row. Test both values with `np.isnan`, not `!=`.": lambda x, y: (
                np.ones(len(x))
            ),
        },
        praise="Using one `keep` for both arrays leaves each x with its own y.",
    ),
    slopes_without=Function(
        slopes_without,
        COMPLETE,
        {
            "Every slope is that of all the points. `np.delete` returns a new array: fit that.": (
                lambda x, y: np.full(len(x), fit(x, y).a)
            ),
            "You leave out every point that has the same x. Leave out only point i.": (
                lambda x, y: [fit(x[x != value], y[x != value]).a for value in x]
            ),
            "Those are the intercepts. The slope is `.a`.": lambda x, y: [
                fit(np.delete(x, i), np.delete(y, i)).b for i in range(len(x))
            ],
        },
        praise="If one of these is far from the rest, your result depends on one point.",
    ),
)

ask = Predictions(
    missing=predict(
        "In your table, row 2 has no x and row 5 has no y. You delete the missing value from each "
        "column separately, and fit a line. What happens?",
        wrong(
            "You get the right line, as no missing value is left.",
            "None is left, but the later x have moved up by one row, and their y have not.",
        ),
        wrong(
            "You get an error, as the columns no longer match.",
            "Each column has lost one value, so their lengths are equal. Nothing warns you.",
        ),
        right(
            "You get a wrong line, with no warning.",
            "Some x are now paired with the y of another row. Always leave out whole rows.",
        ),
    ),
    residuals=predict(
        "A line fits 44 years of CO₂ data with R² = 0.97. What will its residuals look like?",
        wrong(
            "A flat band, since so little is left to explain.",
            "R² says how large the residuals are, compared with the spread of y. It says "
            "nothing about their pattern.",
        ),
        wrong(
            "A rising band, like the data.",
            "The best line has already removed any linear trend: its residuals are "
            "orthogonal to the columns of X.",
        ),
        right(
            "A curved band.",
            "It is a U shape, and a yearly wave gives it its width. When the trend is removed, "
            "smaller patterns become easy to see.",
        ),
    ),
)
