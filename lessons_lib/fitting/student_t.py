"""Student's t distribution, with numpy alone: the lessons' web pages have no scipy.

With ν degrees of freedom and t = √ν sinh s, the density of s is proportional to cosh(s)^−ν. That
is smooth and falls quickly, so Gauss–Legendre quadrature finds its tail to about 14 digits.
"""

import math
from functools import cache, lru_cache

import numpy as np

from lessons_lib.maths.arrays import Vector

NEGLIGIBLE = 40  # the integral stops where the density has fallen by e⁴⁰


@lru_cache(maxsize=256)
def critical_value(level: float, freedom: int) -> float:
    """The t for which P(|T| ≤ t) = level."""
    target = math.log1p(-level) + math.log(tail(0, freedom))
    s = 0.0
    for _ in range(50):  # Newton's method on the tail's logarithm, which is concave: it converges
        area = tail(s, freedom)
        step = (math.log(area) + float(log_density(s, freedom)) - target) * area
        s += step
        if abs(step) <= 1e-10 * s:
            break
    return math.sqrt(freedom) * math.sinh(s)


def log_density(s: Vector | float, freedom: int) -> Vector:
    return np.asarray(-freedom / 2 * np.log1p(np.sinh(s) ** 2))


def tail(s: float, freedom: int) -> float:
    """The integral of the density from s to infinity, over the density at s."""
    half = (math.acosh(math.cosh(s) * math.exp(NEGLIGIBLE / freedom)) - s) / 2
    nodes, weights = quadrature()
    heights = np.exp(log_density(s + half * (nodes + 1), freedom) - log_density(s, freedom))
    return half * float(weights @ heights)


@cache
def quadrature() -> tuple[Vector, Vector]:
    return np.polynomial.legendre.leggauss(60)
