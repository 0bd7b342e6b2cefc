"""The numbers of a fit: its coefficients, how well it does, and how sure it is."""

import math
from functools import cached_property
from typing import Any

import numpy as np

from lessons_lib.fitting.inputs import Observations
from lessons_lib.fitting.solver.fitted_curve import Curve
from lessons_lib.maths.arrays import Vector
from lessons_lib.maths.bases import Basis
from lessons_lib.maths.errors import FitError


class Estimate:
    """A fitted curve, its coefficients `beta` and how well it does. Its arrays are read-only."""

    def __init__(self, data: Observations, basis: Basis, curve: Curve, absolute: bool) -> None:
        self.data, self.basis, self.curve, self.absolute = data, basis, curve, absolute
        self.x, self.y, self.n, self.dropped = data.x, data.y, len(data.y), data.dropped
        self.names = basis.names(data.x_names)
        self.beta, self.residuals = curve.beta, curve.residuals
        for array in (self.x, self.y, self.beta, self.residuals):
            array.flags.writeable = False

    @property
    def a(self) -> float:
        """The slope of the line y = ax + b."""
        return self._line()[0]

    @property
    def b(self) -> float:
        """The intercept of the line y = ax + b."""
        return self._line()[1]

    def _line(self) -> tuple[float, float]:
        terms = dict(zip(self.names, self.beta.tolist(), strict=True))
        slope, intercept = terms.pop(self.data.x_names[0], 0.0), terms.pop("1", 0.0)
        if terms:
            raise NotALine(f"Only a line has a and b. Use .beta, for {', '.join(self.names)}.")
        return slope, intercept

    @property
    def fitted(self) -> Vector:
        """The height of the fit at each point."""
        return self.curve(self.x)

    @cached_property
    def rss(self) -> float:
        """The sheet's R: the sum of squared residuals."""
        with np.errstate(over="ignore"):
            return float(np.square(self.residuals).sum())

    @cached_property
    def absolute_error(self) -> float:
        """The sheet's L: the sum of absolute residuals."""
        return float(abs(self.residuals).sum())

    @cached_property
    def has_constant(self) -> bool:
        """Whether a column of X is constant. If none is, R² is uncentred."""
        return "1" in self.names or bool((np.ptp(self.basis.matrix(self.x), axis=0) == 0).any())

    @cached_property
    def r_squared(self) -> float:
        """1 − R / Σ(y − μy)², or 1 − R / Σy² with no constant. NaN if y has no spread."""
        y = np.ldexp(self.y, -self.curve.power)
        if self.has_constant:
            y -= y[0]  # first, so that the mean is not rounded at the size of a large offset
            y -= y.mean()
        if not y.any():
            return math.nan
        share = 1 - (length(np.ldexp(self.residuals, -self.curve.power)) / length(y)) ** 2
        return 0.0 if abs(share) < 1e-15 else share

    @cached_property
    def residual_sd(self) -> float:
        """√(R / (n − p)), which estimates the noise in y. NaN if no freedom is left."""
        freedom = self.n - len(self.beta)
        return length(self.residuals) / math.sqrt(freedom) if freedom else math.nan

    @property
    def std_errors(self) -> Vector:
        """The standard error of each coefficient. NaN if no freedom is left, and for `fit_l1`."""
        return self.curve.sensitivity(math.nan if self.absolute else self.residual_sd)

    def predict(self, x: object) -> Any:
        """The fit at new x: a float for one point, else an array. NaN where it has no value."""
        points, single = self.data.read_x(x)
        if np.isinf(points).any():
            raise FitError("x is infinite, so there is nothing to predict. Use a finite x.")
        heights = self.curve(points)
        return float(heights[0]) if single else heights


class NotALine(FitError, AttributeError):
    """Also an AttributeError, so that `hasattr` and tab completion work on any fit."""


def length(v: Vector) -> float:
    """‖v‖, even where the squares would overflow."""
    largest = float(abs(v).max())
    return largest and largest * math.sqrt(np.square(v / largest).sum())
