"""Checks and predictions for lesson 06: the matrix form."""

import numpy as np

from lessons_lib.exercises import (
    Checks,
    Condition,
    Function,
    Parts,
    Predictions,
    Value,
    predict,
    right,
    wrong,
)
from lessons_lib.exercises.engine.slips import solves
from lessons_lib.maths.arrays import Matrix, Vector
from lessons_lib.maths.formulas import design_matrix, normal_equation

XS = [np.array([1.0, 3]), np.array([1.0, 2, 3]), np.array([-2.0, 0, 1, 5])]
PROBLEMS = [
    (design_matrix(XS[1]), np.array([2.0, 4, 3])),
    (design_matrix(XS[2]), np.array([9.0, 4, 5, -1])),
    (np.vander(XS[2], 3, increasing=True), np.array([1.0, 0, 2, 7])),
]

# Exercises of earlier editions of the lesson, whose notebooks students still have.
RETIRED = ("misprint", "by_hand")


def hat_matrix(X: Matrix) -> Matrix:
    return X @ np.linalg.solve(X.T @ X, X.T)


def differ(left: Vector | float, right: Vector) -> bool:
    return not np.allclose(left, right, rtol=1e-9, atol=0)


def passes_mean_point(beta: Vector) -> bool:
    """Whether y = b + ax passes through (3, 5), the mean point of `two_solutions`."""
    return solves(beta, [1, 3], 5)


check = Checks(
    design=Function(
        design_matrix,
        [(x,) for x in XS],
        {
            "There is no column of ones, so nothing multiplies b.": lambda x: x[:, None],
            "That is x itself. X is a matrix: a column of ones, then x.": lambda x: x,
            "The columns are swapped. β = (b, a), so the ones come first.": lambda x: design_matrix(
                x
            )[:, ::-1],
            "That is Xᵀ. X has a row for each point: use `np.column_stack`.": lambda x: (
                design_matrix(x).T
            ),
        },
        praise="Row i of Xβ is now b + a xᵢ.",
    ),
    misprint=Condition(
        [("n", 2), (2,)],
        {
            "A number is never a vector, but here ‖Xβ‖² happens to equal both entries of "
            "2XᵀXβ, which hides the mistake. Try another β.": lambda X, beta: differ(
                (X @ beta) @ (X @ beta), 2 * X.T @ X @ beta
            )
        },
        praise="‖Xβ‖² is one number. It is its gradient that equals the vector 2XᵀXβ.",
    ),
    by_hand=Value(
        (1, 2),
        {
            "That is (a, b). In β the intercept comes first.": (2, 1),
            "That is Xᵀy. Now multiply it by the inverse of XᵀX.": (16, 34),
            "You have not divided by the determinant, 20.": (20, 40),
            "In the inverse, the two entries off the diagonal change sign.": (21.4, 11.6),
            "In the inverse, the two entries on the diagonal change places.": (-7, 19),
        },
        praise="It is the line y = 2x + 1, which lesson 5's averages gave too.",
    ),
    four_points=Value(
        (7, -2),
        {
            "That is (a, b). In β the intercept comes first.": (-2, 7),
            "That is Xᵀy, the right side. Now solve XᵀXβ = Xᵀy.": (12, 4),
            "You have not divided by the determinant, 40.": (280, -80),
            "In the inverse, the two entries off the diagonal change sign.": (8.6, 2.8),
            "In the inverse, the two entries on the diagonal change places.": (0.4, 0.2),
            "That line joins the first point to the last. The middle two count too.": (8, -2.5),
        },
        praise="The best line is y = 7 − 2x.",
    ),
    two_solutions=Condition(
        [(2,), (2,)],
        {
            "Those look like (a, b). In β the intercept comes first.": lambda one, another: (
                passes_mean_point(one)
                or not (passes_mean_point(one[::-1]) and passes_mean_point(another[::-1]))
            ),
            "The first β is not a solution. The first row of the equation is nb + aΣx = Σy.": (
                lambda one, another: passes_mean_point(one)
            ),
            "The first β is right, but the second is not a solution.": lambda one, another: (
                passes_mean_point(another)
            ),
            "That is the same solution twice. Choose another slope.": lambda one, another: (
                not np.allclose(one, another, atol=5e-3)
            ),
        },
        praise="Every line through the mean point (3, 5) is a best line.",
    ),
    both_sides=Parts(
        {
            "left_side": Value(
                11,
                {
                    "That is Xβ. The left side is its squared length.": (1, -1, -3),
                    "That is ‖β‖². Multiply β by X first.": 5,
                },
            ),
            "right_side": Value(
                (-6, -14),
                {
                    "That is 2Xβ. Multiply it by Xᵀ.": (2, -2, -6),
                    "That is XᵀXβ. Multiply it by 2.": (-3, -7),
                },
            ),
        },
        praise="‖Xβ‖² is a number. It is its gradient that equals the vector 2XᵀXβ.",
    ),
    normal_equation=Function(
        normal_equation,
        PROBLEMS,
        {
            "That is Xᵀy. It still needs (XᵀX)⁻¹ in front.": lambda X, y: X.T @ y,
            "You multiply by XᵀX, where its inverse belongs.": lambda X, y: X.T @ X @ X.T @ y,
            "`1 / A` and `A ** -1` invert each entry, not the matrix. Use `np.linalg.solve`.": (
                lambda X, y: (1 / (X.T @ X)) @ X.T @ y
            ),
            "That is Xβ, the fitted values. Return β itself.": lambda X, y: hat_matrix(X) @ y,
        },
        praise="One of the tests had three columns, and your function worked there too.",
    ),
    singular=Condition(
        [("n",), (2,)],
        {
            "Use at least three points.": lambda x, v: len(x) >= 3,
            "v = 0 gives 0 with any matrix, so it proves nothing.": lambda x, v: v.any(),
            "These x give independent columns. When is x a multiple of the ones?": lambda x, v: (
                np.ptp(x) == 0
            ),
            "Your x is right, but the entries of v are swapped. The first multiplies the ones.": (
                lambda x, v: solves(v, [1, x[0]], 0) or not solves(v, [x[0], 1], 0)
            ),
            "Your x is right, but Xv is not 0 yet. Each of its rows is v[0] + v[1] x.": (
                lambda x, v: solves(v, [1, x[0]], 0)
            ),
        },
        praise="Xv = 0, so β and β + v fit equally well, and XᵀX has no inverse.",
    ),
    hat=Function(
        hat_matrix,
        [(X,) for X, _ in PROBLEMS],
        {
            "That turns y into β. One more factor turns β into Xβ.": np.linalg.pinv,
            "That is the identity. X is not square, so nothing cancels.": lambda X: np.eye(len(X)),
            "XXᵀ projects only if XᵀX = I. Put (XᵀX)⁻¹ in the middle.": lambda X: X @ X.T,
            "That turns y into the residuals. Subtract it from I.": lambda X: (
                np.eye(len(X)) - hat_matrix(X)
            ),
        },
        praise="P turns y into ŷ, which explains the name. Lesson 15 uses it.",
    ),
)

ask = Predictions(
    cancel=predict(
        "A friend simplifies: (XᵀX)⁻¹Xᵀ = X⁻¹(Xᵀ)⁻¹Xᵀ = X⁻¹, so β = X⁻¹y. Is that right for the "
        "points (1, 2), (2, 4), (3, 3)?",
        wrong(
            "Yes, by the rule (AB)⁻¹ = B⁻¹A⁻¹.",
            "That rule needs both A and B to be invertible. Only a square matrix can be "
            "invertible.",
        ),
        right(
            "No: there is no X⁻¹.",
            "X is 3 × 2, and only square matrices have inverses. If X⁻¹ existed, Xβ would equal "
            "y, and the line would pass through all three points.",
        ),
        wrong(
            "No: the factors are in the wrong order.",
            "Your friend reversed the order correctly. The problem is that the factors do not "
            "exist.",
        ),
    ),
    corner=predict(
        "The residuals of the best line have the sum 0, but so do those of many bad lines. Which "
        "other sum is always 0 for the best line?",
        wrong(
            "Σ yᵢεᵢ, so that ε is orthogonal to y.",
            "The right angle in view 2 is between ε and the plane, and y is not in the plane. For "
            "the best line, this sum equals R.",
        ),
        wrong(
            "Σ εᵢ², so that ε is orthogonal to itself.",
            "That sum is R. It is as small as possible, but it is 0 only if the line passes "
            "through every point.",
        ),
        right(
            "Σ xᵢεᵢ, so that ε is orthogonal to x.",
            "Σεᵢ = 0 says that ε is orthogonal to the column of ones. It must also be orthogonal "
            "to the other column, x.",
        ),
    ),
    break_it=predict(
        "You move the points sideways until all three have the same x. What happens to the "
        "column space?",
        right(
            "It becomes a line.",
            "The column x becomes a multiple of the column of ones. So all their linear "
            "combinations lie on one line, and many β give the same fitted values.",
        ),
        wrong(
            "It turns until it contains y.",
            "That happens when the points lie on a line y = ax + b. No such line is vertical.",
        ),
        wrong(
            "Nothing: two columns always span a plane.",
            "Not if one is a multiple of the other. Linear combinations of two vectors on one "
            "line stay on that line.",
        ),
    ),
)
