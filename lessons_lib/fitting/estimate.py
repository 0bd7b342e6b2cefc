"""The numbers of a fit: its coefficients, how well it does, and how sure it is."""

import math
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np

from lessons_lib.fitting.inputs import Observations, aligned, read_weights
from lessons_lib.fitting.solver.fitted_curve import Curve
from lessons_lib.fitting.student_t import critical_value
from lessons_lib.maths.arrays import Matrix, Vector
from lessons_lib.maths.bases import Basis
from lessons_lib.maths.errors import FitError


class Estimate:
    """A fitted curve, its coefficients `beta` and how well it does. Its arrays are read-only."""

    def __init__(self, data: Observations, basis: Basis, curve: Curve, ridge: float) -> None:
        self.data, self.basis, self.curve = data, basis, curve
        self.absolute, self.weights, self.ridge = curve.loss.absolute, data.weights, ridge
        self.x, self.y, self.n, self.dropped = data.x, data.y, len(data.y), data.dropped
        self.names, self.used = basis.names(data.x_names), data.used
        self.beta, self.residuals = curve.beta, curve.residuals
        self.freedom = len(curve.residuals) - len(self.beta)
        if len(curve.residuals) < self.n:  # the solver never saw the points of weight 0
            self.residuals = self.y - curve(self.x)
            self.residuals[self.used] = curve.residuals
        for array in (self.x, self.y, self.beta, self.residuals, self.weights):
            if array is not None:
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
            raise NotDefined(f"Only a line has a and b. Use .beta, for {', '.join(self.names)}.")
        return slope, intercept

    @property
    def fitted(self) -> Vector:
        """The height of the fit at each point."""
        return self.curve(self.x)

    @cached_property
    def rss(self) -> float:
        """The sheet's R: the sum of squared residuals, each times its weight if it has one."""
        weights = 1.0 if self.weights is None else self.weights[self.used]
        with np.errstate(over="ignore"):
            return float((weights * self.curve.residuals * self.curve.residuals).sum())

    @cached_property
    def absolute_error(self) -> float:
        """The sheet's L: the sum of absolute residuals."""
        return float(abs(self.residuals[self.used]).sum())

    @cached_property
    def has_constant(self) -> bool:
        """Whether a column of X is constant. If none is, R² is uncentred."""
        return constant_column(self.basis, self.data) is not None

    @cached_property
    def r_squared(self) -> float:
        """1 − R / Σ(y − μy)², or 1 − R / Σy² with no constant. NaN if y has no spread."""
        y, weights = np.ldexp(self.y[self.used], -self.curve.power), self.curve.loss.weights
        if self.has_constant:
            y -= y[0]  # first, so that the mean is not rounded at the size of a large offset
            y -= np.average(y, weights=weights)
        if not y.any():
            return math.nan
        residuals = np.ldexp(self.curve.residuals, -self.curve.power)
        share = 1 - (length(residuals, weights) / length(y, weights)) ** 2
        return 0.0 if abs(share) < 1e-15 else share

    @cached_property
    def residual_sd(self) -> float:
        """√(R / (n − p)), which estimates the noise at weight 1. NaN if no freedom is left."""
        return math.ldexp(self._noise(), self.curve.loss.power)

    def _noise(self) -> float:
        """`residual_sd` for the weights as the solver has scaled them."""
        if self.ridge:
            raise NotDefined(
                "Ridge shrinks the coefficients on purpose, so the formulas for standard errors, "
                "confidence intervals and bands do not hold. Fit without ridge to get them."
            )
        size = length(self.curve.residuals, self.curve.loss.weights)
        return size / math.sqrt(self.freedom) if self.freedom else math.nan

    @property
    def std_errors(self) -> Vector:
        """The standard error of each coefficient. NaN if no freedom is left, and for `fit_l1`."""
        return self.curve.sensitivity(math.nan if self.absolute else self._noise())

    @property
    def leverage(self) -> Vector:
        """The hat matrix's diagonal: how far each fitted value moves when its own y moves by 1."""
        self._require_squares("leverage")
        weights, diagonal = self.curve.loss.weights, np.zeros(self.n)
        roots = 1.0 if weights is None else np.sqrt(weights)
        diagonal[self.used] = (roots * self.curve.height_sensitivity(self.x[self.used])) ** 2
        return np.minimum(diagonal, 1)

    def predict(self, x: object) -> Any:
        """The fit at new x: a float for one point, else an array. NaN where it has no value."""
        points, single = self.data.read_x(x)
        heights = self.curve(points)
        return float(heights[0]) if single else heights

    def confidence(self, level: float = 0.95) -> Matrix:
        """A row (low, high) for each coefficient: its confidence interval, by Student's t."""
        return interval(self.beta, self._critical_value(level) * self.std_errors)

    def band(
        self, x: object, level: float = 0.95, new_point: bool = False, *, weights: object = None
    ) -> Matrix:
        """A row (low, high) for each x: of the true curve, or of a new observation there.

        After a weighted fit, new observations need `weights`: one number, or one for each x.
        """
        points, single = self.data.read_x(x)
        new_weights: Vector | float = 1.0 if new_point else np.inf
        if weights is not None:
            if not new_point:
                raise FitError("weights are those of new observations: add new_point=True.")
            new_weights = read_new_weights(aligned(weights, x, "x and weights"), len(points))
        elif new_point and self.weights is not None and (self.weights[self.used] != 1).any():
            raise FitError(
                "The fit is weighted, so the noise of a new observation depends on its weight. "
                "Add weights=, on the same scale as in the fit: one number, or one for each x."
            )
        limits = interval(self.curve(points), self.margin(points, level, new_weights))
        return limits[0] if single else limits

    def margin(self, points: Matrix, level: float, weights: Vector | float = np.inf) -> Vector:
        """Half of `band`'s width, at the x that `curve` takes. Infinite weight means no noise."""
        t, noise = self._critical_value(level), self._noise()
        own = self.residual_sd / np.sqrt(weights)
        return t * np.hypot(noise * self.curve.height_sensitivity(points), own)

    def _critical_value(self, level: float) -> float:
        self._require_squares("confidence intervals or bands")
        if not (isinstance(level, Real) and 0 < level < 1):
            raise FitError(f"level must lie between 0 and 1, as 0.95 does, not be {level!r:.60}.")
        return critical_value(float(level), self.freedom) if self.freedom > 0 else math.nan

    def _require_squares(self, what: str) -> None:
        if self.absolute:
            raise NotDefined(f"fit_l1 has no {what}: the formulas are for squares. Use fit.")


class NotDefined(FitError, AttributeError):
    """Also an AttributeError, so that `hasattr` and tab completion work on any fit."""


def constant_column(basis: Basis, data: Observations) -> int | None:
    """Which column of X is the constant: 1 itself, or else the first that does not vary."""
    if "1" in (names := basis.names(data.x_names)):
        return names.index("1")
    X = basis.matrix(data.x[data.used])
    return next((k for k, column in enumerate(X.T) if column.min() == column.max() != 0), None)


def read_new_weights(weights: Any, n: int) -> Vector:
    values = read_weights([weights] * n if isinstance(weights, Real) else weights, n).values
    if not (values > 0).all():
        raise FitError("A new observation needs a weight above 0.")
    return values


def interval(centres: Vector, margins: Vector) -> Matrix:
    return np.column_stack([centres - margins, centres + margins])


def length(v: Vector, weights: Vector | None) -> float:
    """√(Σ wᵢvᵢ²), even where the squares would overflow."""
    if weights is not None:
        v = np.sqrt(weights) * v
    largest = float(abs(v).max())
    return largest and largest * math.sqrt(np.square(v / largest).sum())
