"""Checks and predictions for lesson 09: several factors."""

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
from lessons_lib.maths import bases
from lessons_lib.maths.arrays import Matrix, Vector

PREDICTORS = [
    (np.array([2.0, 5]), np.array([7.0, 3])),
    (np.array([0.0, 1, 0, 1]), np.array([0.0, 0, 1, 1])),
    (np.array([1.5, -2, 4, 0, 3]), np.array([6.0, 2.5, -1, 8, 2])),
]
RESPONSES = [np.array([1.0, 3, 2, 6]), np.array([4.0, -1, 0.5, 9, 7])]
SPECIES = np.column_stack([np.ones(3), np.eye(3)])


def plane_matrix(x: Vector, z: Vector) -> Matrix:
    return bases.factors().matrix(np.column_stack([x, z]))


def standard_errors(X: Matrix, y: Vector) -> Vector:
    return fit(X, y, bases.factors(intercept=False)).std_errors


def degrees_of_freedom(X: Matrix) -> int:
    return len(X) - len(X.T)


def sign(slope: float, x: Vector, y: Vector) -> int:
    """The sign of a slope, or 0 if only rounding keeps it from 0."""
    return int(np.sign(slope)) if abs(slope) * np.ptp(x) > 1e-9 * np.ptp(y) else 0


check = Checks(
    plane_matrix=Function(
        plane_matrix,
        PREDICTORS,
        {
            "There is no column of ones, so the plane must contain the origin.": lambda x, z: (
                plane_matrix(x, z)[:, 1:]
            ),
            "The same plane, but put the ones first, so that β₀ is the constant.": lambda x, z: (
                plane_matrix(x, z)[:, [1, 2, 0]]
            ),
            "x and z have changed places. The order is 1, x, z.": lambda x, z: plane_matrix(z, x),
            "The first column holds zeros. β₀ must be multiplied by 1.": lambda x, z: (
                plane_matrix(x, z) * [0, 1, 1]
            ),
        },
        praise="One more predictor is one more column, and nothing else changes.",
    ),
    two_penguins=Value(
        480,
        {
            "That counts the flippers alone. The bills differ too.": 520,
            "The second bird's bill depth is less, so that term is negative.": 560,
            "That uses −193, the slope for depth alone. With flippers in the fit it is 20.": 906,
            "The constant is the same for both birds, so it cancels in the difference.": -6058,
        },
        praise="Each coefficient is multiplied by the change in its own predictor.",
    ),
    standard_errors=Function(
        standard_errors,
        [(plane_matrix(*xz), y) for xz, y in zip(PREDICTORS[1:], RESPONSES, strict=True)],
        {
            "Those are the variances. Take their square roots.": lambda X, y: (
                standard_errors(X, y) ** 2
            ),
            "The diagonal of (XᵀX)⁻¹ needs a square root too.": lambda X, y: (
                standard_errors(X, y) * np.sqrt(np.diag(np.linalg.inv(X.T @ X)))
            ),
            "You divide R by n. Divide by n minus the number of columns.": lambda X, y: (
                standard_errors(X, y) * np.sqrt(degrees_of_freedom(X) / len(X))
            ),
            "You divide R by n − 1. Subtract one for every column of X.": lambda X, y: (
                standard_errors(X, y) * np.sqrt(degrees_of_freedom(X) / (len(X) - 1))
            ),
            "The noise σ is missing: these depend on X alone.": lambda X, y: np.sqrt(
                np.diag(np.linalg.inv(X.T @ X))
            ),
            "You invert the diagonal of XᵀX. Invert the matrix, then take its diagonal.": (
                lambda X, y: fit(X[:, 1:], y).residual_sd / np.linalg.norm(X, axis=0)
            ),
        },
        praise="These are the numbers after each ± in the explorer.",
    ),
    species_trap=Condition(
        [(4,)],
        {
            "v = 0 works for any X. Find a v whose entries are not all 0.": lambda v: v.any(),
            "Xv is not 0 yet. An Adélie's row is (1, 1, 0, 0): what equation does it give for v? "
            "And the other two species?": lambda v: abs(SPECIES @ v).max() <= 1e-9 * abs(v).max(),
        },
        praise="Any multiple of v can be added to β without changing a single prediction.",
    ),
    shops_rank=Value(
        4,
        {
            "That is the number of columns. Some are linear combinations of others.": 6,
            "You have removed one column. There are two exact relations between them.": 5,
            "Count the column of ones too, and keep one of the two areas.": 3,
            "That is the number of relations. The rank counts the independent columns.": 2,
            "That is the number of rows. The rank cannot exceed the number of columns.": 100,
        },
        praise="Six columns of rank 4: two must be removed before β is unique.",
    ),
    sign_flip=Condition(
        [("n",), ("n",), ("n",)],
        {
            "Use at least four points.": lambda x, z, y: len(x) >= 4,
            "The line of y on x alone needs a negative slope.": lambda x, z, y: (
                sign(fit(x, y).a, x, y) < 0
            ),
            "Seen from above, your points (x, z) lie on one line, so no single plane is best. "
            "Change one z.": lambda x, z, y: (
                np.linalg.matrix_rank(np.column_stack([x - x.mean(), z - z.mean()])) == 2
            ),
            "The line is right, but the plane's β₁ is not positive yet.": lambda x, z, y: (
                sign(fit({"x": x, "z": z}, y).beta[1], x, y) > 0
            ),
        },
        praise="At any fixed z your plane rises with x, and yet the line falls.",
    ),
)

ask = Predictions(
    flip=predict(
        "Fit mass on bill depth alone, and the slope is −193 g per mm: deeper bill, lighter bird. "
        "Now add flipper length as a second predictor. What happens to the coefficient of depth?",
        wrong(
            "It stays at −193, since the bills and the masses are the same as before.",
            "The data are the same, but the question is not. It now compares only birds with "
            "equal flippers.",
        ),
        right(
            "It could become anything, even positive.",
            "It becomes +20. The birds with deep bills tend to have short flippers, and such "
            "birds are lighter. The line on depth alone could not separate the two.",
        ),
        wrong(
            "It shrinks towards 0 but stays negative, as the two predictors share it.",
            "That often happens, but nothing guarantees it. Here the coefficient passes 0 and "
            "comes out at +20.",
        ),
    ),
    break_it=predict(
        "Four points have z = x exactly. You move the fifth until it very nearly does too. "
        "What happens to the fit?",
        right(
            "R stays small, but β₁ and β₂ become very large.",
            "They grow with opposite signs, and their sum stays the same. To reach the fifth "
            "point, the plane turns about the line of the other four, like a door.",
        ),
        wrong(
            "R becomes very large, because no plane fits any more.",
            "The problem is the opposite: very different planes fit almost equally well.",
        ),
        wrong(
            "β₁ and β₂ become equal, since the predictors are nearly equal.",
            "Where z = x, only the sum β₁ + β₂ matters. The fifth point alone decides how that "
            "sum is divided, however near to the line z = x it is.",
        ),
    ),
)
