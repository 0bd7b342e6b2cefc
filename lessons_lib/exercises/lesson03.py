"""Checks and predictions for lesson 03: quadratics and Hessians."""

from collections.abc import Sequence
from typing import Any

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
from lessons_lib.maths.quadratics import is_positive_definite, leading_minors

QUADRATICS = [
    (np.array([[1.0, 2], [0, 3]]), np.array([1.0, -2]), np.array([2.0, 1])),
    (np.array([[2.0, 0, 1], [-1, 1, 4], [3, 0, -2]]), np.arange(3.0), np.array([1, -1.5, 0.5])),
]
HESSIANS = [
    [[3]],
    [[2, 1], [1, 2]],
    [[1, 2], [2, 1]],
    [[-1, 0], [0, -1]],
    [[2, 0], [0, 0]],
    [[2, -1, 0], [-1, 2, -1], [0, -1, 2]],
    [[1, 2, 2], [2, 1, 2], [2, 2, 1]],
    [[2, 0, 3], [0, 2, 0], [3, 0, 2]],
    [[-1, 0, 0], [0, -1, 0], [0, 0, 1]],
]
TROUGH = np.array([[1.0, 3], [3, 9]])


class Eigenpair(Condition):
    """The eigenvalues have no order, so they may be given as a set."""

    def read(self, given: Sequence[Any]) -> list[Vector]:
        values, vector = given
        return super().read([list(values) if isinstance(values, set) else values, vector])


def is_eigenvector(v: Vector, eigenvalue: float) -> bool:
    # The slack allows for a unit vector that is rounded to two decimals.
    return bool(np.linalg.norm(TROUGH @ v - eigenvalue * v) <= 0.1 * np.linalg.norm(v))


def are_near(values: Vector, pair: tuple[float, float]) -> bool:
    return np.allclose(np.sort(values), pair, atol=1e-3)


def measured(A: Matrix, b: Vector, x: Vector) -> Vector:
    return numerical_gradient(lambda x: float(x @ A @ x + b @ x), x)


check = Checks(
    matrix=Value(
        [[2, -3], [-3, 1]],
        {
            "The cross term is counted twice, as a₁₂ and as a₂₁. Each gets half of it.": [
                [2, -6],
                [-6, 1],
            ],
            "That gives the right f, but is not symmetric. Share the −6 between a₁₂ and a₂₁.": [
                [2, -6],
                [0, 1],
            ],
            "That gives the right f, but is not symmetric. Share the −6 between a₂₁ and a₁₂.": [
                [2, 0],
                [-6, 1],
            ],
            "The cross term is negative, so a₁₂ is too.": [[2, 3], [3, 1]],
            "That is 2A. The coefficients of the squares go on the diagonal as they are.": [
                [4, -6],
                [-6, 2],
            ],
        },
        praise="Squares go on the diagonal, and a cross term is shared between two places.",
    ),
    not_symmetric=Condition(
        [(2, 2), (2,)],
        {
            "This A is symmetric, so 2Ax is right for it.": lambda A, x: A[0, 1] != A[1, 0],
            "At x = 0 both formulas give 0. Try another x.": lambda A, x: x.any(),
        },
        praise="For your A and x, the true gradient Ax + Aᵀx is not 2Ax.",
    ),
    any_gradient=Function(
        measured,
        QUADRATICS,
        {
            "2Ax + b is right only if A is symmetric. The proof gave Ax + Aᵀx.": (
                lambda A, b, x: 2 * A @ x + b
            ),
            "That counts Aᵀx twice. One of the two terms is Ax.": lambda A, b, x: 2 * A.T @ x + b,
            "Brackets are missing: `@` is done before `+`, so only Aᵀ multiplies x.": (
                lambda A, b, x: A + A.T @ x + b
            ),
            "The gradient of bᵀx is missing.": lambda A, b, x: (A + A.T) @ x,
            "xᵀAx holds x twice, so it gives two terms. You have only Ax.": (
                lambda A, b, x: A @ x + b
            ),
            "The gradient of bᵀx is the vector b, with no x left in it.": (
                lambda A, b, x: (A + A.T) @ x + b @ x
            ),
        },
        tolerance=1e-4,
        praise="It agrees with finite differences, even where A is not symmetric.",
    ),
    hessian=Value(
        [[10, 2], [2, 6]],
        {
            "That is the Hessian of x₁²x₂ alone. Add that of 3‖x‖².": [[4, 2], [2, 0]],
            "For 3‖x‖², A has 3s on its diagonal, and the Hessian is 2A.": [[7, 2], [2, 3]],
            "The diagonal is right. But 2x₁x₂ depends on x₂, so h₁₂ and h₂₁ are not 0.": [
                [10, 0],
                [0, 6],
            ],
            "3‖x‖² has no cross term, so it adds to the diagonal only.": [[10, 8], [8, 6]],
            "That is the Hessian at (2, 1). Here x₁ = 1 and x₂ = 2.": [[8, 4], [4, 6]],
        },
        praise="The Hessian of a sum is the sum of the Hessians.",
    ),
    not_a_bowl=Condition(
        [(2, 2)],
        {
            "A Hessian is symmetric: make h₁₂ and h₂₁ equal.": lambda H: H[0, 1] == H[1, 0],
            "The determinant of this matrix is not positive.": lambda H: leading_minors(H)[1] > 0,
            "That is positive definite. How else can h₁₁h₂₂ be positive?": lambda H: (
                not is_positive_definite(H)
            ),
        },
        praise="That is negative definite. Only the sign of h₁₁ separates it from a bowl.",
    ),
    sylvester=Function(
        is_positive_definite,
        [(np.array(H, dtype=float),) for H in HESSIANS],
        {
            "The whole determinant is not enough: a 2 × 2 dome passes it. Test every block.": (
                lambda H: leading_minors(H)[-1] > 0
            ),
            "A positive diagonal is not enough: large entries off it can make a saddle.": (
                lambda H: all(H.diagonal() > 0)
            ),
            "A determinant of 0 is not enough. Use `> 0`, not `>= 0`.": lambda H: all(
                leading_minors(H) >= 0
            ),
            "You test h₁₁ and the whole matrix, but not the blocks in between.": (
                lambda H: all(leading_minors(H)[[0, -1]] > 0)
            ),
            "The last block, H itself, is not tested. `range(1, n)` stops at n − 1.": (
                lambda H: all(leading_minors(H)[:-1] > 0)
            ),
            "One positive minor is not enough. Return True only when all have been tested.": (
                lambda H: any(leading_minors(H) > 0)
            ),
            "You stop at the 2 × 2 block. A larger H has more blocks to test.": (
                lambda H: all(leading_minors(H)[:2] > 0)
            ),
        },
        praise="That test works for any number of unknowns.",
    ),
    eigen=Eigenpair(
        [(2,), (2,)],
        {
            "Those are the diagonal entries. Solve det(H − λI) = 0.": (
                lambda values, v: not are_near(values, (1, 9))
            ),
            "The eigenvalues must have the sum 1 + 9. Check the signs in (1 − λ)(9 − λ) − 3 · 3.": (
                lambda values, v: np.isclose(values.sum(), 10, atol=1e-3)
            ),
            "The sum of your eigenvalues is right. Their product must be det H = 1 · 9 − 3 · 3.": (
                lambda values, v: are_near(values, (0, 10))
            ),
            "The eigenvalues are right. But the zero vector is never an eigenvector.": (
                lambda values, v: v.any()
            ),
            "The eigenvalues are right. That eigenvector belongs to the smaller one.": (
                lambda values, v: not is_eigenvector(v, 0)
            ),
            "The eigenvalues are right. The entries of v are swapped: −9v₁ + 3v₂ must be 0.": (
                lambda values, v: not is_eigenvector(v[::-1], 10)
            ),
            "The eigenvalues are right, but Hv is not 10v. Solve (H − 10I)v = 0.": (
                lambda values, v: is_eigenvector(v, 10)
            ),
        },
        praise="One eigenvalue is 0, so H is positive semidefinite: its shape is a trough.",
    ),
)

ask = Predictions(
    mixed=predict(
        "A quadratic curves upwards along the x₁ axis, and upwards along the x₂ axis. Must it be "
        "a bowl?",
        wrong(
            "Yes: every direction is a combination of those two.",
            "That is true for slopes, but not for second derivatives. Between the axes, the "
            "cross term 2a₁₂x₁x₂ counts too, and it can be larger than both squares.",
        ),
        right(
            "No: it can still be a saddle.",
            "With a₁₁ = a₂₂ = 1 and a₁₂ = 2, the height at (t, −t) is t² − 4t² + t² = −2t². The "
            "surface falls along that diagonal.",
        ),
        wrong(
            "Yes, if no entry of A is negative.",
            "A positive a₁₂ lowers the surface where x₁ and x₂ have opposite signs. Try a₁₂ = 2.",
        ),
    ),
    break_it=predict(
        "The trough f = x₁² has a whole line of lowest points. You add a small term, 0.1x₂. "
        "Where is the minimum now?",
        wrong(
            "On the same line, moved a little to one side.",
            "A term in x₁ would do that. A term in x₂ makes the bottom of the trough slope.",
        ),
        wrong(
            "At a single point.",
            "For that, f would have to curve upwards along x₂. But a linear term does not change "
            "the Hessian, so the curvature along x₂ is still 0.",
        ),
        right(
            "Nowhere: there is no minimum.",
            "The bottom of the trough now slopes, so f falls without limit. The second entry of "
            "the gradient is 0.1 everywhere, and never 0.",
        ),
    ),
)
