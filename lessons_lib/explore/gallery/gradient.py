"""The gradient of any function of two variables, as an arrow on its contour map."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib.explore.contour_map import ContourMap
from lessons_lib.explore.explorer import explorer
from lessons_lib.explore.map_point import MapPoint, spoken
from lessons_lib.explore.yours import try_yours
from lessons_lib.maths.arrays import Matrix, Vector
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
from lessons_lib.scene.notation import printed
from lessons_lib.scene.readouts import bracketed

NO_GRADIENT = "No gradient here: f has a kink, a jump or an edge at the point."


class Gradient(MapPoint):
    """Move a point over the map of `f(x)`, where x is a vector of length 2.

    Beside the map are the two slices through the point, or else the `surface`.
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
        self.map = ContourMap(f, self.axes)
        self.wires = mesh(np.dstack([self.map.points, self.map.heights])[::4, ::4])
        self.surface, self.your_gradient = surface, your_gradient

    @property
    def gradient(self) -> Vector:
        return self.map.gradient(self.x)

    def scene(self) -> Scene:
        x, gradient, scale = self.x, self.gradient, self.map.arrow_scale
        height, notice = self.map.height(x)
        if np.isnan(gradient).any():
            notice = notice or NO_GRADIENT
        tip, level = x + scale * gradient, self.map.contour(height)
        scaled = "" if scale == 1 else f" × {printed(scale, 'g')}"
        marks: list[Mark] = [
            *self.map.marks,
            Line(level, "data", "contour through x", width=1.3),
            Arrow([x, tip], "gradient", f"grad f{scaled}", width=3.5),
        ]
        numbers: list[Piece] = [
            ["f(x) =", Number(height, "f", "fit")],
            ["grad f =", bracketed(gradient, "grad", "gradient")],
            ["‖grad f‖ =", Number(float(np.hypot(*gradient)), "length", "gradient")],
        ]
        summary = f"At {spoken(x)}, f is {four_digits(height)} and grad f is {spoken(gradient)}."
        if self.your_gradient is not None:
            missing = "No arrow of yours to draw."
            yours, failure = try_yours(missing, self.your_gradient, x, shape=(2,))
            notice = notice or failure
            marks.append(Arrow([x, x + scale * yours], "yours", "yours", dash="dashed"))
            numbers.append(["yours =", bracketed(yours, "yours", "yours")])
            summary += f" Yours is {spoken(yours)}."
        if self.surface:
            beside = [self.surface_panel(height, tip, level)]
        else:
            beside = [self.slice_panel(i, height, gradient[i]) for i in (0, 1)]
            cuts = segments(x - self.axes[0].span * np.eye(2), x + self.axes[0].span * np.eye(2))
            marks.insert(0, Line(cuts, "guide", "slices", width=1, dash="dashed"))
        marks.append(self.handle())
        above = Panel(self.axes, marks, "Contour map", share=0.46, height=1.3, equal=True)
        return Scene([above, *beside, Formulas(numbers)], summary, notice)

    def slice_panel(self, i: int, height: float, slope: float) -> Panel:
        axis, at = self.axes[i], self.x[i]
        cut = np.tile(self.x, (49, 1))
        cut[:, i] = axis.samples(49)
        run = 0.2 * axis.span * np.array([-1, 1])
        marks = [
            Line(rows(cut[:, i], self.map.along(cut)), "fit"),
            Line(rows(at + run, height + slope * run), "gradient", f"slope ∂f/∂{axis.label}"),
            Dots([at, height], size=6),
        ]
        title = f"Slice along {axis.label}"
        return Panel([axis, self.map.axis], marks, title, share=0.27, height=1.3)

    def surface_panel(self, height: float, tip: Vector, level: Matrix) -> Panel:
        x, side = self.x, self.axes[0]
        floor, step = self.map.axis.low - 0.6 * self.map.axis.span, tip - x
        # Nothing is clipped in three dimensions, so the arrow stops at the floor's edge.
        room = np.divide(tip.clip(side.low, side.high) - x, step, out=np.ones(2), where=step != 0)
        foot, point = [*x, floor], [*x, np.clip(height, floor, self.map.axis.high)]
        marks = [
            Line(self.wires, "fit", "surface", width=0.8, opacity=0.45),
            Line(rows(*level.T, floor), width=1, opacity=0.6),
            Line([foot, point], "data", width=1.5, dash="dashed"),
            Arrow([foot, [*(x + room.min() * step), floor]], "gradient", "grad f", width=3.5),
            Dots(foot, label="point x", size=5),
            Dots(point, "fit", "height f(x)", size=6, shape="diamond"),
        ]
        title = "The surface (drag to turn it)"
        axes = [*self.axes, Axis("f", floor, self.map.axis.high)]
        return Panel(axes, marks, title, share=0.54, height=1.3, view=(-35, 26))


gradient = explorer(Gradient)
