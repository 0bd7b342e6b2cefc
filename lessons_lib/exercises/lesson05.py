"""Checks for lesson 05: slope and intercept."""

import numpy as np

from lessons_lib.exercises import Checks, Condition, Function, Value
from lessons_lib.fitting import fit
from lessons_lib.maths.arrays import Vector
from lessons_lib.maths.formulas import errors, intercept, r_squared, slope

SAMPLES = [
    (np.array([1.0, 3]), np.array([2.0, 8])),
    (np.array([1.0, 2, 3]), np.array([2.0, 4, 3])),
    (np.array([-2.0, 0, 1, 5, 7]), np.array([9.0, 4, 5, -1, -6.5])),
]


def line(x: Vector, y: Vector) -> tuple[float, float]:
    return slope(x, y), intercept(x, y)


def through_means(a: float, x: Vector, y: Vector) -> tuple[float, float]:
    return a, y.mean() - a * x.mean()


def share_explained(x: Vector, y: Vector) -> float:
    return r_squared(y, errors(x, y, *line(x, y)))


def origin_slope(x: Vector, y: Vector) -> float:
    return float(x @ y / (x @ x))


check = Checks(
    by_hand=Value(
        (2, 1),
        {
            "The slope is right, but b = μy − a μx has a minus sign, not a plus.": (2, 7),
            "That slope is ρ / s². Subtract μx μy on top and μx² underneath.": (17 / 7, 5 / 14),
            "That line joins the first point to the last. The middle two count too.": (5 / 3, 2),
            "s² is already the average of x². Do not square it again.": (1 / 4, 29 / 8),
            "Those come from the columns' sums. Divide each by n = 4 first.": (31 / 11, -10 / 11),
        },
        praise="The line y = 2x + 1 passes through the mean point (1.5, 4).",
    ),
    my_fit=Function(
        line,
        SAMPLES,
        {
            "The slope is right, but b = μy − a μx has a minus sign, not a plus.": lambda x, y: (
                slope(x, y),
                y.mean() + slope(x, y) * x.mean(),
            ),
            "You return b and then a: they are swapped.": lambda x, y: line(x, y)[::-1],
            "The slope is Σxy / Σx², with no means taken off x and y.": lambda x, y: through_means(
                origin_slope(x, y), x, y
            ),
            "The slope's denominator is the spread of y. It should be that of x.": lambda x, y: (
                through_means(slope(y, x), x, y)
            ),
            "This fits x as a function of y: the two have changed places.": lambda x, y: line(y, x),
        },
        praise="That is the whole of straight-line regression.",
    ),
    plus_sign=Condition(
        [("n",), ("n",)],
        {
            "On these points μy + a μx is the right intercept after all, because a μx = 0. "
            "Find points where neither a nor μx is 0.": lambda x, y: (
                abs(fit(x, y).a * x.mean()) > 1e-9 * abs(y).max()
            )
        },
        praise="On your points the plus sign misses the best intercept by 2a μx.",
    ),
    flat_hessian=Condition(
        [("n",)],
        {
            "Use at least three points.": lambda x: len(x) >= 3,
            "For these x the determinant is positive. When is Σ(x − μx)² zero?": lambda x: (
                np.ptp(x) == 0
            ),
        },
        praise="With all x equal, det H = 0 and the bowl is a trough.",
    ),
    r_squared=Function(
        share_explained,
        SAMPLES[1:],
        {
            "That is the share left unexplained. Take it from 1.": lambda x, y: (
                1 - share_explained(x, y)
            ),
            "That is our R, the sum of squared errors, not R².": lambda x, y: fit(x, y).rss,
            "R² is not the square of our R, despite its name.": lambda x, y: fit(x, y).rss ** 2,
            "The denominator is Σy². Take the mean off y first.": lambda x, y: (
                1 - fit(x, y).rss / (y @ y)
            ),
            "The denominator is the spread of x. It should be that of y.": lambda x, y: (
                1 - fit(x, y).rss / (len(x) * x.var())
            ),
        },
        praise="That is the share of the spread of y that the line accounts for.",
    ),
    hidden_relation=Condition(
        [("n",), ("n",)],
        {
            "Use at least five points.": lambda x, y: len(x) >= 5,
            "Give each point its own x, so that y is a function of x.": lambda x, y: (
                len(set(x)) == len(x)
            ),
            "All your y are equal. Make y change with x.": lambda x, y: np.ptp(y) > 0,
            "The best line's slope is not 0 yet. Try a shape that mirrors about μx.": lambda x, y: (
                abs(fit(x, y).a) * np.ptp(x) < 1e-6 * np.ptp(y)
            ),
        },
        praise="Here x fixes y completely, and yet the best line is flat.",
    ),
    origin=Function(
        origin_slope,
        [(x[x != 0], y[x != 0]) for x, y in SAMPLES],  # so that y / x can be named as a mistake
        {
            "That is the slope of the line with an intercept. With b = 0, no means appear.": slope,
            "Σy / Σx makes the errors add up to 0, but does not minimise their squares.": (
                lambda x, y: y.sum() / x.sum()
            ),
            "That is the average of the slopes y / x. It does not minimise R: solve R′(a) = 0.": (
                lambda x, y: np.mean(y / x)
            ),
        },
        praise="One unknown, one equation: a = Σxy / Σx².",
    ),
)
