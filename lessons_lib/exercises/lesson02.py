"""Checks and predictions for lesson 02: the chain rule."""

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
from lessons_lib.maths.arrays import Matrix, Vector
from lessons_lib.maths.calculus import numerical_gradient

# A is square at first, so that a forgotten transpose gives a result that can be recognised.
CASES = [
    (np.array([[1.0, 2], [0, 1]]), np.array([1.0, -2])),
    (np.array([[1.0, 0, 2], [-1, 3, 1], [0.5, 1, -2]]), np.array([0.5, 1, -1.5])),
    (np.array([[1.0, 1], [2, -0.5], [0, 1.5]]), np.array([-0.5, 1])),
]


def sines_gradient(A: Matrix, x: Vector) -> Vector:
    return numerical_gradient(lambda x: np.sin(A @ x).sum(), x)


def distance(A: Matrix, x: Vector, y: Vector) -> float:
    return float(np.linalg.norm(A @ x - y))


def distance_gradient(A: Matrix, x: Vector, y: Vector) -> Vector:
    return numerical_gradient(lambda x: distance(A, x, y), x)


check = Checks(
    blocks=Value(
        (1, -3, 2),
        {
            "That is a itself. The gradient of ‖x‖² is 2x, not x.": (2, -6, 4),
            "Check the signs: the gradient is a − 2x, which is zero at x = +a/2.": (-1, 3, -2),
        },
        praise="Three partial derivatives in one line: a − 2x = 0.",
    ),
    routes=Condition(
        [(2,), (2,), ()],
        {
            "That is the printed sum. For the true dh/dx, put z into h, and differentiate.": (
                lambda weights, rates, slope: (
                    np.isclose(slope, weights @ rates, rtol=1e-3)
                    or not np.isclose(slope, weights[0] * rates.sum())
                )
            ),
            "That is not the true dh/dx for your numbers. Put z into h, and differentiate.": (
                lambda weights, rates, slope: np.isclose(slope, weights @ rates, rtol=1e-3)
            ),
            "Your dh/dx is right, but the printed rule gives the same. Choose two different "
            "weights, and a second rate that is not 0.": lambda weights, rates, slope: (
                (weights[0] - weights[1]) * rates[1] != 0
            ),
        },
        praise="Each path must use the derivative of h with respect to its own zⱼ.",
    ),
    by_hand=Value(
        (18, 10),
        {
            "That is grad g, with three entries. Multiply it by Aᵀ.": (6, 2, 4),
            "That is z = Ax. Next find grad g there, and multiply it by Aᵀ.": (3, 1, 2),
            "That is Aᵀz. The gradient of ‖z‖² is 2z.": (9, 5),
            "That is 2x. Evaluate the gradient of g at z = Ax, and then multiply it by Aᵀ.": (2, 2),
            "That is Aᵀ times (2, 2, 2). The gradient of g is 2z, where z = Ax.": (8, 4),
        },
        praise="First z = Ax, then grad g at z, then multiply by Aᵀ.",
    ),
    jacobian=Value(
        [[3, 2], [1, 6], [5, 0]],
        {
            "That is Jᵀ. J has a row for each output z, and a column for each input x.": [
                [3, 1, 5],
                [2, 6, 0],
            ],
            "The derivatives of x₁x₂ are (x₂, x₁): the fixed variable is the one that stays.": [
                [2, 3],
                [1, 6],
                [5, 0],
            ],
            "That is J at (3, 2). Here x₁ = 2 and x₂ = 3.": [[2, 3], [1, 4], [5, 0]],
            "That is z itself. J holds the two partial derivatives of each entry.": (6, 11, 10),
        },
        praise="Each row of J is the gradient of one output, written as a row.",
    ),
    sines=Function(
        sines_gradient,
        CASES,
        {
            "You multiply grad g by A. The rule needs the transpose, `A.T`.": (
                lambda A, x: A @ np.cos(A @ x)
            ),
            "That is grad g alone. Multiply it by Aᵀ.": lambda A, x: np.cos(A @ x),
            "The cosine acts on z = Ax, so x belongs inside it: `np.cos(A @ x)`.": (
                lambda A, x: A.T @ np.cos(A) @ x
            ),
            "grad g must be evaluated at z = Ax, not at x.": lambda A, x: A.T @ np.cos(x),
            "The outer function must be differentiated: sin becomes cos.": (
                lambda A, x: A.T @ np.sin(A @ x)
            ),
        },
        tolerance=1e-4,
        praise="Your formula agrees with the finite differences.",
    ),
    distance=Function(
        distance_gradient,
        [(A, x, np.arange(len(A)) + 1.0) for A, x in CASES],
        {
            "That is the gradient of the squared distance. Now include the square root.": (
                lambda A, x, y: 2 * A.T @ (A @ x - y)
            ),
            "The direction is right, but the square root leaves a factor 1 / ‖Ax − y‖.": (
                lambda A, x, y: A.T @ (A @ x - y)
            ),
            "Divide by the distance itself, not by its square.": (
                lambda A, x, y: distance_gradient(A, x, y) / distance(A, x, y)
            ),
            "`abs` acts on each entry. The length of a vector is `np.linalg.norm`.": (
                lambda A, x, y: A.T @ (A @ x - y) / abs(A @ x - y)
            ),
            "A length is not the sum of the absolute values. Use `np.linalg.norm`.": (
                lambda A, x, y: A.T @ (A @ x - y) / abs(A @ x - y).sum()
            ),
            "Multiply by the transpose Aᵀ, not by A.": (
                lambda A, x, y: A @ (A @ x - y) / distance(A, x, y)
            ),
        },
        tolerance=1e-4,
        praise="It points the same way as the gradient of the square: only its length differs.",
    ),
)

ask = Predictions(
    routes=predict(
        "A cake needs 2 eggs at 30 cents each, and 3 apples at 40 cents each. So the number of "
        "cakes affects your bill along two paths. How much does one more cake add to the bill?",
        wrong(
            "(2 + 3) × (30 + 40) = 350 cents.",
            "That pays both prices for every item. Each amount must be multiplied only by the "
            "price on its own path.",
        ),
        right(
            "2 × 30 + 3 × 40 = 180 cents.",
            "You multiplied along each path, and then added the paths. That is the chain rule.",
        ),
        wrong(
            "2 × 30 × 3 × 40 = 7200 cents.",
            "We multiply rates when one effect causes the next. But the eggs do not affect the "
            "apples: the two paths are separate.",
        ),
    ),
    column=predict(
        "You make the second column of A zero. What happens to the gradient of f(x) = g(Ax), in "
        "the input plane?",
        right(
            "It is parallel to the x₁ axis.",
            "Now x₂ cannot move z, so f does not depend on x₂, and the second entry of the "
            "gradient is 0. The contours become vertical lines.",
        ),
        wrong(
            "It is parallel to the x₂ axis.",
            "The gradient points where f changes fastest. If column 2 is zero, x₂ is the input "
            "that changes nothing.",
        ),
        wrong(
            "It is zero at every point.",
            "Only the paths from x₂ are removed. Through column 1, x₁ still moves z, and so "
            "changes f.",
        ),
    ),
    step=predict(
        "You add a million to the function, and measure the slope of eˣ + 10⁶ at x = 1. The true "
        "slope is still e. Which step is best now?",
        wrong(
            "The same step, since a constant does not change the slope.",
            "On paper the constant cancels. But the computer rounds each height first, and the "
            "million uses six of its 16 digits.",
        ),
        wrong(
            "A shorter step, to make up for the larger heights.",
            "Larger heights have larger rounding errors. These are divided by 2t, so a shorter "
            "step makes them worse.",
        ),
        right(
            "A longer step.",
            "The curve bends as before, but the rounding errors are far larger. So the left side "
            "of the V rises, and its lowest point moves right, to about t = 0.0003.",
        ),
    ),
)
