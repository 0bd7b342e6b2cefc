"""Checks and predictions for lesson 08: any basis."""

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
from lessons_lib.exercises.engine.slips import rounding_of
from lessons_lib.fitting import fit
from lessons_lib.maths.arrays import Matrix, Vector
from lessons_lib.maths.bases import polynomial, seasonal


def season_matrix(x: Vector, T: float) -> Matrix:
    return (polynomial(0) + seasonal(T)).matrix(x)


def amplitude_and_peak(beta_cos: float, beta_sin: float, T: float) -> tuple[float, float]:
    return np.hypot(beta_cos, beta_sin), np.arctan2(beta_sin, beta_cos) / (2 * np.pi) * T % T


def needs_intercept(x: Vector, y: Vector) -> bool:
    """Whether the points miss every line through the origin by more than their rounding."""
    line = fit(x, y)
    if line.rss <= 1e-18 * (y @ y):
        return bool(abs(line.b) > 1e-9 * abs(y).max())
    return bool(np.linalg.norm(y - x * (x @ y) / (x @ x)) > np.linalg.norm(rounding_of(y)))


def step(x: Vector) -> Vector:
    return np.where(x > 4.25, 1.0, 0.0)


check = Checks(
    from_one=Condition(
        [("n",), ("n",)],
        {
            "Use at least three points.": lambda x, y: len(x) >= 3,
            "Put the points exactly on a line, so that the full sum has R = 0.": lambda x, y: (
                fit(x, y).rss <= (rounding_of(y) ** 2).sum()
            ),
            "This line passes through the origin, so it does not need β₀. Shift it.": (
                needs_intercept
            ),
        },
        praise="Starting at k = 1 loses φ₀, here the constant. The sum starts at k = 0, as X does.",
    ),
    period=Value(
        12 / (2 * np.pi),
        {
            "cos(x/12) repeats when x/12 has grown by 2π, which takes 75 months.": 12,
            "That is the period of cos(x/12). You want the T for which 2πT = 12.": 24 * np.pi,
            "That is the number that multiplies x. T divides x, so take the reciprocal.": np.pi / 6,
            "A whole turn is 2π, not π.": 12 / np.pi,
            "Python reads `12 / 2 * np.pi` as 6π. Put brackets round `2 * np.pi`.": 6 * np.pi,
            "That repeats when x has grown by 1. Here x counts months.": 1 / (2 * np.pi),
            "That counts days. Here x counts months, so a year is 12.": 365 / (2 * np.pi),
            "cos(x) repeats after 2π months. You want the T for which 2πT = 12.": 1,
        },
        tolerance=1e-2,
        praise="With T = 12/(2π), cos(x/T) is cos(2πx/12).",
    ),
    season_matrix=Function(
        season_matrix,
        [(np.array([0.0, 2]), 12), (np.array([0.1, 0.35, 0.8, 2.45]), 0.5)],
        {
            "The 2π is missing, so your waves have period 2πT.": lambda x, T: season_matrix(
                x, 2 * np.pi * T
            ),
            "You multiply by T. The angle is 2πx / T.": lambda x, T: season_matrix(x, 1 / T),
            "A whole turn is 2π, not π.": lambda x, T: season_matrix(x, 2 * T),
            "The cosine and the sine have changed places.": lambda x, T: season_matrix(x, T)[
                :, [0, 2, 1]
            ],
            "The first column should be all ones, not x.": lambda x, T: np.column_stack(
                [x, season_matrix(x, T)[:, 1:]]
            ),
            "You divide the cosine by T. Put T inside the brackets: cos(2πx / T).": lambda x, T: (
                season_matrix(x, 1) / [1, T, T]
            ),
            "Your period is always 12. Use T.": lambda x, T: season_matrix(x, 12),
            "The column of ones is missing.": lambda x, T: season_matrix(x, T)[:, 1:],
        },
        tolerance=1e-3,  # π may be typed as 3.1416
        praise="These three columns span every wave of period T, around any mean value.",
    ),
    step=Function(
        step,
        [(np.array([1.0, 6]),), (np.array([-2, 4.1, 4.249, 4.251, 4.4, 9]),)],
        {
            "That steps down. It would give the same curve, but make this one step up.": lambda x: (
                1 - step(x)
            ),
            "Your step is at 4. Put it at 4.25.": lambda x: x > 4,
            "After the step the value should be 1, not x.": lambda x: x * step(x),
            "That keeps rising. After 4.25 the value should stay at 1.": lambda x: (
                (x - 4.25) * step(x)
            ),
        },
        praise="A basis function need not even be continuous.",
    ),
    peak=Function(
        amplitude_and_peak,
        [(3.0, 4.0, 12.0), (-1.0, 2.0, 12.0), (2.0, -0.5, 1.0), (-3.0, -1.0, 7.0)],
        {
            "That is the angle θ. The peak comes at x = θT / (2π).": lambda c, s, T: (
                amplitude_and_peak(c, s, 2 * np.pi)
            ),
            "That is the angle θ, which can be negative. Convert it to an x.": lambda c, s, T: (
                np.hypot(c, s),
                np.arctan2(s, c),
            ),
            "The angle θ is not an x yet. Multiply it by T / (2π) before you take `% T`.": (
                lambda c, s, T: (np.hypot(c, s), np.arctan2(s, c) % T)
            ),
            "Those are peaks, but some come before 0. Bring them into range with `% T`.": (
                lambda c, s, T: (np.hypot(c, s), np.arctan2(s, c) / (2 * np.pi) * T)
            ),
            "`np.arctan` cannot tell a maximum from a minimum. Use `np.arctan2`.": lambda c, s, T: (
                np.hypot(c, s),
                np.arctan(s / c) / (2 * np.pi) * T % T,
            ),
            "`np.arctan` loses the signs of the two coefficients. Use `np.arctan2`.": (
                lambda c, s, T: (np.hypot(c, s), np.arctan(s / c) / (2 * np.pi) * T)
            ),
            "`np.arccos` and `abs` lose the sign of θ. Use `np.arctan2` alone.": lambda c, s, T: (
                np.hypot(c, s),
                np.arccos(c / np.hypot(c, s)) / (2 * np.pi) * T,
            ),
            "The peak is right, but that is the amplitude squared. Take its root.": (
                lambda c, s, T: (c**2 + s**2, amplitude_and_peak(c, s, T)[1])
            ),
            "The two waves peak at different times, so their amplitudes do not add: "
            "A = √(β₁² + β₂²).": lambda c, s, T: (c + s, amplitude_and_peak(c, s, T)[1]),
            "`np.arctan2` takes the sine's coefficient first.": lambda c, s, T: amplitude_and_peak(
                s, c, T
            ),
        },
        tolerance=1e-3,  # the peak may be found by a fine search
        praise="A linear fit has found the phase, although the wave is not linear in it.",
    ),
)

ask = Predictions(
    sea=predict(
        "You fit the sea's temperature with a constant and cos(2πx/12), which has the right "
        "period. How much of the season does this fit explain?",
        wrong(
            "Nearly all: the fit shifts the cosine to the right place.",
            "A coefficient can make its function taller, or change its sign. It cannot shift it "
            "sideways.",
        ),
        right(
            "Almost none.",
            "This cosine has its extremes in December and June, and is 0 in March and September, "
            "exactly where the season is strongest. Its best coefficient is almost 0.",
        ),
        wrong(
            "About half.",
            "That would need a peak six weeks after the cosine's. With a shift of three months, "
            "the cosine's column is almost orthogonal to the data.",
        ),
    ),
    break_it=predict(
        "You have one measurement a month, at x = 1, 2, …, 12. You add sin(2πx/2), a wave with a "
        "period of two months. What happens?",
        wrong(
            "R falls a little, as it does for any new function.",
            "Only if its column is independent of the others. Find its values at x = 1, 2 and 3.",
        ),
        wrong(
            "R rises, because the sea has no such wave.",
            "A new function cannot raise R: the fit can always give it coefficient 0.",
        ),
        right(
            "There is no longer one best fit.",
            "sin(πx) is 0 at every whole number. Its column is all zeros, so every coefficient is "
            "equally good. The data say nothing about the time between the measurements.",
        ),
    ),
)
