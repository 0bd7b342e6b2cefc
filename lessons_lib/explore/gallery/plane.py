"""The least-squares plane through a cloud of points with two predictors."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from lessons_lib.explore.explorer import explorer
from lessons_lib.explore.points import NO_FIT, Points
from lessons_lib.explore.state import Position
from lessons_lib.explore.yours import your_heights
from lessons_lib.maths import bases
from lessons_lib.maths.arrays import Matrix, Vector
from lessons_lib.scene import Area, Axis, Formulas, Handles, Line, Mark, Number, Panel, Piece, Scene
from lessons_lib.scene import four_digits as digits
from lessons_lib.scene.shapes import grid, mesh

AZIMUTHS = np.array([-125, -55, 55, 125])
SLOPES = ("slope β₁ along x", "slope β₂ along z")


class Plane(Points):
    """Move the points, and the plane y = β₀ + β₁x + β₂z follows. `x` has the columns x and z.

    `your_matrix(x, z)` returns a design matrix, whose fit is drawn as a dashed net.
    """

    predictors = 2
    basis = bases.factors()

    def __init__(
        self,
        x: object,
        y: object,
        *,
        labels: Sequence[str] = (),
        your_matrix: Callable[..., Any] | None = None,
        drop_missing: bool = False,
    ) -> None:
        super().__init__(x, y, labels, drop_missing)
        self.your_matrix = your_matrix
        if not labels and self.data.x_names == ("x1", "x2"):  # call them what the sliders do
            self.axes[:2] = map(Axis.around, "xz", self.x.T)
        # Stand downhill of the plane, so as to see its face and not its edge.
        best, _ = self.try_fit()
        rises = best.beta[1:] * [axis.span for axis in self.axes[:2]] if best else np.zeros(2)
        angles = np.radians(AZIMUTHS)
        self.view = float(AZIMUTHS[np.argmin(rises @ [np.cos(angles), np.sin(angles)])]), 18.0

    def drag(self, name: str, index: int, to: Position) -> None:
        self.move(index, *to)  # in the cube or on its floor, they are the same points

    def scene(self) -> Scene:
        best, notice = self.try_fit()
        marks = [*self.plane_marks(best.curve), self.error_marks(best.residuals)] if best else []
        beta, std_errors = (best.beta, best.std_errors) if best else np.full((2, 3), np.nan)
        numbers: list[Piece] = [
            [
                f"β{index} =",
                Number(beta[k], f"beta{k}", "fit"),
                "±",
                Number(std_errors[k], f"se{k}"),
            ]
            for k, index in enumerate("₀₁₂")
        ]
        numbers.append(["R =", Number((best or NO_FIT).rss, "R", "error")])
        summary = f"The best plane has the coefficients {', '.join(map(digits, beta))}."
        if self.your_matrix is not None:
            places = grid(self.axes[0], self.axes[1], 9)
            fitted, net, failure = your_heights(
                self.your_matrix, self.x, self.y, places.reshape(-1, 2)
            )
            net[(net < self.axes[2].low) | (net > self.axes[2].high)] = np.nan
            wires = mesh(np.dstack([places, net.reshape(9, 9)]))
            marks.append(Line(wires, "yours", "fit with your X", width=1.5, dash="dashed"))
            total = ((self.y - fitted) ** 2).sum()
            numbers.append(["your R =", Number(total, "your R", "yours")])
            summary += f" Your R is {digits(total)}."
            notice = notice or failure
        cube = [*marks, self.handles()]
        floor = Handles(self.x, name="floor", spoken="Floor point", selected=self.selected)
        panels = [
            Panel(
                self.axes, cube, "The data (drag to turn)", share=0.64, height=1.3, view=self.view
            ),
            Panel(self.axes[:2], [floor], "The predictors, from above", share=0.36, height=1.3),
        ]
        return Scene([*panels, Formulas(numbers)], f"{self.where()} {notice or summary}", notice)

    def plane_marks(self, height: Callable[[Matrix], Vector]) -> list[Mark]:
        """The plane, and the two lines in it that pass the selected point."""
        (x, z, _), (x0, z0) = self.axes, self.x[self.selected]
        corners = [(x.low, z.low), (x.high, z.low), (x.high, z.high), (x.low, z.high)]
        places = np.array([*corners, (x.low, z0), (x.high, z0), (x0, z.low), (x0, z.high)])
        lifted = np.column_stack([places, height(places)])
        outline = self.inside(lifted[:4], lifted[[1, 2, 3, 0]])
        return [
            Area(outline, "fit", "best plane", opacity=0.2),
            Line(np.concatenate([outline, outline[:1]]), "fit", width=1),
            Line(self.inside(lifted[[4]], lifted[[5]]), "gradient", SLOPES[0]),
            Line(self.inside(lifted[[6]], lifted[[7]]), "other", SLOPES[1], dash="dashed"),
        ]

    def inside(self, starts: Matrix, ends: Matrix) -> Matrix:
        """The two ends of what is left of each segment between the cube's floor and its lid."""
        y, steps = self.axes[2], ends - starts
        rises = np.where(steps[:, 2:] == 0, 1e-12 * y.span, steps[:, 2:])
        shares = np.sort(([y.low, y.high] - starts[:, 2:]) / rises).clip(0, 1)
        cut = starts[:, None] + shares[:, :, None] * steps[:, None]
        return np.reshape(cut[shares[:, 0] < shares[:, 1]], (-1, 3))


plane = explorer(Plane)
