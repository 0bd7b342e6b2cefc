"""Each point's leverage, the line without the selected point, and the effect of its weight."""

from collections.abc import Sequence
from dataclasses import replace
from math import nan
from typing import Any

import numpy as np

from lessons_lib.explore.controls import Control, Slider
from lessons_lib.explore.explorer import explorer
from lessons_lib.explore.points import Points
from lessons_lib.fitting import Fit, FitError
from lessons_lib.fitting.fitters import best_fit
from lessons_lib.fitting.inputs import observations
from lessons_lib.maths.arrays import Vector
from lessons_lib.scene import (
    Axis,
    Dots,
    Formulas,
    Line,
    Mark,
    Number,
    Panel,
    Piece,
    Scene,
    rows,
    segments,
)
from lessons_lib.scene import four_digits as digits

FEW = 60  # with more points than this, a bar or a ring for each would hide the rest
LEVERAGES = Axis("leverage h", -0.04, 1.06)


class Leverages(Points):
    """Move a point, and compare the best line with the best line of the other points.

    Given `weights`, the lines are weighted, and a slider sets the selected point's weight.
    """

    def __init__(
        self,
        x: object,
        y: object,
        *,
        weights: object = None,
        point: int = 1,
        labels: Sequence[str] = (),
        drop_missing: bool = False,
    ) -> None:
        super().__init__(x, y, labels, drop_missing)
        given = observations(x, y, drop_missing, weights).weights
        if given is not None and len(given) != len(self.points):
            raise ValueError("A weight is missing. Give each point one, or 0 to leave it out.")
        self.weighted, self.point = given is not None, point
        self.weights: Vector = np.ones(len(self.points)) if given is None else given
        heaviest = max(20 * float(np.median(self.weights)), float(self.weights.max())) or 1.0
        self.weight_axis = Axis("weight", 0.0, heaviest)
        self.axes[1] = Axis.around(self.axes[1].label, self.y, margin=0.4)  # room to pull a point

    @property
    def weight(self) -> float:
        """The selected point's weight."""
        return float(self.weights[self.selected])

    @weight.setter
    def weight(self, weight: float) -> None:
        if not 0 <= weight < np.inf:
            raise ValueError("A weight must be 0 or more.")
        self.weights[self.selected], self.weighted = weight, True

    def add(self, *at: Any) -> None:
        super().add(*at)
        self.weights = np.append(self.weights, np.median(self.weights))

    def remove(self, index: int | None = None) -> None:
        index = self.selected if index is None else index
        super().remove(index)
        self.weights = np.delete(self.weights, index)

    @property
    def fit(self) -> Fit:
        """The fit of the points as they are now, with their weights."""
        return self.fit_of(np.ones(len(self.points), dtype=bool))

    def fit_of(self, kept: np.ndarray) -> Fit:
        weights = self.weights[kept] if self.weighted else None
        data = replace(self.data, x=self.x[kept], y=self.y[kept], weights=weights)
        return best_fit(data, None, absolute=False)

    def controls(self) -> list[Control]:
        slider = Slider.along(self.weight_axis, "weight", "weight")
        return [slider, *super().controls()] if self.weighted else super().controls()

    def scene(self) -> Scene:
        best, notice = self.try_fit()
        x, y = self.points[self.selected]
        along = np.array([self.axes[0].low, self.axes[0].high, x])
        marks = self.weight_marks()
        slope_without = left_out = nan
        try:
            without = self.fit_of(np.arange(len(self.points)) != self.selected)
        except FitError:
            notice = notice or "Without this point, the others determine no line."
        else:
            line = rows(along, without.curve(along))
            slope_without, left_out = without.a, y - line[2, 1]
            marks.append(Line(line[:2], "other", "line without this point", dash="dashed"))
            marks.append(Line([[x, y], line[2]], "other", width=1.6, dash="dotted"))
        slope = residual = own = nan
        leverages = np.empty(0)
        if best:
            leverages = best.leverage
            slope, residual, own = best.a, best.residuals[self.selected], leverages[self.selected]
            marks.append(Line(rows(along[:2], best.curve(along[:2])), "fit", "best line"))
            marks.append(self.error_marks(best.residuals))
        numbers: list[Piece] = [
            ["leverage h =", Number(own, "h", "gradient")],
            ["residual ε =", Number(residual, "residual", "error")],
            ["left-out residual =", Number(left_out, "left out", "other")],
            ["slope =", Number(slope, "a", "fit")],
            ["slope without it =", Number(slope_without, "a without", "other")],
        ]
        summary = (
            f"Its leverage is {digits(own)}. The slope is {digits(slope)} with it and "
            f"{digits(slope_without)} without it."
        )
        data = Panel(self.axes, [*marks, self.handles()], "The data", share=0.58)
        panels = [data, self.leverage_panel(leverages)]
        return Scene([*panels, Formulas(numbers)], f"{self.where()} {notice or summary}", notice)

    def weight_marks(self) -> list[Mark]:
        """A disc behind each point, whose area is its weight."""
        if not self.weighted or len(self.points) > FEW:
            return []
        radii = 60 * np.sqrt(self.weights / max(self.weight_axis.high, self.weights.max()))
        pairs = zip(self.points.copy(), radii.tolist(), strict=True)
        return [Dots(point, "yours", size=radius, opacity=0.2) for point, radius in pairs]

    def leverage_panel(self, leverages: Vector) -> Panel:
        axis, n = self.axes[0], len(self.points)
        marks: list[Mark] = []
        if len(leverages):
            tips, average = rows(self.x, leverages), rows([axis.low, axis.high], 2 / n)
            marks.append(Line(average, "guide", "average", width=1.5, dash="dotted"))
            if n <= FEW:
                marks.append(Line(segments(rows(self.x, 0), tips), "gradient", width=2))
            marks.append(Dots(tips, "gradient", size=min(self.handles().size, 4)))
            marks.append(Dots(tips[self.selected], "data", "this point", size=7, shape="ring"))
        return Panel([axis, LEVERAGES], marks, "Each point's leverage", share=0.42)


leverage = explorer(Leverages)
