"""Checks and predictions for lesson 00: start here."""

import numpy as np

from lessons_lib.exercises import Checks, Function, Predictions, predict, right, wrong

check = Checks(
    height=Function(
        lambda a, b, x: a * x + b,
        [(2, 1, 3), (-1, 4, 0.5), (0.5, -2, np.array([0.0, 1, 4]))],
        {
            "a and b are swapped. The slope a is the one that multiplies x.": (
                lambda a, b, x: b * x + a
            ),
            "The intercept b is missing: this line always passes through the origin.": (
                lambda a, b, x: a * x
            ),
            "b is subtracted. It should be added.": lambda a, b, x: a * x - b,
        },
        praise="Every exercise in the course works like this one.",
    )
)

ask = Predictions(
    far_end=predict(
        "You drag the last point, on the right, far down. What happens at the left end of the "
        "line?",
        wrong(
            "It goes down too.",
            "The middle of the line does go down a little. But the line also turns, and at the "
            "left end the turn has the larger effect.",
        ),
        right(
            "It goes up.",
            "The line turns: its right end goes down, and its left end goes up. Lesson 5 shows "
            "why.",
        ),
        wrong(
            "Nothing: the points on the left have not moved.",
            "A straight line cannot bend. So every point affects the whole line.",
        ),
    ),
)
