"""The sheet's formulas, typed as they are printed. Lesson 12 shows where they lose digits."""

from typing import NamedTuple

import numpy as np

from lessons_lib.maths.arrays import Matrix, Vector


class Moments(NamedTuple):
    """The sheet's four averages. ρ and s² are raw moments, not a correlation and a variance."""

    rho: float
    s2: float
    mu_x: float
    mu_y: float


def errors(x: Vector, y: Vector, a: float, b: float) -> Vector:
    """εᵢ = yᵢ − a xᵢ − b."""
    return y - a * x - b


def squared_error(x: Vector, y: Vector, a: float, b: float) -> float:
    """R(a, b) = Σ εᵢ²."""
    return (errors(x, y, a, b) ** 2).sum()


def absolute_error(x: Vector, y: Vector, a: float, b: float) -> float:
    """L(a, b) = Σ |εᵢ|."""
    return abs(errors(x, y, a, b)).sum()


def gradient(x: Vector, y: Vector, a: float, b: float) -> Vector:
    """grad R(a, b) = (−2 Σ εᵢxᵢ, −2 Σ εᵢ)."""
    e = errors(x, y, a, b)
    return np.array([-2 * (e * x).sum(), -2 * e.sum()])


def hessian(x: Vector) -> Matrix:
    """The Hessian of R in the order (a, b). It depends on neither y nor the line."""
    return 2 * np.array([[(x**2).sum(), x.sum()], [x.sum(), len(x)]])


def moments(x: Vector, y: Vector) -> Moments:
    """ρ = Σxᵢyᵢ / n, s² = Σxᵢ² / n, μx = Σxᵢ / n, μy = Σyᵢ / n."""
    return Moments(rho=(x * y).mean(), s2=(x**2).mean(), mu_x=x.mean(), mu_y=y.mean())


def slope_from_moments(x: Vector, y: Vector) -> float:
    """a = (ρ − μx μy) / (s² − μx²)."""
    rho, s2, mu_x, mu_y = moments(x, y)
    return (rho - mu_x * mu_y) / (s2 - mu_x**2)


def slope_from_sums(x: Vector, y: Vector) -> float:
    """a = (Σxᵢyᵢ / n − Σxᵢ Σyᵢ / n²) / (Σxᵢ² / n − (Σxᵢ / n)²)."""
    n = len(x)
    return ((x * y).sum() / n - x.sum() * y.sum() / n**2) / ((x**2).sum() / n - (x.sum() / n) ** 2)


def slope(x: Vector, y: Vector) -> float:
    """a = Σ(xᵢ − μx)(yᵢ − μy) / Σ(xᵢ − μx)²."""
    dx, dy = x - x.mean(), y - y.mean()
    return (dx * dy).sum() / (dx**2).sum()


def intercept(x: Vector, y: Vector) -> float:
    """b = μy − a μx."""
    return y.mean() - slope(x, y) * x.mean()


def design_matrix(x: Vector) -> Matrix:
    """X: a column of ones, then x, so that β = (b, a)."""
    return np.column_stack([np.ones_like(x), x])


def matrix_squared_error(X: Matrix, y: Vector, beta: Vector) -> float:
    """R(β) = εᵀε, where ε = y − Xβ."""
    return ((y - X @ beta) ** 2).sum()


def matrix_gradient(X: Matrix, y: Vector, beta: Vector) -> Vector:
    """grad R(β) = 2Xᵀ(Xβ − y)."""
    return 2 * X.T @ (X @ beta - y)


def normal_equation(X: Matrix, y: Vector) -> Vector:
    """β = (XᵀX)⁻¹Xᵀy."""
    return np.linalg.inv(X.T @ X) @ X.T @ y


def r_squared(y: Vector, residuals: Vector) -> float:
    """R² = 1 − Σεᵢ² / Σ(yᵢ − μy)²: the share of y's spread that the fit accounts for."""
    return 1 - (residuals**2).sum() / ((y - y.mean()) ** 2).sum()


def rms(residuals: Vector) -> float:
    """√(Σεᵢ² / n), the root mean square: the size of a typical error, in the units of y."""
    return np.sqrt((residuals**2).mean())
