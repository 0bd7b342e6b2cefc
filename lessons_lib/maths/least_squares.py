"""How `fit` finds the β that minimises ‖y − Xβ‖², and keeps its digits.

1. Centre and scale x, without rounding. The columns of X span the same curves as before, but are
   far from parallel, so the condition number κ is small.
2. Factorise X = QU, with Q's columns orthonormal and U upper triangular. Solve Uβ = Qᵀy for a
   first β. This loses about log₁₀ κ of the 16 digits, and up to twice that if residuals are large.
3. R has the gradient −2Xᵀ(y − Xβ) and the Hessian 2UᵀU, so one Newton step would land on the
   minimum but for rounding. Near the minimum the gradient is a small difference of large numbers,
   so it alone is computed with 32 digits. Most fits need one step.
4. Convert β back to the original x, in exact whole numbers.

Step 3 is called iterative refinement. The code is in lessons_lib/fitting/solver/. This module has
the plain numpy methods that lesson 12 compares with it, and the means to count their digits.
"""

import math
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from lessons_lib.maths.arrays import Matrix, Vector


def by_elimination(X: Matrix, y: Vector) -> Vector:
    """Solve XᵀXβ = Xᵀy, with no inverse."""
    return np.asarray(np.linalg.solve(X.T @ X, X.T @ y), dtype=float)


def by_qr(X: Matrix, y: Vector) -> Vector:
    """Factorise X = QU, and solve Uβ = Qᵀy."""
    Q, U = np.linalg.qr(X)
    return np.asarray(np.linalg.solve(U, Q.T @ y), dtype=float)


def exact_top_coefficient(x: Vector, y: Vector, degree: int) -> Fraction:
    """The coefficient of the highest power in the best polynomial, worked with no rounding.

    It is qᵀy / qᵀxᵈ, where q is orthogonal to all lower powers. Gram–Schmidt finds each such q
    from x times the last, and needs to subtract only the last two. q's length does not matter,
    so its entries can stay whole numbers.
    """
    (xs, x_unit), (ys, y_unit) = whole_numbers(x), whole_numbers(y)
    found = [xs**0]
    for _ in range(degree):
        q = xs * found[-1]
        for earlier in found[-2:]:
            share = Fraction(earlier @ q, earlier @ earlier)
            q = q * share.denominator - earlier * share.numerator
        found.append(q // math.gcd(*q))
    return Fraction(found[-1] @ ys, found[-1] @ xs**degree) * y_unit / x_unit**degree


def whole_numbers(values: Vector) -> tuple[NDArray[np.object_], Fraction]:
    """Floats as whole multiples of one unit, and that unit."""
    exact = [Fraction(value) for value in values.tolist()]
    unit = Fraction(1, max(value.denominator for value in exact))
    return np.array([int(value / unit) for value in exact], dtype=object), unit


def correct_digits(found: float, exact: Fraction) -> float:
    """−log₁₀ of the relative error, from 0 to 16."""
    error = abs(Fraction(found) / exact - 1) if math.isfinite(found) else 1
    return abs(math.log10(min(max(error, 1e-16), 1)))


def condition_number(X: Matrix) -> float:
    """κ: the most that X stretches a vector over the least, once its columns have length 1."""
    return float(np.linalg.cond(X / np.linalg.norm(X, axis=0)))
