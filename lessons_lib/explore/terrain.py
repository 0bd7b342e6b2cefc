"""A student's function of two variables, surveyed over a map."""

from collections.abc import Callable, Sequence
from math import nan
from typing import Any

import numpy as np

from lessons_lib.exercises import Mistake, attempt
from lessons_lib.explore.probe import MISSING
from lessons_lib.maths.arrays import Matrix, Vector
from lessons_lib.maths.calculus import STEP, numerical_gradient
from lessons_lib.scene import Axis, Line, Mark, Text, contours, grid
from lessons_lib.scene.axis import round_down

# Text is set beside its point. This share of the map brings a label back onto its contour.
LABEL_SHIFT = np.array([0.05, 0.03])
LABEL_ROOM = np.array([0.14, 0.07])  # the share of the map that a label keeps to itself


class Terrain:
    """All that moving the probe does not change. Where f has no value, its height is NaN."""

    def __init__(self, f: Callable[..., Any], axes: Sequence[Axis]) -> None:
        self.f, self.side = f, axes[0]
        self.points = grid(axes[0], axes[1], 49)
        self.heights = self.along(self.points)
        known = self.heights[np.isfinite(self.heights)]
        self.axis = Axis.around("f", known if known.size else [0], margin=0.05)
        slopes = np.hypot(*np.gradient(self.heights, self.side.span / 48))
        slopes = slopes[slopes > 0]
        # Weighted by steepness, so that a plain around one peak does not make its arrows huge.
        self.usual_slope = float(np.average(slopes, weights=slopes)) if slopes.size else 1.0
        self.arrow_scale = round_down(0.35 * self.side.span / self.usual_slope)
        self.map = self.contour_map()

    def height(self, x: Vector) -> float:
        try:
            return float(attempt(self.f, x, shape=()))
        except Mistake:
            return nan

    def along(self, points: Matrix) -> Matrix:
        return np.apply_along_axis(self.height, -1, points)

    def gradient(self, x: Vector) -> Vector:
        """By finite differences. There is none where the slopes before and after x disagree."""
        span = self.side.span
        h = STEP * span
        bends = self.along(x + h * np.eye(2)) - 2 * self.height(x) + self.along(x - h * np.eye(2))
        gradient = numerical_gradient(lambda share: self.height(x + span * share), [0, 0]) / span
        rounding = 1e-15 * abs(self.height(x)) / h
        if not all(abs(bends) / h <= 0.01 * (self.usual_slope + abs(gradient)) + rounding):
            return MISSING
        return np.where(abs(gradient) < 1e-8 * self.usual_slope, 0.0, gradient)

    def contour(self, level: float) -> Matrix:
        return contours(self.points, self.heights, [level])

    def contour_map(self) -> list[Mark]:
        """Contours at equal steps, darker as they rise. Every second one shows its height."""
        step = round_down(self.axis.span / 4)
        texts, levels = dict(self.axis.ticks_every(step)), self.axis.ticks_every(step / 2)
        lines: list[Mark] = []
        labels: list[Mark] = []
        taken = np.empty((0, 2))
        for count, (level, _) in enumerate(levels):
            line, share = self.contour(level), count / len(levels)
            lines.append(Line(line, "fit", width=0.8 + share, opacity=0.3 + 0.6 * share))
            clear = line[(abs(line - self.side.middle) < 0.42 * self.side.span).all(axis=1)]
            clear = clear[(abs(clear[:, None] - taken) > LABEL_ROOM * self.side.span).any(2).all(1)]
            if len(clear) and level in texts:
                u, v = (clear - self.side.middle).T  # labels line up along the diagonal
                spot = clear[(5 * abs(u - v) + abs(u + v)).argmin()]
                taken = np.vstack([taken, spot])
                labels.append(Text(spot - LABEL_SHIFT * self.side.span, "fit", text=texts[level]))
        return lines + labels
