"""f(x) = g(Ax): A carries the point forward, and Aᵀ carries the gradient back."""

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib.explore.controls import Control, Slider, Toggle
from lessons_lib.explore.explorer import explorer
from lessons_lib.explore.map_point import CIRCLE, ArrayElement, Bounded, MapPoint, spoken
from lessons_lib.maths.arrays import Matrix, Vector
from lessons_lib.maths.calculus import numerical_gradient
from lessons_lib.scene import (
    Arrow,
    Axis,
    Dots,
    Formulas,
    Handles,
    Line,
    Mark,
    Number,
    Panel,
    Piece,
    Scene,
    Text,
    contours,
    grid,
    paths,
    segments,
)
from lessons_lib.scene.readouts import bracketed

LEVELS = np.arange(0.5, 14, 2.5)  # of the contours
SCALE = 0.25  # of the gradients' arrows, so that they fit


class ChainRule(MapPoint):
    """Move x and the 2 × 2 matrix A. The outer function is g(z) = ‖z − y‖², for a target y."""

    A, y = Bounded(2, 2), Bounded(2)
    a11, a12, a21, a22 = (ArrayElement("A", (i, j)) for i in (0, 1) for j in (0, 1))

    def __init__(
        self,
        A: ArrayLike = ((1, 1), (0, 1)),
        *,
        x: ArrayLike = (1, -1),
        y: ArrayLike = (-1, 0.5),
        without_transpose: bool = False,
    ) -> None:
        super().__init__(x, -3, 3)
        self.A, self.y, self.without_transpose = A, y, without_transpose
        self.settle()

    @property
    def columns(self) -> Matrix:
        return self.A.T

    @columns.setter
    def columns(self, columns: Matrix) -> None:
        self.A = columns.T

    def f(self, x: Vector) -> float:
        return float(((self.A @ x - self.y) ** 2).sum())

    def settle(self) -> None:
        reach = max(3.0, np.ceil(abs(self.A @ self.x).max()))
        self.image_axes = [Axis(label, -reach, reach) for label in ("z₁", "z₂")]

    def controls(self) -> list[Control]:
        entries = {"a11": "a₁₁", "a12": "a₁₂", "a21": "a₂₁", "a22": "a₂₂"}
        return [
            *(
                Slider.along(self.axes[0], name, label, group="A")
                for name, label in entries.items()
            ),
            *super().controls(),
            Toggle("without_transpose", "Try A in place of Aᵀ"),
        ]

    def scene(self) -> Scene:
        A, x, y = self.A, self.x, self.y
        z = (A @ x).round(12)
        outer = 2 * (z - y)
        gradient = (A.T @ outer).round(12)
        points = grid(self.axes[0], self.axes[1], 73)
        heights = ((points @ A.T - y) ** 2).sum(axis=-1)
        before: list[Mark] = [
            Line(contours(points, heights, LEVELS), "fit", width=1, opacity=0.5),
            Line(contours(points, heights, [self.f(x)]), label="contour through x", width=1.3),
            Arrow([x, x + SCALE * gradient], "gradient", "Aᵀ grad g × ¼", width=3.5),
        ]
        if self.without_transpose:
            wrong = x + SCALE * A @ outer
            before.append(Arrow([x, wrong], "other", "A grad g × ¼", dash="dashed"))
        after: list[Mark] = [
            Line(paths(y + np.sqrt(LEVELS)[:, None, None] * CIRCLE), "fit", width=1, opacity=0.5),
            Line(y + np.hypot(*(z - y)) * CIRCLE, width=1.3),
            Line(segments([0, 0], self.columns), "yours", width=1.5),
            *(Text(A[:, i], "yours", text=f"column {i + 1}") for i in (0, 1)),
            Dots(y, "fit", "target y", shape="diamond"),
            Arrow([z, z + SCALE * outer], "gradient", "grad g × ¼", width=3.5),
            Dots(z, label="z = Ax", size=6),
            Handles(self.columns, "yours", name="columns", spoken="Column", shape="ring"),
        ]
        back = [bracketed(A.T, role="yours"), bracketed(outer, "outer", "gradient")]
        numbers: list[Piece] = [
            ["f(x) = g(z) =", Number(self.f(x), "f", "fit")],
            [["Aᵀ grad g =", *back], ["=", bracketed(gradient, "grad", "gradient")]],
            ["measured grad f =", bracketed(numerical_gradient(self.f, x).round(6), "measured")],
        ]
        sides = [
            (self.axes, [*before, self.handle()], "Input plane: f(x) = g(Ax)"),
            (self.image_axes, after, "Image plane: g(z) = ‖z − y‖²"),
        ]
        return Scene(
            [*(Panel(*side, height=1.2, equal=True) for side in sides), Formulas(numbers)],
            f"A takes x = {spoken(x)} to z = {spoken(z)}. There grad g is {spoken(outer)}, "
            f"which A transpose carries back to {spoken(gradient)}.",
        )


chain_rule = explorer(ChainRule)
