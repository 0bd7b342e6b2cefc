"""Least squares beside least absolute errors, each with the landscape that it minimises."""

from collections.abc import Callable, Sequence
from math import nan
from typing import Any

import numpy as np

from lessons_lib.explore.bowl import RINGS, Bowl
from lessons_lib.explore.explorer import explorer
from lessons_lib.explore.kinks import has_ties, reach
from lessons_lib.explore.points import Points
from lessons_lib.explore.yours import your_coefficients
from lessons_lib.fitting import Fit
from lessons_lib.maths.arrays import Matrix
from lessons_lib.scene import Area, Dots, Formulas, Line, Mark, Number, Panel, Piece, Scene
from lessons_lib.scene import four_digits as digits
from lessons_lib.scene.marks import CROWD
from lessons_lib.scene.shapes import curve, paths, rows

ANGLES = np.linspace(0, 2 * np.pi, 73)
MAX_CREASES = 40
TIE = "Many lines tie for the least L. The dashed line is one of them."


class Robust(Points):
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
        self.window = Bowl.around(self)

    @property
    def fit_l1(self) -> Fit:
        return self.fit_with(None, absolute=True)

    def settle(self) -> None:
        super().settle()
        self.window = window = self.window.keeping(self)
        if self.try_fit()[0]:
            robust = self.fit_l1
            self.window = Bowl(window.a.holding(robust.a), window.b.holding(robust.b), window.gap)

    def scene(self) -> Scene:
        x, y = self.x, self.y
        best, notice = self.try_fit()
        robust = self.fit_l1 if best else None
        a, b, R = (best.a, best.b, best.rss) if best else (nan, nan, nan)
        a1, b1, L = (robust.a, robust.b, robust.absolute_error) if robust else (nan, nan, nan)
        marks: list[Mark] = [
            Line(self.graph(a, b), "fit", "least R"),
            Line(self.graph(a1, b1), "other", "least L", width=3, dash="dashed"),
        ]
        numbers: list[Piece] = [
            ["squares: y =", Number(a, "a", "fit"), "x +", Number(b, "b", "fit")],
            ["R =", Number(R, "R", "fit")],
            ["absolute: y =", Number(a1, "L1 a", "other"), "x +", Number(b1, "L1 b", "other")],
            ["L =", Number(L, "L", "other")],
        ]
        summary = notice or f"The slope is {digits(a)} by squares, {digits(a1)} by absolute errors."
        if self.your_fit is not None:
            a, b, trouble = your_coefficients(self.your_fit, x, y)
            notice = notice or trouble
            marks.append(Line(self.graph(a, b), "yours", "your line", width=9, opacity=0.3))
            numbers.append(["your L =", Number(abs(y - a * x - b).sum(), "your L", "yours")])
        if robust and has_ties(x, robust.residuals):
            notice = notice or TIE
        marks.append(self.handles())
        panels = [Panel(self.axes, marks, share=1)]
        if self.landscapes and len(x) <= CROWD:
            bowl = self.window.rings(x, y, best) + self.window.lowest(best)
            valley = self.facets(robust) if robust else []
            panels = [
                Panel(self.axes, marks, "The data", share=0.4),
                self.window.panel(bowl, share=0.3),
                Panel([self.window.a, self.window.b], valley, "L(a, b) from above", share=0.3),
            ]
        return Scene([*panels, Formulas(numbers)], f"{self.where()} {summary}", notice)

    def graph(self, a: float, b: float) -> Matrix:
        return curve(lambda t: a * t + b, self.axes[0], self.axes[1], count=40)

    def facets(self, robust: Fit) -> list[Mark]:
        """Contours of L, found along rays from its lowest point, and the creases between facets."""
        x, y = self.x, self.y
        # Each ray tilts the line about μx and lifts it, so they fan out evenly in a slanted valley.
        tilt, lift = np.cos(ANGLES) / x.std(), np.sin(ANGLES)
        moves = np.outer(tilt, x - x.mean()) + lift[:, None]
        far = reach(robust.residuals, moves, RINGS.astype(float) * 0.6 * len(x) * self.window.gap)
        rings = rows(robust.a + far * tilt, robust.b + far * (lift - tilt * x.mean()))
        a = self.window.a.samples(2)
        shown = slice(None) if len(x) <= MAX_CREASES else [self.selected]
        creases = rows(a, y[shown, None] - np.outer(x[shown], a))
        return [
            Line(paths(creases), "guide", "creases", width=0.8, opacity=0.55),
            *(Area(ring, "other", opacity=0.09) for ring in rings),
            Line(paths(rings), "other", "equal L", width=1.2, opacity=0.8),
            Dots([robust.a, robust.b], "other", "lowest L", shape="diamond"),
        ]


robust = explorer(Robust)
