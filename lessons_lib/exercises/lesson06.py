"""Checks and predictions for lesson 06: the matrix form."""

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
from lessons_lib.maths.formulas import design_matrix, normal_equation

XS = [np.array([1.0, 3]), np.array([1.0, 2, 3]), np.array([-2.0, 0, 1, 5])]
PROBLEMS = [
    (design_matrix(XS[1]), np.array([2.0, 4, 3])),
    (design_matrix(XS[2]), np.array([9.0, 4, 5, -1])),
    (np.vander(XS[2], 3, increasing=True), np.array([1.0, 0, 2, 7])),
]


def hat_matrix(X: Matrix) -> Matrix:
    return X @ np.linalg.solve(X.T @ X, X.T)


def differ(left: Vector | float, right: Vector) -> bool:
    return not np.allclose(left, right, rtol=1e-9, atol=0)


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
            "2XᵀXβ, which hides the slip. Try another β.": lambda X, beta: differ(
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
    normal_equation=Function(
        normal_equation,
        PROBLEMS,
        {
            "That is Xᵀy. It still needs (XᵀX)⁻¹ in front.": lambda X, y: X.T @ y,
            "You multiply by XᵀX, where its inverse belongs.": lambda X, y: X.T @ X @ X.T @ y,
            "`1 / A` and `A ** -1` invert each entry, not the matrix. Use `np.linalg.solve`.": (
                lambda X, y: (1 / (X.T @ X)) @ X.T @ y
            ),
            "That is Xβ, the fitted heights. Return β itself.": lambda X, y: hat_matrix(X) @ y,
        },
        praise="One of the tests had three columns, and your function did not mind.",
    ),
    singular=Condition(
        [("n",), (2,)],
        {
            "Use at least three points.": lambda x, v: len(x) >= 3,
            "v = 0 gives 0 with any matrix, so it proves nothing.": lambda x, v: v.any(),
            "These x give independent columns. When is x a multiple of the ones?": lambda x, v: (
                np.ptp(x) == 0
            ),
            "The x will do, but Xv is not 0 yet. Each of its rows is v[0] + v[1] x.": lambda x, v: (
                not differ(v[0], -v[1] * x)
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
            "That turns y into the errors. Take it from I.": lambda X: (
                np.eye(len(X)) - hat_matrix(X)
            ),
        },
        praise="Statisticians call P the hat matrix, because they write Xβ as y with a hat on.",
    ),
)

ask = Predictions(
    cancel=predict(
        "A friend simplifies: (XᵀX)⁻¹Xᵀ = X⁻¹(Xᵀ)⁻¹Xᵀ = X⁻¹, so β = X⁻¹y. "
        "Is that right for our three points?",
        wrong(
            "Yes, by the rule (AB)⁻¹ = B⁻¹A⁻¹.",
            "That rule needs A and B each to have an inverse. Only square matrices can.",
        ),
        right(
            "No: there is no X⁻¹.",
            "X is 3 × 2, and only square matrices have inverses. If X⁻¹ existed, Xβ would equal y "
            "and the line would hit all three points.",
        ),
        wrong(
            "No: the factors are in the wrong order.",
            "Your friend reversed the order correctly. The trouble is that the factors do not "
            "exist.",
        ),
    ),
    corner=predict(
        "Your line's errors add up to 0. Must it be the best line?",
        wrong(
            "Yes: the errors above and below it balance.",
            "Every line through the mean point balances, however it is tilted.",
        ),
        wrong(
            "No: for the best line the errors add up to R.",
            "It is their squares that add up to R. The best line's errors do add up to 0.",
        ),
        right(
            "No: that is one of two conditions.",
            "Σεᵢ = 0 makes ε orthogonal to the column of ones. It must be orthogonal to x as well.",
        ),
    ),
    break_it=predict(
        "You slide the points sideways until all three have the same x. What happens to the plane?",
        right(
            "It collapses to a line.",
            "The column x becomes a multiple of the ones, so every mix lies along one line. "
            "There is still a nearest spot, but many β reach it.",
        ),
        wrong(
            "It tilts until it holds y.",
            "That happens when the points lie on a line y = ax + b. No such line is vertical.",
        ),
        wrong(
            "Nothing: two columns always make a plane.",
            "Only if they are independent. Two arrows along one line cannot reach anything off it.",
        ),
    ),
)
