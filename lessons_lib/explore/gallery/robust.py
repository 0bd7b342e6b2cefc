"""Least squares beside least absolute errors, each with the contours of its loss."""

from collections.abc import Callable, Sequence
from math import nan
from typing import Any

import numpy as np

from lessons_lib.explore.bowl import RINGS, WithBowl
from lessons_lib.explore.explorer import explorer
from lessons_lib.explore.kinks import distances, has_ties
from lessons_lib.explore.points import NO_FIT
from lessons_lib.explore.yours import your_coefficients
from lessons_lib.fitting import Fit
from lessons_lib.fitting.pivoted_line import PivotedLine, least_absolute_line
from lessons_lib.maths.arrays import Matrix, Vector
from lessons_lib.scene import Area, Dots, Formulas, Line, Mark, Number, Panel, Piece, Scene
from lessons_lib.scene import four_digits as digits
from lessons_lib.scene.marks import MAX_SHAPES
from lessons_lib.scene.readouts import line_equation
from lessons_lib.scene.shapes import curve, paths, rows

ANGLES = np.linspace(0, 2 * np.pi, 73)
MAX_KINKS = 40
TIE = "Many lines tie for the least L. The dashed line is one of them."


class Robust(WithBowl):
    """Move the points, and both lines follow. `fit` and `fit_l1` are the two lines.

    `your_fit(x, y)` returns (a, b), and is drawn too. Above 1,000 points there are no landscapes.
    """

    def __init__(
        self,
        x: object,
        y: object,
        *,
        labels: Sequence[str] = (),
        landscapes: bool = True,
        your_fit: Callable[..., Any] | None = None,
        drop_missing: bool = False,
    ) -> None:
        super().__init__(x, y, labels, drop_missing)
        self.landscapes, self.your_fit = landscapes, your_fit
        self.last_line = PivotedLine(0, 0, self.y.mean())

    @property
    def fit_l1(self) -> Fit:
        """The fit of least L. If lines tie, it may be another of them than the one drawn."""
        return self.fit_with(None, absolute=True)

    def lowest_line(self) -> PivotedLine:
        self.last_line = least_absolute_line(self.x, self.y, self.last_line)
        return self.last_line

    def settle(self) -> None:
        super().settle()
        if self.try_fit()[0]:
            robust = self.lowest_line()
            self.window = self.window.holding(robust.a, robust.b)

    def scene(self) -> Scene:
        x, y = self.x, self.y
        best, notice = self.try_fit()
        shown, robust = best or NO_FIT, self.lowest_line() if best else PivotedLine(nan, nan, nan)
        a, b, a1, b1, residuals = shown.a, shown.b, robust.a, robust.b, robust.residuals(x, y)
        marks: list[Mark] = [
            Line(self.graph(a, b), "fit", "least R"),
            Line(self.graph(a1, b1), "other", "least L", width=3, dash="dashed"),
        ]
        numbers: list[Piece] = [
            ["squares:", *line_equation(a, b, "fit")],
            ["R =", Number(shown.rss, "R", "fit")],
            ["absolute:", *line_equation(a1, b1, "other", "L1")],
            ["L =", Number(abs(residuals).sum(), "L", "other")],
        ]
        summary = notice or f"The slope is {digits(a)} by squares, {digits(a1)} by absolute errors."
        if self.your_fit is not None:
            a, b, failure = your_coefficients(self.your_fit, x, y)
            notice = notice or failure
            marks.append(Line(self.graph(a, b), "yours", "your line", width=9, opacity=0.3))
            numbers.append(["your L =", Number(abs(y - a * x - b).sum(), "your L", "yours")])
        if best and has_ties(x, residuals):
            notice = notice or TIE
        marks.append(self.handles())
        panels = [Panel(self.axes, marks, share=1)]
        if self.landscapes and len(x) <= MAX_SHAPES:
            bowl = self.window.rings(x, y, best) + self.window.lowest(best)
            of_L = self.facets(robust, residuals) if best else []
            panels = [
                Panel(self.axes, marks, "The data", share=0.4),
                self.window.panel(bowl, share=0.3),
                Panel([self.window.a, self.window.b], of_L, "L(a, b) from above", share=0.3),
            ]
        return Scene([*panels, Formulas(numbers)], f"{self.where()} {summary}", notice)

    def graph(self, a: float, b: float) -> Matrix:
        return curve(lambda t: a * t + b, self.axes[0], self.axes[1], count=2)

    def facets(self, robust: PivotedLine, residuals: Vector) -> list[Mark]:
        """Contours of L, found along rays from its lowest point, and the kinks between facets."""
        x, y = self.x, self.y
        # Each ray tilts the line about μx and lifts it, so they fan out evenly in a slanted valley.
        tilt, lift = np.cos(ANGLES) / x.std(), np.sin(ANGLES)
        moves = np.outer(tilt, x - x.mean()) + lift[:, None]
        far = distances(residuals, moves, RINGS.astype(float) * 0.6 * len(x) * self.window.gap)
        rings = rows(robust.a + far * tilt, robust.b + far * (lift - tilt * x.mean()))
        a = self.window.a.samples(2)
        shown = slice(None) if len(x) <= MAX_KINKS else [self.selected]
        kinks = rows(a, y[shown, None] - np.outer(x[shown], a))
        return [
            Line(paths(kinks), "guide", "kinks", width=0.8, opacity=0.55),
            *(Area(ring, "other", opacity=0.09) for ring in rings),
            Line(paths(rings), "other", "contours of L", width=1.2, opacity=0.8),
            Dots([robust.a, robust.b], "other", "least L", shape="diamond"),
        ]


robust = explorer(Robust)
