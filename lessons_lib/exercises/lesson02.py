"""Checks for lesson 02: the chain rule."""

import numpy as np

from lessons_lib.exercises import Checks, Condition, Function, Value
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
