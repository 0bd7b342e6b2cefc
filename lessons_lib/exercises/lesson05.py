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
            "That slope is ρ / s². Subtract μx μy from ρ, and μx² from s².": (17 / 7, 5 / 14),
            "The denominator is s² − μx². Here s² is the mean of x², not the variance.": (
                5 / 7,
                41 / 14,
            ),
            "The numerator is ρ − μx μy. Here ρ is the mean of xy, not the covariance.": (
                6.8,
                -6.2,
            ),
            "The denominator is s² − μx², not s² − μx.": (1.25, 2.125),
            "That line joins the first point to the last. The middle two count too.": (5 / 3, 2),
            "s² is already the mean of x². Do not square it again.": (1 / 4, 29 / 8),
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
            "The slope is Σxy / Σx². Subtract the means from x and y first.": lambda x, y: (
                through_means(origin_slope(x, y), x, y)
            ),
            "The slope's denominator is Σ(y − μy)². It should be Σ(x − μx)².": lambda x, y: (
                through_means(slope(y, x), x, y)
            ),
            "This fits x as a function of y: the two have changed places.": lambda x, y: line(y, x),
        },
        praise="Your function finds the least-squares line for any data.",
    ),
    plus_sign=Condition(
        [("n",), ("n",)],
        {
            "On these points μy + a μx does give the right intercept, because a μx = 0. "
            "Find points where neither a nor μx is 0.": lambda x, y: (
                abs(fit(x, y).a * x.mean()) > 1e-9 * abs(y).max()
            )
        },
        praise="On your points the plus sign makes the intercept wrong by 2a μx.",
    ),
    flat_hessian=Condition(
        [("n",)],
        {
            "Use at least three points.": lambda x: len(x) >= 3,
            "For these x the determinant is positive. When is Σ(x − μx)² zero?": lambda x: (
                np.ptp(x) == 0
            ),
        },
        praise="With all x equal, det H = 0, and R is a trough, not a bowl.",
    ),
    correlation=Value(
        (-2, -0.32, 0.64),
        {
            "The two slopes have changed places. To predict y, multiply r by σy / σx.": (
                -0.32,
                -2,
                0.64,
            ),
            "The swapped slope is not 1 / a. It is r σx / σy.": (-2, -0.5, 0.64),
            "Both slopes have the sign of r, which is negative.": (2, 0.32, 0.64),
            "The slopes are right. R² is never negative: in Python, write `(-0.8)**2`.": (
                -2,
                -0.32,
                -0.64,
            ),
            "The slopes are right. R² is the square of r.": (-2, -0.32, 0.8),
            "Those slopes use the variances. Use the standard deviations, not squared.": (
                -5,
                -0.128,
                0.64,
            ),
        },
        praise="The product of the two slopes is R².",
    ),
    r_squared=Function(
        share_explained,
        SAMPLES[1:],
        {
            "That is the fraction that is not explained. Subtract it from 1.": lambda x, y: (
                1 - share_explained(x, y)
            ),
            "That is our R, the residual sum of squares, not R².": lambda x, y: fit(x, y).rss,
            "R² is not the square of our R, despite its name.": lambda x, y: fit(x, y).rss ** 2,
            "The denominator is Σy². Subtract the mean from y first.": lambda x, y: (
                1 - fit(x, y).rss / (y @ y)
            ),
            "The denominator is Σ(x − μx)². It should be Σ(y − μy)².": lambda x, y: (
                1 - fit(x, y).rss / (len(x) * x.var())
            ),
        },
        praise="R² is the fraction of the variance of y that the line explains.",
    ),
    hidden_relation=Condition(
        [("n",), ("n",)],
        {
            "Use at least five points.": lambda x, y: len(x) >= 5,
            "Give each point its own x, so that y is a function of x.": lambda x, y: (
                len(set(x)) == len(x)
            ),
            "All your y are equal. Make y change with x.": lambda x, y: np.ptp(y) > 0,
            "The best line's slope is not 0 yet. Try a shape that is "
            "symmetric about μx.": lambda x, y: abs(fit(x, y).a) * np.ptp(x) < 1e-6 * np.ptp(y),
        },
        praise="Here x determines y completely, but the best line is horizontal.",
    ),
    origin=Function(
        origin_slope,
        [(x[x != 0], y[x != 0]) for x, y in SAMPLES],  # so that y / x can be named as a mistake
        {
            "That is the slope of the line with an intercept. With b = 0, no means appear.": slope,
            "With Σy / Σx the residuals have the sum 0, but R is not at its minimum.": (
                lambda x, y: y.sum() / x.sum()
            ),
            "The denominator is (Σx)². Square each x first, and then add.": (
                lambda x, y: x @ y / x.sum() ** 2
            ),
            "That is the mean of the slopes y / x. It does not minimise R: solve R′(a) = 0.": (
                lambda x, y: np.mean(y / x)
            ),
        },
        praise="One unknown, one equation: a = Σxy / Σx².",
    ),
)

ask = Predictions(
    leverage=predict(
        "Five points lie on a line, at x = 1, 2, 3, 4, 5. You raise the middle one. What does "
        "the best line do?",
        wrong(
            "It gets steeper.",
            "To get steeper, one end must rise and the other must fall. That does not bring the "
            "line nearer to a point in the exact middle.",
        ),
        wrong(
            "It does not move, because it still passes through four points.",
            "Only the squared residuals count. One large square adds more to R than five small "
            "ones, so the line leaves the four points.",
        ),
        right(
            "It rises, and keeps its slope.",
            "A point whose x is the mean does not affect the slope. The line rises by one fifth "
            "of the point's rise. Part 2 proves both facts.",
        ),
    ),
    break_it=predict(
        "You move the points sideways until they all have the same x. What happens to the bowl "
        "R(a, b)?",
        wrong(
            "It becomes very narrow: the best line is vertical.",
            "No choice of a and b makes y = ax + b vertical. And residuals are measured "
            "vertically, so a steep line does not make them smaller.",
        ),
        right(
            "It becomes a trough: many lines are equally good.",
            "Only the line's height at that one x matters. Every line through the mean point has "
            "the same R. Those lines form the bottom of the trough.",
        ),
        wrong(
            "It becomes a saddle.",
            "A quadratic saddle falls without limit in some direction. R is a sum of squares, so "
            "it cannot be negative.",
        ),
    ),
    galton=predict(
        "Now swap x and y, and predict the parents' height from the child's. What is the slope?",
        wrong(
            "About 1 / 0.65 = 1.54: it is the same line, with the axes swapped.",
            "That would be true if the points lay exactly on a line. But the first fit minimises "
            "vertical distances, and the second minimises horizontal ones.",
        ),
        wrong(
            "0.65 again.",
            "The numerator of the third form is the same both ways. But the denominator now "
            "comes from the children's heights, which vary more.",
        ),
        right(
            "Some other number, less than 1.",
            "It is 0.33. The numerator of the third form stays the same, and the denominator now "
            "comes from the children's heights.",
        ),
    ),
    anscombe=predict(
        "You remove the point on the far right of set IV, and fit a line to the other ten. What "
        "is its slope?",
        wrong(
            "Still about 0.5, since ten of the eleven points remain.",
            "Those ten say only how high the line is at x = 8. The slope came from the one point "
            "that you removed.",
        ),
        wrong(
            "Very large, since the ten points lie on a vertical line.",
            "Residuals are measured vertically. At x = 8, a steep line is no nearer to the points "
            "than a flat one.",
        ),
        right(
            "Every slope is equally good.",
            "All the x are now equal, so the bowl is a trough, as in Part 3. One point decided the "
            "slope alone, and R² gave no warning.",
        ),
    ),
)
