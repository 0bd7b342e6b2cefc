"""Checks and predictions for lesson 05: slope and intercept."""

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

ask = Predictions(
    leverage=predict(
        "Five points lie on a line, at x = 1, 2, 3, 4, 5. You lift the middle one. "
        "What does the best line do?",
        wrong(
            "It gets steeper.",
            "To tilt, one end must rise and the other fall. A point in the very middle gains "
            "nothing from that, so it has no say in the slope.",
        ),
        wrong(
            "It stays put, because it still hits four of the five points.",
            "Hits do not count; squares do. One big square costs more than five small ones, "
            "so the line gives up its four hits to shrink it.",
        ),
        right(
            "It rises without tilting.",
            "The slope ignores a point whose x is the mean. The line rises by a fifth of your "
            "lift. "
            "Both facts will drop out of the formulas.",
        ),
    ),
    break_it=predict(
        "You slide the points sideways until they all have the same x. What becomes of the bowl?",
        wrong(
            "It narrows to a sharp pit: the best line is vertical.",
            "No choice of a and b makes y = ax + b vertical. And errors are measured upright, "
            "so steepness does not shrink them.",
        ),
        right(
            "It stretches into a trough: many lines tie.",
            "Only the line's height at that one x matters. Every line through the mean point "
            "has the same R, and those lines are the floor of the trough.",
        ),
        wrong(
            "It turns into a saddle.",
            "A quadratic saddle falls for ever in some direction. R is a sum of squares, "
            "so it cannot go below 0.",
        ),
    ),
    galton=predict(
        "Swap the roles, and fit the parents' height against the child's. What is the slope?",
        wrong(
            "About 1 / 0.65 = 1.55: it is the same line, read sideways.",
            "That would hold if the points lay exactly on a line. But the first fit shrinks "
            "upright "
            "errors and the second shrinks sideways ones, so they are different lines.",
        ),
        wrong(
            "0.65 again.",
            "The numerator of the third form is the same both ways. The denominator is not: it is "
            "now the spread of the children, which is larger.",
        ),
        right(
            "Some other number, less than 1.",
            "It is 0.33. The numerator stays, and the denominator becomes the spread of the "
            "children.",
        ),
    ),
    anscombe=predict(
        "Four data sets have the same best line and the same R², to two decimals. "
        "How alike must their plots be?",
        wrong(
            "Nearly identical.",
            "The line sees only four averages, and R² adds a fifth. Very different clouds can "
            "share five averages.",
        ),
        wrong(
            "The points may differ, but a line suits all four equally well.",
            "R² adds up the squared errors and forgets their pattern. It cannot tell noise "
            "from a bend, or from one wild point.",
        ),
        right(
            "They can look entirely different.",
            "Francis Anscombe made up these four sets in 1973 to show just that.",
        ),
    ),
)
