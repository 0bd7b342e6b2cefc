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

# A is square, so that a forgotten transpose can be named instead of raising an error.
CASES = [
    (np.array([[1.0, 2], [0, 1]]), np.array([1.0, -2])),
    (np.array([[1.0, 0, 2], [-1, 3, 1], [0.5, 1, -2]]), np.array([0.5, 1, -1.5])),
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
            "That is not the true dh/dx for your numbers. Put z into h, and differentiate.": (
                lambda weights, rates, slope: np.isclose(slope, weights @ rates, rtol=1e-3)
            ),
            "Your dh/dx is right, but the garbled rule gives the same. Make the two weights "
            "differ, and keep the second rate away from 0.": lambda weights, rates, slope: (
                (weights[0] - weights[1]) * rates[1] != 0
            ),
        },
        praise="Each route must use the slope of h along its own zⱼ.",
    ),
    by_hand=Value(
        (18, 10),
        {
            "That is grad g, with three entries. Carry it back with Aᵀ.": (6, 2, 4),
            "That is z = Ax. Next find grad g there, and carry it back with Aᵀ.": (3, 1, 2),
            "That is Aᵀz. The gradient of ‖z‖² is 2z.": (9, 5),
            "That is 2x. The gradient of g must be read at z = Ax, and then carried back.": (2, 2),
        },
        praise="Forward with A, back with Aᵀ.",
    ),
    sines=Function(
        sines_gradient,
        CASES,
        {
            "A carries points forward. To carry a gradient back, use its transpose, `A.T`.": (
                lambda A, x: A @ np.cos(A @ x)
            ),
            "That is grad g alone. Carry it back with Aᵀ.": lambda A, x: np.cos(A @ x),
            "grad g must be read at z = Ax, not at x.": lambda A, x: A.T @ np.cos(x),
            "The outer function must be differentiated: sin becomes cos.": (
                lambda A, x: A.T @ np.sin(A @ x)
            ),
            "`*` multiplies entry by entry. A matrix times a vector is written with `@`.": (
                lambda A, x: A.T * np.cos(A @ x)
            ),
        },
        tolerance=1e-4,
        praise="Your formula agrees with the finite differences.",
    ),
    distance=Function(
        distance_gradient,
        [(A, x, np.arange(len(x)) + 1.0) for A, x in CASES],
        {
            "That is the gradient of the squared distance. Now allow for the square root.": (
                lambda A, x, y: 2 * A.T @ (A @ x - y)
            ),
            "The direction is right, but the square root leaves a factor 1 / ‖Ax − y‖.": (
                lambda A, x, y: A.T @ (A @ x - y)
            ),
            "Divide by the distance itself, not by its square.": (
                lambda A, x, y: distance_gradient(A, x, y) / distance(A, x, y)
            ),
            "The gradient goes back through Aᵀ, not A.": (
                lambda A, x, y: A @ (A @ x - y) / distance(A, x, y)
            ),
        },
        tolerance=1e-4,
        praise="It points the same way as the gradient of the square: only its length differs.",
    ),
)

ask = Predictions(
    routes=predict(
        "A cake takes 2 eggs at 30p each and 3 apples at 40p each. So the number of cakes acts on "
        "your bill by two routes. By how much does one more cake raise the bill?",
        wrong(
            "By (2 + 3) × (30 + 40) = 350p.",
            "That charges every item at both prices. Each rate belongs with the price on its "
            "own route.",
        ),
        right(
            "By 2 × 30 + 3 × 40 = 180p.",
            "You multiplied along each route, then added the routes. That is the whole chain rule.",
        ),
        wrong(
            "By 2 × 30 × 3 × 40 = 7200p.",
            "Rates multiply when one effect feeds the next. The eggs do not feed the apples: "
            "the two routes run side by side.",
        ),
    ),
    column=predict(
        "You shrink the second column of A to zero. What happens to the gradient of f(x) = g(Ax), "
        "in the input plane?",
        right(
            "It is parallel to the x₁ axis.",
            "Now x₂ cannot move z, so f does not depend on x₂, and the second entry of the "
            "gradient is 0. The contours become upright lines.",
        ),
        wrong(
            "It is parallel to the x₂ axis.",
            "The gradient points where f changes fastest. With column 2 gone, x₂ is the very "
            "input that changes nothing.",
        ),
        wrong(
            "It is zero, wherever the probe is.",
            "Only the routes from x₂ are cut. Column 1 still lets x₁ move z, and so change f.",
        ),
    ),
    step=predict(
        "On a computer, you shrink the step t from 1 down to 10⁻¹⁶. What does the error of the "
        "finite difference do?",
        wrong(
            "It keeps falling, since the derivative is the limit.",
            "On paper, yes. But a computer keeps about 16 digits, and two nearly equal heights "
            "share most of theirs. Subtract them, and little but rounding is left.",
        ),
        wrong(
            "It falls, and then stays at about 10⁻¹⁶.",
            "The rounding in each height is about that size. But it is then divided by 2t, "
            "which magnifies it more and more.",
        ),
        right(
            "It falls, and then climbs again.",
            "A long step feels the bend of the curve, and a short one drowns in rounding.",
        ),
    ),
)
