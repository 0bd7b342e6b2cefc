"""A student's function of two variables, and its heights all over a square."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from lessons_lib.explore.map_point import MISSING
from lessons_lib.explore.yours import try_yours
from lessons_lib.maths.arrays import Matrix, Vector
from lessons_lib.maths.calculus import STEP
from lessons_lib.scene import Axis, Line, Mark, Text, contours, grid
from lessons_lib.scene.axis import round_down

SAMPLES = 97  # along each side
LABEL_ROOM = np.array([0.14, 0.07])  # the share of the map that a label keeps to itself


class ContourMap:
    """All that moving the point does not change. Where f has no value, its height is NaN."""

    def __init__(self, f: Callable[..., Any], axes: Sequence[Axis]) -> None:
        self.f, self.side = f, axes[0]
        self.points = grid(axes[0], axes[1], SAMPLES)
        self.heights = self.along(self.points)
        known = self.heights[np.isfinite(self.heights)]
        self.axis = Axis.around("f", known if known.size else [0], margin=0.05)
        slopes = np.hypot(*np.gradient(self.heights, self.side.span / (SAMPLES - 1)))
        slopes = slopes[slopes > 0]
        # Weighted by steepness, so that flat ground around one peak does not make its arrows huge.
        self.usual_slope = float(np.average(slopes, weights=slopes)) if slopes.size else 1.0
        self.arrow_scale = round_down(0.35 * self.side.span / self.usual_slope)
        self.marks = self.labelled_contours()

    def height(self, x: Vector) -> tuple[float, str]:
        """f(x), and a notice if it has no value."""
        height, notice = try_yours("f has no value at the point.", self.f, x, shape=())
        return float(height), notice

    def along(self, points: Matrix) -> Matrix:
        """f at each point. Checking a row of heights at once is quicker than checking each."""
        if points.ndim > 2:
            return np.array([self.along(row) for row in points])
        heights, failed = try_yours("", self.each, points, shape=(len(points),))
        return np.array([self.height(x)[0] for x in points]) if failed else heights

    def each(self, points: Matrix) -> list[Any]:
        return [self.f(x) for x in points]

    def gradient(self, x: Vector) -> Vector:
        """By finite differences. There is none where the slopes before and after x disagree."""
        h, (height, _) = STEP * self.side.span, self.height(x)
        after, before = self.along(x + h * np.array([np.eye(2), -np.eye(2)]))
        gradient, bends = (after - before) / (2 * h), after - 2 * height + before
        rounding = 1e-15 * abs(height) / h
        if not all(abs(bends) / h <= 0.01 * (self.usual_slope + abs(gradient)) + rounding):
            return MISSING
        return np.where(abs(gradient) < 1e-8 * self.usual_slope, 0.0, gradient)

    def contour(self, level: float) -> Matrix:
        return contours(self.points, self.heights, [level])

    def labelled_contours(self) -> list[Mark]:
        """Contours at equal steps, darker as they rise. Every second one shows its height."""
        step = round_down(self.axis.span / 4)
        texts, levels = dict(self.axis.ticks_every(step)), self.axis.ticks_every(step / 2)
        lines: list[Mark] = []
        labels: list[Mark] = []
        taken = np.empty((0, 2))
        for count, (level, _) in enumerate(levels):
            line, share = self.contour(level), count / len(levels)
            # A line of one pixel is several times quicker to paint than a wider one.
            lines.append(Line(line, "fit", width=1, opacity=0.25 + 0.75 * share))
            clear = line[(abs(line - self.side.middle) < 0.42 * self.side.span).all(axis=1)]
            clear = clear[(abs(clear[:, None] - taken) > LABEL_ROOM * self.side.span).any(2).all(1)]
            if len(clear) and level in texts:
                u, v = (clear - self.side.middle).T  # labels line up along the diagonal
                at = clear[(5 * abs(u - v) + abs(u + v)).argmin()]
                taken = np.vstack([taken, at])
                labels.append(Text(at, "fit", text=texts[level], side="centre"))
        return lines + labels
