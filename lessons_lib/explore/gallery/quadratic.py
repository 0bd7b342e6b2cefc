"""f(x) = xᵀAx + bᵀx as a map and as a surface, with the Hessian that decides its shape."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib.explore.controls import Control, Slider
from lessons_lib.explore.explorer import explorer
from lessons_lib.explore.map_point import CIRCLE, MISSING, ArrayElement, Bounded, MapPoint, spoken
from lessons_lib.maths.arrays import Matrix
from lessons_lib.maths.quadratics import Quadratic, leading_minors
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
    contours,
    grid,
    paths,
    rows,
)
from lessons_lib.scene.readouts import bracketed

DASHES: list[Literal["dashed", "solid"]] = ["dashed", "solid"]
LIMIT = 3  # of the map, the sliders, and the disc under the surface
ACROSS = np.sin(np.linspace(-1.2, 1.2, 13))[:, None]
CHORDS = LIMIT * rows(ACROSS, np.sqrt(1 - ACROSS**2) * np.linspace(-1, 1, 21))
WIRES = np.concatenate([paths(CHORDS), paths(CHORDS[..., ::-1]), LIMIT * CIRCLE])


class QuadraticShape(MapPoint):
    """Change a symmetric 2 × 2 matrix A and a vector b, and see f(x) = xᵀAx + bᵀx change shape."""

    A, b = Bounded(2, 2), Bounded(2)
    a11, a12, a22 = (
        ArrayElement("A", (0, 0)),
        ArrayElement("A", (0, 1), (1, 0)),
        ArrayElement("A", (1, 1)),
    )
    b1, b2 = ArrayElement("b", 0), ArrayElement("b", 1)

    def __init__(
        self, A: ArrayLike = ((1, 0), (0, 1)), b: ArrayLike = (0, 0), *, x: ArrayLike = (1, 1)
    ) -> None:
        super().__init__(x, -LIMIT, LIMIT)
        self.A, self.b = A, b
        self.settle()

    @property
    def f(self) -> Quadratic:
        return Quadratic(self.A, self.b)

    def settle(self) -> None:
        if not np.allclose(self.A, self.A.T):
            raise ValueError("A must be symmetric. (A + A.T) / 2 is, and gives the same function.")
        heights = self.f.value(WIRES) / 5
        low, high = np.floor(np.nanmin(heights)), np.ceil(np.nanmax(heights))
        self.heights = Axis("f", 5 * min(low, -2), 5 * max(high, 2))

    def controls(self) -> list[Control]:
        entries = {"a11": "a₁₁", "a12": "a₁₂ = a₂₁", "a22": "a₂₂", "b1": "b₁", "b2": "b₂"}
        return [
            Slider(name, label, -LIMIT, LIMIT, 0.1, group=name[0])
            for name, label in entries.items()
        ]

    def lifted(self, points: Matrix) -> Matrix:
        """The surface over these points, cut off where it would leave its panel."""
        heights = self.f.value(points)
        inside = np.linalg.norm(points, axis=-1) <= LIMIT + 1e-9
        inside &= abs(heights - self.heights.middle) <= self.heights.span / 2
        return np.where(inside[:, None], np.column_stack([points, heights]), np.nan)

    def scene(self) -> Scene:
        f, x = self.f, self.x
        H, gradient, (values, vectors) = f.hessian(), f.gradient(x).round(12), f.curvatures()
        # In a trough, this is the point of its floor that is nearest to the origin.
        centre = np.asarray(np.linalg.lstsq(H, -f.b, rcond=1e-12)[0], dtype=float)
        stationary, notice = centre, ""
        if not values.all():
            many = np.allclose(f.gradient(centre), 0)
            stationary = MISSING
            where = "many points" if many else "no point"
            notice = f"A {f.classify()}: det H = 0, and grad f is zero at {where}."
        points = grid(self.axes[0], self.axes[1], 61)
        above = f.value(points) - f.value(centre)
        gap = self.heights.span / 8
        levels = gap * (np.arange(np.floor(above.min() / gap), np.ceil(above.max() / gap)) + 0.5)
        flat: list[Mark] = [
            Line(contours(points, above, levels[levels > 0]), "fit", "higher", width=1.4),
            Line(contours(points, above, levels[levels < 0]), "guide", "lower", width=0.7),
        ]
        solid: list[Mark] = [Line(self.lifted(WIRES @ vectors.T), "fit", width=1, opacity=0.5)]
        for v, name, dash in zip(vectors.T, "₁₂", DASHES, strict=True):
            line = centre + np.outer(np.linspace(-4.5, 4.5, 91) - centre @ v, v)
            flat.append(Line(line[[0, -1]], "other", f"eigenvector of λ{name}", width=2, dash=dash))
            solid.append(Line(self.lifted(line), "other", f"curvature λ{name}", dash=dash))
        flat += [
            Dots(stationary, "fit", shape="diamond", size=6),
            Arrow([x, x + gradient / 4], "gradient", "grad f × ¼", width=3.5),
            self.handle(),
        ]
        solid.append(Dots(self.lifted(stationary[None]), "fit", "grad f = 0", shape="diamond"))
        numbers: list[Piece] = [
            ["2Ax + b =", bracketed(gradient, "grad", "gradient")],
            ["H = 2A =", bracketed(H, "H")],
            ["det H =", Number(leading_minors(H)[1], "det")],
            ["λ₁ =", Number(values[0], "lambda1", "other")],
            ["λ₂ =", Number(values[1], "lambda2", "other")],
        ]
        title = f"A {f.classify()} (drag to turn it)"
        panels = [
            Panel(self.axes, flat, "f(x) = xᵀAx + bᵀx from above", height=1.25, equal=True),
            Panel([*self.axes, self.heights], solid, title, height=1.25),
        ]
        summary = f"A {f.classify()}: the Hessian's eigenvalues are {spoken(values)}."
        return Scene(
            [*panels, Formulas(numbers)],
            f"{summary} At {spoken(x)} the gradient is {spoken(gradient)}.",
            notice,
        )


quadratic = explorer(QuadraticShape)
