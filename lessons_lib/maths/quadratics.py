"""f(x) = xᵀAx + bᵀx + c: its derivatives and its shape."""

from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib.maths.arrays import Matrix, Vector

Shape = Literal["bowl", "dome", "saddle", "trough", "ridge", "plane"]

# A number this much smaller than its fellows is what rounding has left of a zero.
ROUNDING = 1e-14


class Quadratic:
    """f(x) = xᵀAx + bᵀx + c, in any dimension. A need not be symmetric."""

    def __init__(self, A: ArrayLike, b: ArrayLike = 0, c: float = 0) -> None:
        self.A: Matrix = np.array(A, dtype=float)
        self.b: Vector = np.full(len(self.A), b, dtype=float)
        self.c = c

    @classmethod
    def of_squared_error(cls, X: Matrix, y: Vector) -> Self:
        """R(β) = βᵀXᵀXβ − 2(Xᵀy)ᵀβ + yᵀy."""
        return cls(X.T @ X, -2 * X.T @ y, float(y @ y))

    def value(self, x: Vector) -> Vector:
        """f at a point, or at many points whose coordinates run along the last axis."""
        return np.asarray(np.sum((x @ self.A + self.b) * x, axis=-1) + self.c)[()]

    def gradient(self, x: Vector) -> Vector:
        """(A + Aᵀ)x + b, which is 2Ax + b when A is symmetric."""
        return self.hessian() @ x + self.b

    def hessian(self) -> Matrix:
        """A + Aᵀ, which is 2A when A is symmetric."""
        return self.A + self.A.T

    def curvatures(self) -> tuple[Vector, Matrix]:
        """The Hessian's eigenvalues, smallest first, and its eigenvectors as columns."""
        values, vectors = np.linalg.eigh(self.hessian())
        return np.where(abs(values) > ROUNDING * abs(values).max(), values, 0.0), vectors

    def classify(self) -> Shape:
        """The shape of the graph, read from the signs of the curvatures."""
        values, _ = self.curvatures()
        up, down, flat = any(values > 0), any(values < 0), any(values == 0)
        if up and down:
            return "saddle"
        if up:
            return "trough" if flat else "bowl"
        if down:
            return "ridge" if flat else "dome"
        return "plane"


def leading_minors(H: Matrix) -> Vector:
    """The determinants of the top-left 1×1, 2×2, … blocks of H."""
    blocks = [H[:k, :k] for k in range(1, len(H) + 1)]
    minors = np.array([np.linalg.det(block) for block in blocks])
    sizes = np.array([np.prod(abs(block.diagonal())) for block in blocks])
    return np.where(abs(minors) > ROUNDING * sizes, minors, 0.0)


def is_positive_definite(H: Matrix) -> bool:
    """Sylvester's criterion for a symmetric H: every leading minor is positive."""
    return all(leading_minors(H) > 0)
