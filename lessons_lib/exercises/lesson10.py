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
from lessons_lib.fitting import fit, fit_l1
from lessons_lib.maths.arrays import Vector
from lessons_lib.maths.formulas import absolute_error, errors, intercept, slope, squared_error

SAMPLES = [
    (np.array([1.0, 2, 3]), np.array([2.0, 4, 3])),
    (np.array([0.0, 1, 2.5, 4, 7]), np.array([1.0, 2.4, 2.9, 15, 7])),
    (np.array([2.0, 2, -1, 5, 3.5, 8, 6.5]), np.array([1.0, 4, 7, 0.5, 3.2, -2, 9])),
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
    return bool(absolute_error(x, y, *line) <= fit_l1(x, y).absolute_error + 1e-9 * abs(y).max())


check = Checks(
    absolute_error=Function(
        absolute_error,
        [(*SAMPLES[0], 0.5, 2.0), (*SAMPLES[1], 2.0, 3.0)],
        {
            "That is R, the sum of squares. L adds the sizes of the errors.": squared_error,
            "The errors cancel before you take the size. Put abs inside the sum.": (
                lambda x, y, a, b: abs(errors(x, y, a, b).sum())
            ),
            "The errors cancel: take the size of each with abs.": lambda x, y, a, b: errors(
                x, y, a, b
            ).sum(),
            "That is the mean size of an error. L is the sum.": lambda x, y, a, b: (
                absolute_error(x, y, a, b) / len(x)
            ),
            "The error is y − (ax + b), so b is subtracted too.": lambda x, y, a, b: absolute_error(
                x, y, a, -b
            ),
        },
    ),
    mistyped=Value(
        (40, 22),
        {
            "Sort the numbers before you pick the middle one.": (40, 114),
            "The mean is right, but it is the median that minimises L.": (40, 40),
            "The median is right. Take the mean of the numbers as typed, with the 114.": (22, 22),
            "That is the midpoint of the extremes. R is least at the mean.": (66.5, 22),
        },
        praise="One slip of the finger moved the mean by 18, and the median not at all.",
    ),
    pairs=Function(
        lambda x, y: best_pair(x, y),
        SAMPLES,
        {
            "That is the least-squares line. Score lines through two points by L.": lambda x, y: (
                fit(x, y).a,
                fit(x, y).b,
            ),
            "You score the lines by R. Use absolute errors.": lambda x, y: best_pair(
                x, y, squared_error
            ),
            "That is the worst of the lines. Keep the one with the least L.": lambda x, y: (
                best_pair(x, y, lambda *arguments: -absolute_error(*arguments))
            ),
            "You try only neighbours in the list. Try every pair.": lambda x, y: best_pair(
                x, y, pairs=pairwise(range(len(x)))
            ),
        },
        praise="An endless landscape, searched exactly with a finite list.",
    ),
    tie=Condition(
        [("n",), ("n",), (2,), (2,)],
        {
            "Use at least two different x, or least squares would tie too.": (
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
        praise="Both are best, and so is every line between them: the landscape has a flat floor.",
    ),
    lever=Condition(
        [(), ()],
        {
            "The line of least L still does not fall. Give your point a longer lever: "
            "far right and low, or far left and high.": lambda x, y: (
                fit_l1([0, 1, 2, 3, x], [0, 1, 2, 3, y]).a < 0
            )
        },
        praise="One point has outvoted four. Absolute errors resist wild y, but not wild x.",
    ),
    loaves=Value(
        47,
        {
            "That is the median, which is best only when both mistakes cost the same.": 38,
            "That is the mean, which belongs to squared errors.": 40,
            "The costs are swapped: running short is the dear mistake, so bake more.": 32,
            "With 60 she is never short, but six days of waste cost more than that saves.": 60,
            "At 42 the cost is still falling: 2 days cost 3 each, against 5 that cost 1.": 42,
        },
        praise="Unequal costs move the best value from the median to another quantile.",
    ),
)

ask = Predictions(
    further=predict(
        "A point lies below the line of least L. You move it straight down, twice as far away. "
        "What does that line do?",
        wrong(
            "It follows, though less than the least-squares line does.",
            "A natural guess. But the move adds the same amount to the L of every line above the "
            "point, so none of them gains on the others.",
        ),
        right(
            "It does not move at all.",
            "L grows, but the best line stays. It matters which side of the line a point is on, "
            "and not how far away. We prove it below.",
        ),
        wrong(
            "It follows until the point is far enough out to be ignored.",
            "There is no threshold, and no point is ever ignored. Each pulls equally hard at "
            "any distance.",
        ),
    ),
    leverage=predict(
        "Four points lie on y = x, between x = 0 and 3. A fifth is far out, at (8, 8), and you "
        "move it straight down. What does the line of least L do?",
        wrong(
            "It stays on the four points, as they are the majority.",
            "The points pull equally hard, but distance in x is a lever, and a long enough lever "
            "beats any number of points.",
        ),
        wrong(
            "It follows a short way and then lets go, as it did before.",
            "Before, other points were as far out, and they held the line back. Here none is.",
        ),
        right(
            "It follows the one point all the way down.",
            "Turning the line costs a little at each near point, and saves a lot at the far one. "
            "The saving is the greater, however far down the point goes.",
        ),
    ),
)
