"""Checks and predictions for lesson 12: when formulas fail."""

from typing import Any

import numpy as np

from lessons_lib.exercises import (
    Checks,
    Condition,
    Function,
    Mistake,
    Predictions,
    Value,
    attempt,
    predict,
    right,
    wrong,
)
from lessons_lib.maths.arrays import Vector
from lessons_lib.maths.bases import polynomial
from lessons_lib.maths.formulas import moments
from lessons_lib.maths.least_squares import by_qr

SAMPLES = [
    (polynomial(1).matrix([1, 2, 3]), np.array([2.0, 4, 3])),
    (polynomial(2).matrix([-1, 0, 2, 3, 5]), np.array([4.0, 1, 0, 2.5, 9])),
]
# κ is about 10⁷, so QR keeps nine digits of β or more, and anything that forms XᵀX about two.
NARROW, NARROW_BETA = np.array([[1, 1], [1.3e-7, 0], [0, 0.9e-7]]), np.array([0.7, -1.9])


class Solver(Function):
    """A least-squares solver, which must also keep its digits where the normal equation cannot."""

    def examine(self, answer: tuple[Any, ...], reveal: bool) -> None:
        super().examine(answer, reveal)
        beta = attempt(answer[0], NARROW, NARROW @ NARROW_BETA, shape=(2,))
        if not np.allclose(beta, NARROW_BETA, rtol=1e-6, atol=0):
            raise Mistake(
                "Right on easy data, but with nearly parallel columns it keeps fewer than six "
                "digits. Does it still form XᵀX? Use the Q and U of `np.linalg.qr`."
            )


def digits(found: float, exact: float) -> float:
    return float(-np.log10(abs(found / exact - 1)))


def spread(x: Vector) -> float:
    _, s2, mu_x, _ = moments(x, x)
    return s2 - mu_x**2


def uncentre(gamma: Vector, c: float) -> Vector:
    g0, g1, g2 = gamma
    return np.array([g0 - g1 * c + g2 * c**2, g1 - 2 * g2 * c, g2])


check = Checks(
    correct_digits=Function(
        digits,
        [(2.002, 2.0), (499.0, 500.0), (-0.03001, -0.03)],
        {
            "That uses the absolute error. Divide it by the exact value.": lambda found, exact: (
                -np.log10(abs(found - exact))
            ),
            "np.log is the natural logarithm. Digits are counted by np.log10.": (
                lambda found, exact: digits(found, exact) * np.log(10)
            ),
            "That is the relative error itself. Now take −log₁₀ of it.": lambda found, exact: abs(
                found / exact - 1
            ),
            "Divide by the exact value, not by the one that was found.": lambda found, exact: (
                digits(exact, found)
            ),
        },
    ),
    negative_spread=Condition(
        [("n",)],
        {
            "Use at least two different x.": lambda x: np.ptp(x) > 0,
            "For these x the computer gets exactly 0. That is wrong, but not negative. "
            "Change the offset a little, or the small numbers.": lambda x: spread(x) != 0,
            "For these x the result is still positive. Add small numbers to a large offset, "
            "and try several.": lambda x: spread(x) < 0,
        },
        praise="A mean of squares has become negative. The result is only rounding error.",
    ),
    kappa_by_hand=Value(
        (9, 3),
        {
            "κ(XᵀX) is right. κ(X) is its square root, not the same number.": (9, 9),
            "κ(XᵀX) is right. κ(X) is its square root, not its square.": (9, 81),
            "Those are the eigenvalues of XᵀX. κ(XᵀX) is their ratio, and κ(X) its root.": (9, 1),
            "The ratio of the eigenvalues of XᵀX is κ(XᵀX) already. Do not square it.": (81, 9),
            "The diagonal entries of XᵀX are not its eigenvalues. Solve det(XᵀX − λI) = 0.": (1, 1),
            "Divide the largest eigenvalue by the smallest. κ is at least 1.": (1 / 9, 1 / 3),
        },
        praise="X stretches every vector by a factor between 1 and 3.",
    ),
    gram_schmidt=Value(
        [[2, 10], [0, 6]],
        {
            "5 is the mean of x. The top right entry is q₀ᵀx.": [[2, 5], [0, 6]],
            "Scale the ones to length 1 before you take the dot product.": [[2, 20], [0, 6]],
            "That is numpy's U, with the signs of a row changed. It is a QR factorisation too, but "
            "Gram–Schmidt puts lengths on the diagonal, and they are positive.": (
                [[-2, -10], [0, 6]]
            ),
            "36 is the squared length of w. Take its root.": [[2, 10], [0, 36]],
            "The last entry is the length of x. Subtract the projection first.": (
                [[2, 10], [0, 136**0.5]]
            ),
            "That is XᵀX, which QR avoids. Start with the length of the column of ones.": (
                [[4, 20], [20, 136]]
            ),
        },
        praise="As a check, UᵀU equals XᵀX.",
    ),
    budget=Value(
        (6, 11),
        {
            "Those are the digits lost. Subtract each from 16.": (10, 5),
            "QR is right, but XᵀX has the condition number κ², not κ.": (11, 11),
            "The normal equation is right, but QR never forms XᵀX, so κ is not squared.": (6, 6),
        },
        praise="Squaring κ doubles the number of digits lost.",
    ),
    qr_solver=Solver(
        by_qr,
        SAMPLES,
        {
            "That is Qᵀy, the right-hand side. Now solve Uβ = Qᵀy.": lambda X, y: (
                np.linalg.qr(X).Q.T @ y
            ),
            "You multiply by U. Solve Uβ = Qᵀy, with np.linalg.solve.": lambda X, y: (
                np.linalg.qr(X).R @ np.linalg.qr(X).Q.T @ y
            ),
            "That is QQᵀy, the fitted values. The question asks for β.": lambda X, y: (
                X @ by_qr(X, y)
            ),
            "The right-hand side is Qᵀy, not Xᵀy.": lambda X, y: np.linalg.solve(
                np.linalg.qr(X).R, X.T @ y
            ),
        },
        praise="It keeps its digits on nearly parallel columns, too.",
    ),
    uncentre=Function(
        uncentre,
        [(np.array([1.0, 2, 3]), 10.0), (np.array([-4.0, 0.5, 2]), -3.0)],
        {
            "That expands x + c. The centred variable is x − c.": lambda gamma, c: uncentre(
                gamma, -c
            ),
            "The square has a middle term, −2cx, which belongs in β₁.": lambda gamma, c: (
                uncentre(gamma, c) + [0, 2 * gamma[2] * c, 0]
            ),
            "The middle term of (x − c)² is −2cx: the 2 is missing.": lambda gamma, c: (
                uncentre(gamma, c) + [0, gamma[2] * c, 0]
            ),
            "The order is reversed. Put the constant first.": lambda gamma, c: uncentre(gamma, c)[
                ::-1
            ],
        },
        praise="Notice that β₂ = γ₂: the highest power's coefficient does not depend on c.",
    ),
)

ask = Predictions(
    cancel=predict(
        "The slope's denominator is s² − μx², the mean of the squares minus the square of the "
        "mean. For x = 10⁹ + (0, 1, 2) it is exactly 2/3. What does the computer get?",
        wrong(
            "0.666…, with the sixteenth digit perhaps wrong.",
            "Both s² and μx² are right to 16 digits. But they are near 10¹⁸, and they first differ "
            "in the nineteenth.",
        ),
        right(
            "Exactly 0.",
            "Near 10¹⁸, float64 numbers are 128 apart. So s² and μx² are rounded to the same one.",
        ),
        wrong(
            "An error message: the squares are too large.",
            "A float64 goes up to about 10³⁰⁸. The problem is too few digits, and no message "
            "tells you about that.",
        ),
    ),
    lost=predict(
        "X has the columns (1, 10⁻⁹, 0) and (1, 0, 10⁻⁹). They are independent, and a float64 "
        "stores each entry with 16 correct digits. Does the computed XᵀX have an inverse?",
        wrong(
            "Yes, because the columns of X are independent.",
            "That is true on paper. But work out a diagonal entry of XᵀX, and count the digits "
            "that are needed to store it.",
        ),
        wrong(
            "No, because 10⁻¹⁸ is too small for a float64.",
            "A float64 can hold numbers as small as 10⁻³⁰⁸. The 10⁻¹⁸ is lost only when it is "
            "added to 1.",
        ),
        right(
            "No, because its four entries are rounded to the same number.",
            "κ(X) is about 10⁹, so κ(XᵀX) is about 10¹⁸. That would cost 18 digits, and there "
            "are only 16.",
        ),
    ),
    degree=predict(
        "At an offset of 1000, similar to a date in years, the inverse keeps about 11 digits of "
        "a line's slope. How many does it keep of a cubic's coefficient of x³?",
        right(
            "Almost none.",
            "Each degree multiplies κ by several hundred, and the normal equation squares κ. "
            "Even QR has lost about half of its digits.",
        ),
        wrong(
            "About 11 again, as the offset is the same.",
            "The columns x² and x³ are very nearly linear combinations of the earlier ones. So "
            "κ grows with each degree.",
        ),
        wrong(
            "About 9: one fewer for each new column.",
            "Each new column costs five or six digits here. Watch κ, and square it.",
        ),
    ),
)
