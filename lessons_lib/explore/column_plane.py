"""The vector y above the plane of X's two columns, for three points."""

from dataclasses import dataclass
from math import hypot
from typing import Self

import numpy as np

from lessons_lib.maths.arrays import Matrix, Vector
from lessons_lib.scene import Area, Arrow, Axis, Dots, Line, Mark, Panel, Text, grid, mesh, rows

ONES, ORIGIN = np.ones(3), np.zeros(3)
VIEW = (-78, 25)
(SIN_A, SIN_E), (COS_A, COS_E) = np.sin(np.radians(VIEW)), np.cos(np.radians(VIEW))
PAGE = np.array([[-SIN_A, COS_A, 0], [-COS_A * SIN_E, -SIN_A * SIN_E, COS_E]])  # right, and up


def unit(vector: Vector) -> Vector:
    return vector / (np.linalg.norm(vector) or 1)


def turning(x: Vector) -> Matrix:
    """The rotation that lays the plane of the columns flat. It keeps every length and angle."""
    along = unit(ONES)
    across = unit(x.mean() - x if np.ptp(x) else np.array([1.0, 0, -1]))
    return np.array([along, across, np.cross(along, across)])


@dataclass(frozen=True)
class ColumnPlane:
    """A window on the space of vectors: a patch of the plane, and the room above it."""

    patch: tuple[Axis, Axis]
    centre: Vector
    height: float  # of the window, which is twice as wide
    side: float  # −1 mirrors the picture, so that y stands above the plane

    @classmethod
    def around(cls, x: Vector, y: Vector, *others: Vector, side: float | None = None) -> Self:
        tips = np.array([ORIGIN, ONES, x, *others, y]) @ turning(x).T
        side = side or (1 if tips[-1, 2] >= 0 else -1)
        margin = 0.17 * np.ptp(tips, axis=0).max()
        along, across = (Axis("", min(v) - margin, max(v) + margin) for v in tips.T[:2])
        corners = rows(*grid(along, across, 2).reshape(-1, 2).T, 0)
        tip = tips[-1] * [1, 1, side]
        right, up = PAGE @ np.vstack([corners, tip, tip + [0, 0, margin]]).T
        centre = np.array([along.middle, across.middle, 0])
        centre[2] = ((up.min() + up.max()) / 2 - PAGE[1] @ centre) / PAGE[1, 2]
        return cls((along, across), centre, max(np.ptp(right) / 2, 1.05 * np.ptp(up)), side)

    def keeping(self, x: Vector, y: Vector, *others: Vector) -> Self:
        """This window, or a new one if a vector has left it or they all look small in it."""
        tips = self.placed(x, x, y, *others)
        in_sight = abs((tips - self.centre) @ PAGE[1]).max() < 0.4 * self.height
        over_patch = all(map(Axis.holds, self.patch, tips.T))
        new = self.around(x, y, *others, side=self.side)
        return self if in_sight and over_patch and new.height > 0.7 * self.height else new

    def placed(self, x: Vector, *vectors: Vector) -> Matrix:
        return np.array(vectors) @ turning(x).T * [1, 1, self.side]

    def plane(self, collapsed: bool) -> list[Mark]:
        along, across = self.patch
        if collapsed:
            return [
                Line(rows([along.low, along.high], 0, 0), "fit", "column space of X", opacity=0.4)
            ]
        wires = rows(*np.moveaxis(grid(along, across, 7), -1, 0), 0)
        corners = wires[[0, 0, -1, -1], [0, -1, -1, 0]]
        return [
            Area(corners, "fit", "column space of X", opacity=0.13),
            Line(mesh(wires), "fit", width=0.8, opacity=0.2),
        ]

    def marks(self, x: Vector, y: Vector, fitted: Vector, yours: Vector | None) -> list[Mark]:
        ones, column, tip, foot = self.placed(x, ONES, x, y, fitted)
        size = min(0.05 * self.patch[0].span, hypot(*foot) / 2, hypot(*(tip - foot)) / 2)
        back, up = size * unit(-foot), size * unit(tip - foot)
        corner = [foot + back, foot + back + up, foot + up]
        marks = [
            *self.plane(collapsed=not np.ptp(x)),
            Area([ORIGIN, foot, tip], "data", opacity=0.05),
            Arrow([ORIGIN, ones], "other", "columns of X", width=2),
            Arrow([ORIGIN, column], "other", width=2),
            Area([foot, *corner], "error", opacity=0.25),
            Line(corner, "error", width=1.5),
            Arrow([ORIGIN, foot], "fit", width=3),
            Arrow([foot, tip], "error", width=3),
            Arrow([ORIGIN, tip], "data", width=3),
            Dots(ORIGIN, size=3),
            Text(tip, text="y", side="above" if tip[2] >= 0 else "below"),
            Text(foot, "fit", text="ŷ = Xβ", side="below" if tip[2] >= 0 else "above"),
            Text((foot + tip) / 2, "error", text="ε", side="right"),
            Text(ones, "other", text="1"),
            Text(column, "other", text="x"),
        ]
        if yours is not None:
            (own,) = self.placed(x, yours)
            marks.append(Line([own, tip], "yours", "your ε", dash="dashed"))
            marks.append(Dots(own, "yours", size=7, shape="ring"))
        return marks

    def panel(self, marks: list[Mark], title: str, share: float, height: float) -> Panel:
        # One length for all three axes, or the right angle would not look like one.
        axes = [Axis("", at - self.height / 2, at + self.height / 2) for at in self.centre]
        return Panel(axes, marks, title, share=share, height=height, view=VIEW, bare=True)
