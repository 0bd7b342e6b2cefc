"""Checks and predictions for lesson 14: how sure a line is."""

from collections.abc import Callable
from functools import partial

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
from lessons_lib.maths.formulas import squared_error

SMALL = (np.array([0.0, 1, 3]), np.array([1.0, 4, 2]))
X, Y = np.array([-1.0, 0, 2, 3, 5, 9]), np.array([4.0, 1, 3, 0, -2, 1])

Share = Callable[[int, float, float], float]
WRONG_SHARES: dict[str, Share] = {
    "That is the confidence band. A new measurement adds 1 under the root.": (
        lambda n, d0, S: 1 / n + d0**2 / S
    ),
    "The term 1/n is missing from h₀.": lambda n, d0, S: 1 + d0**2 / S,
    "Square the distance x₀ − μx.": lambda n, d0, S: 1 + 1 / n + d0 / S,
    "S is the sum of the squares, not their mean.": lambda n, d0, S: 1 + 1 / n + n * d0**2 / S,
    "The 1 belongs under the root: variances add, but standard deviations do not.": (
        lambda n, d0, S: (1 + np.sqrt(1 / n + d0**2 / S)) ** 2
    ),
    "Take the square root of 1 + h₀.": lambda n, d0, S: (1 + 1 / n + d0**2 / S) ** 2,
}


def log_likelihood(x: Vector, y: Vector, a: float, b: float, sigma: float) -> float:
    return constant_term(x, sigma) - squared_error(x, y, a, b) / (2 * sigma**2)


def constant_term(x: Vector, sigma: float) -> float:
    return float(-len(x) * np.log(sigma * np.sqrt(2 * np.pi)))


def bootstrap_heights(x: Vector, y: Vector, resamples: np.ndarray, x0: float) -> Vector:
    return np.array([fit(x[rows], y[rows]).predict(x0) for rows in resamples])


def limits(x: Vector, y: Vector, x0: float, t: float) -> Vector:
    return limits_with(lambda n, d0, S: 1 + 1 / n + d0**2 / S, x, y, x0, t)


def limits_with(share: Share, x: Vector, y: Vector, x0: float, t: float) -> Vector:
    """ŷ₀ ± t σ̂ √share, where the share is worked out from n, d₀ and S."""
    line, S = fit(x, y), ((x - x.mean()) ** 2).sum()
    margin = t * line.residual_sd * np.sqrt(abs(share(len(x), x0 - x.mean(), S)))
    return np.asarray(line.predict(x0) + np.array([-margin, margin]))


def outside_band(x: Vector, y: Vector) -> bool:
    low, high = fit(x, y).band(x).T
    return bool(((y < low) | (y > high)).all())


check = Checks(
    slope_error=Value(
        0.4,
        {
            "That is the variance of the slope. Take its square root.": 3.2 / 20,
            "You divided R by n. A line leaves n − 2 degrees of freedom.": np.sqrt(1.6 / 20),
            "You divided R by n − 1. A line has two coefficients, so use n − 2.": np.sqrt(6.4 / 60),
            "You used R itself as the variance. Divide it by n − 2 first.": np.sqrt(6.4 / 20),
            "You used Σx². Subtract the mean from each x before you square.": np.sqrt(3.2 / 56),
            "That is σ̂, the size of the noise. Now divide by √S.": np.sqrt(3.2),
            "Divide σ̂ by √S, not by S.": np.sqrt(3.2) / 20,
            "You divided the variance σ̂² by √S. Use its square root σ̂.": 3.2 / np.sqrt(20),
        },
        praise="The slope of a new sample would typically miss the true slope by about 0.4.",
    ),
    log_likelihood=Function(
        log_likelihood,
        [(*SMALL, 1.0, 0.0, 2.0), (X, Y, -0.5, 2.0, 0.7), (X, Y, 2.0, -1.0, 3.0)],
        {
            "The first term, −n ln(σ√(2π)), is missing.": lambda x, y, a, b, s: (
                -squared_error(x, y, a, b) / (2 * s**2)
            ),
            "Each of the n points adds the first term once. Multiply it by n.": (
                lambda x, y, a, b, s: log_likelihood(x, y, a, b, s) - constant_term(x[1:], s)
            ),
            "Put 2σ² in brackets: `R / 2 * sigma**2` multiplies by σ².": lambda x, y, a, b, s: (
                constant_term(x, s) - squared_error(x, y, a, b) / 2 * s**2
            ),
            "Divide R by 2σ², not by 2σ.": lambda x, y, a, b, s: (
                constant_term(x, s) - squared_error(x, y, a, b) / (2 * s)
            ),
            "Divide R by 2σ², not by σ².": lambda x, y, a, b, s: (
                constant_term(x, s) - squared_error(x, y, a, b) / s**2
            ),
            "A larger R must make the line less likely. Subtract its term.": lambda x, y, a, b, s: (
                constant_term(x, s) + squared_error(x, y, a, b) / (2 * s**2)
            ),
            "You used the best line's R. Use the line (a, b) that you are given.": (
                lambda x, y, a, b, s: constant_term(x, s) - fit(x, y).rss / (2 * s**2)
            ),
            "That is the likelihood itself. Return its logarithm.": (
                lambda *case: np.exp(log_likelihood(*case))
            ),
        },
        tolerance=1e-3,  # π may be typed as 3.14
        praise="Only R depends on the line, so the lowest R gives the highest likelihood.",
    ),
    bootstrap_heights=Function(
        bootstrap_heights,
        [
            (*SMALL, np.array([[0, 0, 1], [2, 1, 0]]), 2.0),
            (X, Y, np.array([[5, 0, 0, 2, 3, 3], [1, 4, 4, 4, 2, 0], [3, 5, 1, 1, 0, 2]]), -3.0),
        ],
        {
            "Those are the slopes. Return each line's height at x0.": lambda x, y, resamples, x0: [
                fit(x[rows], y[rows]).a for rows in resamples
            ],
            "The intercept is missing: the height is a·x0 + b.": lambda x, y, resamples, x0: [
                fit(x[rows], y[rows]).a * x0 for rows in resamples
            ],
            "You resample y but not x. Each x must keep its own y.": lambda x, y, resamples, x0: [
                fit(x, y[rows]).predict(x0) for rows in resamples
            ],
            "You resample x but not y. Each x must keep its own y.": lambda x, y, resamples, x0: [
                fit(x[rows], y).predict(x0) for rows in resamples
            ],
            "You fit the whole sample every time. Fit `x[rows]` and `y[rows]`.": (
                lambda x, y, resamples, x0: [fit(x, y).predict(x0)] * len(resamples)
            ),
            "That is the standard deviation of the heights. Return the heights themselves.": (
                lambda *case: bootstrap_heights(*case).std()
            ),
        },
        praise="The same loop works for any number that you can compute from a sample.",
    ),
    interval=Value(
        (3 - 2.31 * 0.5, 3 + 2.31 * 0.5),
        {
            "1.96 is for very many points. Look up t for n − 2 degrees of freedom.": (2.02, 3.98),
            "Two standard errors is a rough rule for many points. Use t from the table.": (2, 4),
            "That is one standard error on each side. Multiply it by t.": (2.5, 3.5),
            "That t is for 2 degrees of freedom. Ten points leave n − 2.": (0.85, 5.15),
            "You added t itself. Multiply it by the standard error first.": (0.69, 5.31),
            "The standard error already depends on n. Do not divide it by √n.": (2.635, 3.365),
        },
        tolerance=4e-3,
        praise="The interval does not contain 0, so these data do show a rising line.",
    ),
    prediction_band=Function(
        limits,
        [(*SMALL, 4.0, 12.71), (X, Y, 0.5, 2.78)],
        {message: partial(limits_with, share) for message, share in WRONG_SHARES.items()},
        praise="However many points there are, the 1 under the root remains.",
    ),
    empty_band=Condition(
        [("n",), ("n",)],
        {
            "A band needs at least three points.": lambda x, y: len(x) >= 3,
            "These points lie on a line, so the band has no width. Move them off it.": (
                lambda x, y: fit(x, y).residual_sd > 1e-9 * abs(y).max()
            ),
            "Some points are still inside the band. Use more points, and keep each of them about "
            "equally far from the line.": outside_band,
        },
        praise="The confidence band is for the true line, and says nothing about single points.",
    ),
)

ask = Predictions(
    design=predict(
        "You may measure y six times, at any x from 0 to 10. Which x give the most precise slope?",
        wrong(
            "Evenly spaced: 0, 2, 4, 6, 8, 10.",
            "That is a good way to check that the truth is straight. But points near the middle "
            "say little about the slope.",
        ),
        right(
            "Three at 0 and three at 10.",
            "The same noise tilts the line least when the points are far apart. The risk is that "
            "you would never notice a bend in the middle.",
        ),
        wrong(
            "All close to 5.",
            "That gives the height at 5 precisely. But a little noise then tilts the line a lot.",
        ),
    ),
    centre=predict(
        "You fit 200 resamples of one sample. Around which line do their lines gather?",
        wrong(
            "The true line.",
            "New samples would do that. A resample holds only the old points, with the old noise.",
        ),
        right(
            "The best line of that sample.",
            "The sample takes the place of the truth. Resamples vary around its line about as "
            "much as new samples vary around the true line.",
        ),
        wrong(
            "None: they are all the same line, as the points are the same.",
            "That would be so without replacement. With it, some points count twice and some are "
            "left out.",
        ),
    ),
    many=predict(
        "You collect more and more points in the same range of x. What happens to the two bands?",
        wrong(
            "Both become very narrow.",
            "Even if you knew the true line exactly, a new measurement would still be noisy.",
        ),
        wrong(
            "Both keep their width, as the noise is the same.",
            "The noise of each point is the same, but it cancels more and more in the fitted line.",
        ),
        right(
            "Only the confidence band becomes very narrow.",
            "You know the line better and better, but a new measurement has its own noise. The "
            "prediction band stays about 2σ wide on each side.",
        ),
    ),
)
