"""Checks and predictions for lesson 10: robust lines."""

from collections.abc import Callable, Iterable
from itertools import combinations, pairwise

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
from lessons_lib.fitting.pivoted_line import PivotedLine, least_absolute_line
from lessons_lib.maths.arrays import Vector
from lessons_lib.maths.formulas import absolute_error, errors, intercept, slope, squared_error

SAMPLES = [
    (np.array([1.0, 2, 4]), np.array([2.0, 4, 3])),
    (np.array([0.0, 1, 2.5, 4, 7]), np.array([1.0, 2.4, 2.9, 15, 7])),
    (np.array([2.0, 2, -1, 5, 3.5, 8, 6.5]), np.array([1.0, 4, 7, 0.5, 3.2, -2, 9])),
    (np.array([3.0, 0, 1, 7, 4.5, 2]), np.array([9.0, -1, -4, 5, -3, 3])),
]


def best_pair(
    x: Vector,
    y: Vector,
    loss: Callable[..., float] = absolute_error,
    pairs: Iterable[tuple[int, int]] = (),
) -> tuple[float, float]:
    """Of the lines through two points, the one with the least loss."""
    chosen = [[i, j] for i, j in pairs or combinations(range(len(x)), 2) if x[i] != x[j]]
    lines = [(slope(x[pair], y[pair]), intercept(x[pair], y[pair])) for pair in chosen]
    return min(lines, key=lambda line: loss(x, y, *line))


def is_best(x: Vector, y: Vector, line: Vector) -> bool:
    least = abs(least_absolute_line(x, y, PivotedLine(0, x[0], y[0])).residuals(x, y)).sum()
    return bool(absolute_error(x, y, *line) <= least + 1e-9 * abs(y).max())


def tips_the_line(far_x: Vector, far_y: Vector) -> bool:
    """Whether a falling line is a best one. It would join the far point to one of the four."""
    near = np.arange(4.0)
    x, y = np.append(near, far_x), np.append(near, far_y)
    slopes = {t: (far_y - t) / (far_x - t) for t in near if t != far_x}
    return any(a < 0 and is_best(x, y, np.array([a, t - a * t])) for t, a in slopes.items())


check = Checks(
    absolute_error=Function(
        absolute_error,
        [(*SAMPLES[0], 0.5, 2.0), (*SAMPLES[1], 2.0, 3.0), (*SAMPLES[3], -1.0, 2.0)],
        {
            "That is R, the sum of squares. L adds absolute values.": squared_error,
            "The residuals cancel before you take abs. Put abs inside the sum.": (
                lambda x, y, a, b: abs(errors(x, y, a, b).sum())
            ),
            "The residuals cancel. Take abs of each one.": lambda x, y, a, b: errors(
                x, y, a, b
            ).sum(),
            "Subtract first, and then take abs: |y − ŷ| is not |y| − |ŷ|.": lambda x, y, a, b: (
                abs(y) - abs(a * x + b)
            ).sum(),
            "That is the mean absolute residual. L is the sum.": lambda x, y, a, b: (
                absolute_error(x, y, a, b) / len(x)
            ),
            "The residual is y − (ax + b), so b is subtracted too.": lambda x, y, a, b: (
                absolute_error(x, y, a, -b)
            ),
        },
    ),
    mistyped=Value(
        (40, 22),
        {
            "Sort the numbers before you pick the middle one.": (40, 114),
            "The mean is right, but it is the median that minimises L.": (40, 40),
            "The median is right. Take the mean of the numbers as typed, with the 114.": (22, 22),
            "That is halfway between the extremes. R is least at the mean.": (66.5, 22),
        },
        praise="One typing mistake moved the mean by 18, and the median not at all.",
    ),
    pairs=Function(
        lambda x, y: best_pair(x, y),
        SAMPLES,
        {
            "That is the least-squares line. Compare lines through two points by L.": lambda x, y: (
                fit(x, y).a,
                fit(x, y).b,
            ),
            "You compare the lines by R. Use L.": lambda x, y: best_pair(x, y, squared_error),
            "That is the worst of the lines. Keep the one with the least L.": lambda x, y: (
                best_pair(x, y, lambda *arguments: -absolute_error(*arguments))
            ),
            "That is the last line that you tried. Whenever L is the least so far, store that L "
            "with its a and b, and return the stored pair.": lambda x, y: best_pair(x[-2:], y[-2:]),
            "You try only neighbours in the list. Try every pair.": lambda x, y: best_pair(
                x, y, pairs=pairwise(range(len(x)))
            ),
        },
        praise="Out of infinitely many lines, a finite search has found the best one.",
    ),
    tie=Condition(
        [("n",), ("n",), (2,), (2,)],
        {
            "Use at least two different x, or the OLS line is not unique either.": (
                lambda x, y, one, other: np.ptp(x) > 0
            ),
            "Your two lines are the same line.": lambda x, y, one, other: (
                abs(errors(x, y, *one) - errors(x, y, *other)).max() > 1e-6 * abs(y).max()
            ),
            "Some line has a smaller L than your first. Give each as (a, b).": (
                lambda x, y, one, other: is_best(x, y, one)
            ),
            "Your first line is a best one, but the second has a larger L.": (
                lambda x, y, one, other: is_best(x, y, other)
            ),
        },
        praise="Both are best, and so is every line between them: L has a flat bottom.",
    ),
    lever=Condition(
        [(), ()],
        {
            "The LAD line's slope is not negative yet. Give your point more leverage: "
            "far right and low, or far left and high.": tips_the_line
        },
        praise="LAD is robust against an extreme y, but not against an extreme x.",
    ),
    loaves=Value(
        47,
        {
            "That is the median, which is best only when both mistakes cost the same.": 38,
            "That is the mean, which minimises a sum of squares.": 40,
            "The costs are swapped: too few costs more than too many, so bake more.": 32,
            "With 60 she never has too few, but six days of waste cost more than that saves.": 60,
            "At 42 the cost is still falling: one more loaf saves 2 × 3 and costs 5 × 1.": 42,
        },
        praise="Unequal costs move the best value from the median to another quantile.",
    ),
)

ask = Predictions(
    further=predict(
        "A point lies below the LAD line. You move it straight down, twice as far away. "
        "What does that line do?",
        wrong(
            "It follows, though less than the least-squares line does.",
            "The move adds the same amount to the L of every line above the point. So none of "
            "them becomes better than the others.",
        ),
        right(
            "It does not move at all.",
            "L grows, but the best line is the same. Only the point's side of the line matters, "
            "and not its distance. Part 3 proves this.",
        ),
        wrong(
            "It follows until the point is so far away that it is ignored.",
            "No point is ever ignored. Each has the same influence at any vertical distance.",
        ),
    ),
    leverage=predict(
        "Four points lie on y = x, between x = 0 and 3. A fifth is far away, at (8, 8), and you "
        "move it straight down. What does the LAD line do?",
        wrong(
            "It stays on the four points, as they are the majority.",
            "When the line turns, a point counts in proportion to its distance in x. One point "
            "that is far enough away counts more than all the others together.",
        ),
        wrong(
            "It follows a short way and then stops, as it did in part 1.",
            "In part 1, other points had a similar x and held the line. Here no point does.",
        ),
        right(
            "It follows the one point all the way down.",
            "Turning the line adds a little to L at each near point, but removes more at the far "
            "one. That stays true however far down the point goes.",
        ),
    ),
)
