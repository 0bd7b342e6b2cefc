"""Checks and predictions for lesson 03: quadratics and Hessians."""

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
    [[2, 1], [1, 2]],
    [[1, 2], [2, 1]],
    [[-1, 0], [0, -1]],
    [[2, 0], [0, 0]],
    [[2, -1, 0], [-1, 2, -1], [0, -1, 2]],
    [[1, 2, 2], [2, 1, 2], [2, 2, 1]],
    [[2, 0, 3], [0, 2, 0], [3, 0, 2]],
]


def measured(A: Matrix, b: Vector, x: Vector) -> Vector:
    return numerical_gradient(lambda x: float(x @ A @ x + b @ x), x)


check = Checks(
    matrix=Value(
        [[2, -3], [-3, 1]],
        {
            "The mixed term is counted twice, as a₁₂ and as a₂₁. Give each half of it.": [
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
            "The mixed term is negative, so a₁₂ is too.": [[2, 3], [3, 1]],
        },
        praise="Squares go on the diagonal, and a mixed term is shared between two places.",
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
            "`*` multiplies entry by entry. A matrix times a vector is written with `@`.": (
                lambda A, b, x: (A + A.T) * x + b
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
            "The diagonal is right. But 2x₁x₂ depends on x₂, so the mixed entries are not 0.": [
                [10, 0],
                [0, 6],
            ],
            "3‖x‖² has no mixed term, so it adds to the diagonal only.": [[10, 8], [8, 6]],
            "That is the Hessian at (2, 1). Here x₁ = 1 and x₂ = 2.": [[8, 4], [4, 6]],
        },
        praise="Hessians add, just as gradients do.",
    ),
    not_a_bowl=Condition(
        [(2, 2)],
        {
            "A Hessian is symmetric: make the two mixed entries equal.": lambda H: (
                H[0, 1] == H[1, 0]
            ),
            "The determinant of this matrix is not positive.": lambda H: leading_minors(H)[1] > 0,
            "That is a bowl. How else can two eigenvalues have a positive product?": lambda H: (
                not is_positive_definite(H)
            ),
        },
        praise="That is a dome. The determinant cannot tell it from a bowl; the corner entry can.",
    ),
    sylvester=Function(
        is_positive_definite,
        [(np.array(H, dtype=float),) for H in HESSIANS],
        {
            "The whole determinant is not enough: a 2 × 2 dome passes it. Test every block.": (
                lambda H: leading_minors(H)[-1] > 0
            ),
            "A positive diagonal is not enough: large mixed entries make a saddle.": (
                lambda H: all(H.diagonal() > 0)
            ),
            "A trough is not a bowl. Use `> 0`, not `>= 0`.": lambda H: all(leading_minors(H) >= 0),
            "You test the corner and the whole matrix, but not the blocks in between.": (
                lambda H: all(leading_minors(H)[[0, -1]] > 0)
            ),
            "The last block, H itself, is left out. `range(1, n)` stops at n − 1.": (
                lambda H: all(leading_minors(H)[:-1] > 0)
            ),
            "You stop at the 2 × 2 block. A larger H has more blocks to test.": (
                lambda H: all(leading_minors(H)[:2] > 0)
            ),
        },
        praise="That test works for any number of unknowns.",
    ),
)

ask = Predictions(
    mixed=predict(
        "A quadratic curves upwards along the x₁ axis, and upwards along the x₂ axis. "
        "Must it be a bowl?",
        wrong(
            "Yes: every direction is a mixture of those two.",
            "Slopes mix that simply, but curvatures do not. Off the axes, the term 2a₁₂x₁x₂ "
            "joins in, and it can outweigh both squares.",
        ),
        right(
            "No: it can still be a saddle.",
            "With a₁₁ = a₂₂ = 1 and a₁₂ = 2, the height at (t, −t) is t² − 4t² + t² = −2t². "
            "It falls along that diagonal.",
        ),
        wrong(
            "Yes, provided that no entry of A is negative.",
            "A positive a₁₂ lowers the ground wherever x₁ and x₂ have opposite signs. Try a₁₂ = 2.",
        ),
    ),
    break_it=predict(
        "The trough f = x₁² has a whole line of lowest points. You add a tiny term, 0.1x₂. "
        "Where is the minimum now?",
        wrong(
            "On the same line, which has shifted a little to one side.",
            "That is what a term in x₁ would do. This one tilts the floor along its length.",
        ),
        wrong(
            "At a single point, as the tie is broken.",
            "For that, the floor would have to curve up again. But b is not in the Hessian, so "
            "the curvature along the floor is still 0.",
        ),
        right(
            "Nowhere: there is none.",
            "The floor is now a gutter that runs downhill for ever. The second entry of the "
            "gradient is 0.1 everywhere, so it is never 0.",
        ),
    ),
)
