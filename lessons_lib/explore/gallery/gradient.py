"""The gradient of any function of two variables, as an arrow on its contour map."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib.exercises import Mistake, attempt
from lessons_lib.explore.explorer import explorer
from lessons_lib.explore.probe import MISSING, Probe, spoken
from lessons_lib.explore.terrain import Terrain
from lessons_lib.maths.arrays import Vector
from lessons_lib.scene import (
    Arrow,
    Axis,
    Dots,
    Formulas,
    Line,
    Mark,
    Number,
    Panel,
    Piece,
    Scene,
    four_digits,
    mesh,
    rows,
    segments,
)
from lessons_lib.scene.readouts import bracketed

NO_GRADIENT = "No gradient here: f has a crease, a jump or an edge at the probe."


class Gradient(Probe):
    """Move a probe over the map of `f(x)`, where x is a vector of length 2.

    Beside the map are the two slices through the probe, or else the `surface`.
    `your_gradient(x)` is drawn as a second arrow. Both axes run between the `limits`.
    """

    def __init__(
        self,
        f: Callable[..., Any],
        *,
        x: ArrayLike | None = None,
        limits: tuple[float, float] = (-2, 2),
        surface: bool = False,
        your_gradient: Callable[..., Any] | None = None,
    ) -> None:
        if np.shape(limits) != (2,) or not -np.inf < limits[0] < limits[1] < np.inf:
            raise ValueError("limits must be two finite numbers, the smaller first: (-2, 2).")
        super().__init__(np.interp([0.6, 0.45], [0, 1], limits) if x is None else x, *limits)
        self.terrain = Terrain(f, self.axes)
        self.surface, self.your_gradient = surface, your_gradient

    @property
    def gradient(self) -> Vector:
        return self.terrain.gradient(self.x)

    def scene(self) -> Scene:
        terrain, x, gradient = self.terrain, self.x, self.gradient
        height, scale = terrain.height(x), terrain.arrow_scale
        notice = NO_GRADIENT if np.isnan(gradient).any() else ""
        try:
            attempt(terrain.f, x, shape=())
        except Mistake as mistake:
            notice = f"f has no value at the probe. {mistake}"
        tip = x + scale * gradient
        marks: list[Mark] = [
            *terrain.map,
            Line(terrain.contour(height), "data", "same height", width=1.3),
            Arrow([x, tip], "gradient", "grad f" + f" × {scale:g}" * (scale != 1), width=3.5),
        ]
        numbers: list[Piece] = [
            ["f(x) =", Number(height, "f", "fit")],
            ["grad f =", bracketed(gradient, "grad", "gradient")],
            ["its length =", Number(float(np.hypot(*gradient)), "length", "gradient")],
        ]
        summary = f"At {spoken(x)}, f is {four_digits(height)} and grad f is {spoken(gradient)}."
        if self.your_gradient is not None:
            yours = MISSING
            try:
                yours = attempt(self.your_gradient, x, shape=(2,))
            except Mistake as mistake:
                notice = notice or f"No arrow of yours to draw. {mistake}"
            marks.append(Arrow([x, x + scale * yours], "yours", "yours", dash="dashed"))
            numbers.append(["yours =", bracketed(yours, "yours", "yours")])
            summary += f" Yours is {spoken(yours)}."
        if self.surface:
            beside = [self.surface_panel(height, tip)]
        else:
            beside = [self.slice_panel(i, height, gradient[i]) for i in (0, 1)]
            cuts = segments(x - self.axes[0].span * np.eye(2), x + self.axes[0].span * np.eye(2))
            marks.insert(0, Line(cuts, "guide", "slices", width=1, dash="dashed"))
        marks.append(self.handle())
        above = Panel(self.axes, marks, "From above", share=0.46, height=1.3, equal=True)
        return Scene([above, *beside, Formulas(numbers)], summary, notice)

    def slice_panel(self, i: int, height: float, slope: float) -> Panel:
        axis, at = self.axes[i], self.x[i]
        cut = np.tile(self.x, (33, 1))
        cut[:, i] = axis.samples(33)
        run = 0.2 * axis.span * np.array([-1, 1])
        marks = [
            Line(rows(cut[:, i], self.terrain.along(cut)), "fit", "slice"),
            Line(rows(at + run, height + slope * run), "gradient", f"slope ∂f/∂{axis.label}"),
            Dots([at, height], size=6),
        ]
        title = f"Slice along {axis.label}"
        return Panel([axis, self.terrain.axis], marks, title, share=0.27, height=1.3)

    def surface_panel(self, height: float, tip: Vector) -> Panel:
        terrain, x, side = self.terrain, self.x, self.axes[0]
        floor, step = terrain.axis.low - 0.6 * terrain.axis.span, tip - x
        # Nothing is clipped in three dimensions, so the arrow stops at the floor's edge.
        room = np.divide(tip.clip(side.low, side.high) - x, step, out=np.ones(2), where=step != 0)
        foot, probe = [*x, floor], [*x, np.clip(height, floor, terrain.axis.high)]
        wires = mesh(np.dstack([terrain.points, terrain.heights])[::2, ::2])
        marks = [
            Line(wires, "fit", "surface", width=0.8, opacity=0.45),
            Line(rows(*terrain.contour(height).T, floor), width=1, opacity=0.6),
            Line([foot, probe], "data", width=1.5, dash="dashed"),
            Arrow([foot, [*(x + room.min() * step), floor]], "gradient", "grad f", width=3.5),
            Dots(foot, label="probe x", size=5),
            Dots(probe, "fit", "height f(x)", size=6, shape="diamond"),
        ]
        title = "The surface (drag to turn it)"
        axes = [*self.axes, Axis("f", floor, terrain.axis.high)]
        return Panel(axes, marks, title, share=0.54, height=1.3, view=(-35, 26))


gradient = explorer(Gradient)
