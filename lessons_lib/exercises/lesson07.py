"""Checks and predictions for lesson 07: polynomials."""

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
from lessons_lib.fitting import Fit, fit
from lessons_lib.maths.arrays import Matrix, Vector
from lessons_lib.maths.bases import polynomial
from lessons_lib.maths.formulas import rms

X, Y = np.array([-2.0, -1, 0, 1, 3]), np.array([5.0, 1, 2, 0, 7])
NEW = (np.array([-1.5, 0.5, 2]), np.array([4.0, -1, 3.5]))


def powers(x: Vector, p: int) -> Matrix:
    return polynomial(p).matrix(x)


def best(x: Vector, y: Vector, p: int) -> Fit:
    return fit(x, y, polynomial(p))


def prediction_errors(x: Vector, y: Vector, x_new: Vector, y_new: Vector, p: int) -> Vector:
    return np.asarray(y_new - best(x, y, p).predict(x_new))


def held_out_error(x: Vector, y: Vector, x_new: Vector, y_new: Vector, p: int) -> float:
    return rms(prediction_errors(x, y, x_new, y_new, p))


check = Checks(
    linear=Value(
        (1, 0, 1, 0),
        {
            "Linear does not mean straight. Look at how the β appear, not at how x does.": (
                0,
                0,
                0,
                0,
            ),
            "A is linear too: x⁷ is just a number once x is known.": (0, 0, 1, 0),
            "Every answer is reversed. `True` means that each β multiplies a column.": (0, 1, 0, 1),
            "C is linear too: log x and 1/x are just numbers once x is known.": (1, 0, 0, 0),
            "In B, β₁ is inside the exponential, so no column of X can hold that term.": (
                (1, 1, 1, 0)
            ),
            "In D, β₁ is inside the fraction's denominator: it multiplies no column.": (1, 0, 1, 1),
            "In B and D, β₁ is inside a function. It must only multiply a column.": (1, 1, 1, 1),
        },
        praise="What counts is that each β multiplies a column made from x alone.",
    ),
    design=Function(
        powers,
        [(np.array([2.0, 3]), 1), (np.array([1.0, 2, 3, 5]), 2), (X, 3), (X, 0)],
        {
            "The highest power is missing. `range(p)` stops at p − 1.": lambda x, p: powers(x, p)[
                :, :-1
            ],
            "The column of ones is missing. Start with x⁰.": lambda x, p: powers(x, p)[:, 1:],
            "That is always the cubic. The number of columns must follow p.": lambda x, p: powers(
                x, 3
            ),
            "The powers run downwards. β₀ comes first, so start with x⁰.": lambda x, p: powers(
                x, p
            )[:, ::-1],
            "The powers start at x¹. The first column is x⁰, all ones.": lambda x, p: (
                powers(x, p) * x[:, None]
            ),
            "You multiply x by k. A power is `x**k`.": lambda x, p: np.outer(x, range(p + 1)),
        },
        praise="With this matrix, the normal equation fits any polynomial.",
    ),
    parabola_by_hand=Value(
        (2, -1, 3),
        {
            "That is Xᵀy, the right-hand side. Now solve XᵀXβ = Xᵀy.": (24, 22, 58),
            "That is the best line. A parabola has a third column, x².": (5, 2, 0),
            "You divide by the diagonal of XᵀX. The other entries are not 0, so eliminate.": (
                (6, 22 / 6, 58 / 18)
            ),
            "The order is reversed. β₀, the constant, comes first.": (3, -1, 2),
            "The top left entry of XᵀX is n. Here there are four points, not five.": (
                np.linalg.solve([[5, 2, 6], [2, 6, 8], [6, 8, 18]], [24, 22, 58])
            ),
        },
        praise="The residuals (−1, 3, −3, 1) are orthogonal to all three columns.",
    ),
    singular=Condition(
        [("n",)],
        {
            "Use at least four points.": lambda x: len(x) >= 4,
            "With all x equal, even a line fails. Find x for which only the parabola does.": (
                lambda x: np.ptp(x) > 0
            ),
            "You have three different x or more, so XᵀX is positive definite.": lambda x: (
                len(set(x)) == 2
            ),
        },
        praise="Two different x cannot determine three coefficients, even with many points.",
    ),
    held_out=Function(
        held_out_error,
        [(X, Y, *NEW, 1), (X, Y, *NEW, 2)],
        {
            "That is the training error. Measure the error on x_new and y_new.": (
                lambda x, y, x_new, y_new, p: rms(best(x, y, p).residuals)
            ),
            "You fitted the test set. Fit x and y, and only predict at x_new.": (
                lambda x, y, x_new, y_new, p: rms(best(x_new, y_new, p).residuals)
            ),
            "That is the mean square. Take its root.": lambda x, y, x_new, y_new, p: (
                held_out_error(x, y, x_new, y_new, p) ** 2
            ),
            "You add the squares. Take their mean.": lambda x, y, x_new, y_new, p: np.linalg.norm(
                prediction_errors(x, y, x_new, y_new, p)
            ),
            "That is the sum of the squares. Take their mean, and then its root.": (
                lambda x, y, x_new, y_new, p: (prediction_errors(x, y, x_new, y_new, p) ** 2).sum()
            ),
            "You divide by the size of the training set. Use the size of the test set.": (
                lambda x, y, x_new, y_new, p: np.sqrt(
                    (prediction_errors(x, y, x_new, y_new, p) ** 2).sum() / len(x)
                )
            ),
            "Divide by the number of points before you take the root, not after.": (
                lambda x, y, x_new, y_new, p: (
                    np.linalg.norm(prediction_errors(x, y, x_new, y_new, p)) / len(x_new)
                )
            ),
            "Square each difference before you take the mean, or their signs cancel.": (
                lambda x, y, x_new, y_new, p: abs(prediction_errors(x, y, x_new, y_new, p).mean())
            ),
            "You always fit a line. Give `fit` the basis `bases.polynomial(p)`.": (
                lambda x, y, x_new, y_new, p: held_out_error(x, y, x_new, y_new, 1)
            ),
            "That is the mean absolute error. Square first.": lambda x, y, x_new, y_new, p: abs(
                prediction_errors(x, y, x_new, y_new, p)
            ).mean(),
        },
        praise="You can now measure how well a curve predicts new points.",
    ),
    high_r_squared=Condition(
        [("n",), ("n",)],
        {
            "Use at least six different x.": lambda x, y: len(set(x)) >= 6,
            "The line's R² is not above 0.99 yet. Multiplying y will not change it. Add a steep "
            "line to y, and keep the curve in it.": lambda x, y: fit(x, y).r_squared > 0.99,
            "These points lie on a line, so the line is the right model. Add a small curve.": (
                lambda x, y: fit(x, y).r_squared < 1 - 1e-14
            ),
            "The parabola's R is not yet less than a hundredth of the line's. Put the points on a "
            "parabola.": lambda x, y: best(x, y, 2).rss < fit(x, y).rss / 100,
        },
        praise="A steep trend makes R² high, whatever pattern the residuals have.",
    ),
)

ask = Predictions(
    linear=predict(
        "To find the best parabola, you set the gradient of R to zero. What equations do you get?",
        wrong(
            "Quadratic ones, because of the x².",
            "The x are known numbers, so their squares are known numbers too. The unknowns are the "
            "coefficients, and the parabola squares none of them.",
        ),
        right(
            "Linear ones, as for a line.",
            "The curve bends in x, but depends linearly on its coefficients. So R is again "
            "a quadratic function of β, and its gradient is linear.",
        ),
        wrong(
            "Ones that only a search can solve.",
            "That happens when a coefficient is inside a function, as in sin(βx). Here each one "
            "only multiplies a known number.",
        ),
    ),
    break_it=predict(
        "You have four points, but only three different x among them. "
        "What is the highest degree with a single best curve?",
        wrong(
            "3, as there are four points and a cubic has four coefficients.",
            "Two points at the same x tell us about only one height of the curve. Three heights "
            "cannot determine four coefficients.",
        ),
        wrong(
            "None: a repeated x makes every fit fail.",
            "A repeated x does no harm. The curve passes between the two points.",
        ),
        right("2.", "Three different x determine three coefficients. Only different x count."),
    ),
    over=predict(
        "As the degree goes from 0 to 9, what does the RMSE on a test set of 30 points do?",
        right(
            "It falls, then rises.",
            "The first few powers fit the shape, which is the same for the new points. The later "
            "powers fit the noise of the ten training points, which is not.",
        ),
        wrong(
            "It keeps falling, as the training error does.",
            "The fit minimises the training error only. It knows nothing about the test set.",
        ),
        wrong(
            "It falls and then stays constant, as powers that are not needed get coefficient 0.",
            "Least squares uses every power that lowers R, even if it only fits the noise.",
        ),
    ),
)
