"""The bowl R(a, b), seen from above."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib.explore.points import Points
from lessons_lib.fitting import Fit
from lessons_lib.maths.arrays import Vector
from lessons_lib.scene import Area, Axis, Dots, Line, Mark, Panel, paths, rows

RINGS = np.arange(1, 6)[:, None]
SWEEP = (1 - np.cos(np.linspace(0, np.pi, 37))) / 2  # from 0 to 1, closer together at the ends


@dataclass(frozen=True)
class Bowl:
    """A window on the plane of lines, in which each point (a, b) stands for y = ax + b."""

    a: Axis
    b: Axis
    gap: float  # contour k is where R exceeds its least value by n (k · gap)²

    @classmethod
    def around(cls, state: Points) -> Self:
        """A window centred on the best line, and sized to the data's own axes."""
        (x, y), (best, _) = state.axes, state.try_fit()
        a = best.a if best else 0.0
        b = state.y.mean() - a * state.x.mean()
        da = 0.8 * y.span / x.span
        db = abs(state.x.mean()) * da + y.span / 4
        slopes = Axis.around("slope a", [a - da, a + da], margin=0)
        return cls(slopes, Axis.around("intercept b", [b - db, b + db], margin=0), y.span / 28)

    def holds(self, a: ArrayLike, b: ArrayLike) -> bool:
        return self.a.holds(a) and self.b.holds(b)

    def holding(self, a: float, b: float) -> Self:
        """This window, made larger if need be."""
        return replace(self, a=self.a.holding(a), b=self.b.holding(b))

    def rings(self, x: Vector, y: Vector, best: Fit | None) -> list[Mark]:
        """Contours of R, from R − Rmin = n (μy − a μx − b)² + n var(x) (a − best a)².

        They are ellipses, which lengthen as the x bunch up. With no best line they are strips.
        """
        centre, spread = (best.a, x.std()) if best else (0.0, 0.0)
        radius = RINGS * self.gap
        reach = radius / spread if spread else np.inf + radius
        low, high = (np.clip(centre + side * reach, self.a.low, self.a.high) for side in (-1, 1))
        a = low + (high - low) * SWEEP
        half = radius * np.sqrt(np.maximum(1 - ((a - centre) / reach) ** 2, 0))
        floor = y.mean() - a * x.mean()
        upper, lower = rows(a, floor + half), rows(a, floor - half)
        fills = [Area(ring, "fit", opacity=0.09) for ring in np.hstack([upper, lower[:, ::-1]])]
        outlines = paths(np.concatenate([upper, lower]))
        marks: list[Mark] = [*fills, Line(outlines, "fit", "contours of R", width=1, opacity=0.5)]
        if not best:
            marks.append(Line(rows(a[0], floor[0]), "fit", "lines that tie", dash="dashed"))
        return marks

    def lowest(self, best: Fit | None) -> list[Mark]:
        return [Dots([best.a, best.b], "fit", "least R", shape="diamond")] if best else []

    def panel(self, marks: list[Mark], share: float = 0.42, height: float = 1) -> Panel:
        return Panel([self.a, self.b], marks, "R(a, b) from above", share=share, height=height)


class WithBowl(Points):
    """Points, and a `window` on their bowl that keeps the best line in sight."""

    def __init__(
        self, x: object, y: object, labels: Sequence[str] = (), drop_missing: bool = False
    ) -> None:
        super().__init__(x, y, labels, drop_missing)
        self.window = Bowl.around(self)

    def settle(self) -> None:
        super().settle()
        best, _ = self.try_fit()
        if best and not self.window.holds(best.a, best.b):
            self.window = Bowl.around(self)
