"""The line of least absolute errors, with numpy alone."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lessons_lib.fitting.solver.refined_qr import zero_below
from lessons_lib.maths.arrays import Vector

LEVEL = 1e-9  # a rate of change this small, beside the range of x, is rounding


class PivotedLine(NamedTuple):
    """The line of slope a through (x₀, y₀)."""

    a: float
    x0: float
    y0: float

    @property
    def b(self) -> float:
        return self.y0 - self.a * self.x0

    def residuals(self, x: Vector, y: Vector) -> Vector:
        """Exactly 0 for a point on the line."""
        rises, climbs = y - self.y0, self.a * (x - self.x0)
        return zero_below(rises - climbs, 1e-14 * (abs(rises) + abs(climbs)))


def least_absolute_line(x: Vector, y: Vector, start: PivotedLine) -> PivotedLine:
    """A line of least L, found by going down the kinks. Not all the x may be equal.

    Turn the line about a point on it until L is least, which brings it to another point, and
    repeat until no turn helps. From the last frame's line this takes a turn or none. `fit_l1`
    starts afresh, and needs scipy, which a web page would have to fetch.
    """
    line, residuals = start, start.residuals(x, y)
    if len(np.unique(x[residuals == 0])) < 2:
        line = best_through(int(abs(residuals).argmin()), x, y)
        residuals = line.residuals(x, y)
    while True:
        on_line, rates = turning_rates(x, residuals)
        if rates.min() >= -LEVEL * np.ptp(x):
            return line
        turned = best_through(on_line[rates.argmin()], x, y)
        new = turned.residuals(x, y)
        if not abs(new).sum() < abs(residuals).sum():
            return line  # only rounding was left to gain
        line, residuals = turned, new


def best_through(pivot: int, x: Vector, y: Vector) -> PivotedLine:
    """Through one point, L = Σ|xᵢ − x₀| |slopeᵢ − a| + const. The best a is a weighted median."""
    others = x != x[pivot]
    runs = x[others] - x[pivot]
    slopes = (y[others] - y[pivot]) / runs
    order = slopes.argsort()
    weights = abs(runs[order]).cumsum()
    median = order[np.searchsorted(weights, weights[-1] / 2)]
    return PivotedLine(slopes[median], x[pivot], y[pivot])


def turning_rates(x: Vector, residuals: Vector) -> tuple[NDArray[np.intp], Vector]:
    """The indexes of the points on a line, and how fast L changes as it turns about each.

    Turning about x₀ the better way costs Σ|xᵢ − x₀| over the points on the line, and gains
    |Σ sign(εᵢ)(xᵢ − x₀)|.
    """
    x, signs = x - x.mean(), np.sign(residuals)
    on_line = np.flatnonzero(signs == 0)
    on_line = on_line[x[on_line].argsort()]
    hit, before = x[on_line], np.arange(1, len(on_line) + 1)
    cost = (2 * before - len(hit)) * hit + hit.sum() - 2 * hit.cumsum()
    return on_line, cost - abs(signs @ x - signs.sum() * hit)
