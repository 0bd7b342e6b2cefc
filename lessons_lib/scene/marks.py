"""The things that a panel can hold. Each is some points, in the units of the panel's axes."""

from dataclasses import KW_ONLY, dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lessons_lib.scene.palette import Role

MAX_SHAPES = 1000  # above this many points, draw a cloud instead of a shape for each


@dataclass(eq=False)
class Mark:
    """`points` is one point or a row for each: (x, y), or (x, y, z) in a panel with three axes."""

    points: ArrayLike
    role: Role = "data"
    label: str = ""  # its entry in the legend, if any
    _: KW_ONLY
    opacity: float = 1.0

    @property
    def rows(self) -> NDArray[np.float64]:
        return np.atleast_2d(np.asarray(self.points, dtype=float))


@dataclass(eq=False, kw_only=True)
class Line(Mark):
    """A path through the points. A row of NaN lifts the pen."""

    width: float = 2.5
    dash: Literal["solid", "dashed", "dotted"] = "solid"


@dataclass(eq=False, kw_only=True)
class Arrow(Line):
    """From the first point to the second."""


@dataclass(eq=False, kw_only=True)
class Area(Mark):
    """Filled polygons, with a row of NaN between one and the next."""

    opacity: float = 0.15


@dataclass(eq=False, kw_only=True)
class Squares(Area):
    """A square on each vertical segment: square on the page, whatever the axes' units."""


@dataclass(eq=False, kw_only=True)
class Dots(Mark):
    size: float = 4.5  # the radius, in pixels
    shape: Literal["disc", "ring", "diamond"] = "disc"


@dataclass(eq=False, kw_only=True)
class Text(Mark):
    """Words beside a point. The browser tries another side if they would meet other words."""

    text: str
    side: Literal["above right", "above", "below", "right", "centre"] = "above right"


@dataclass(eq=False, kw_only=True)
class Handles(Mark):
    """Points that the student moves. A move is reported under `name`."""

    name: str
    spoken: str = "Point"  # what a screen reader calls each, before its number
    moves: str = "xyz"  # the axes along which they may move
    shape: Literal["disc", "ring"] = "disc"
    selected: int | None = None  # the one that the sliders move, if they move any
    editable: bool = False  # whether points may be added and removed

    @property
    def size(self) -> float:
        """The radius in pixels, which shrinks as the points multiply."""
        count = len(self.rows)
        return 6.5 if count <= 40 else 4 if count <= 300 else 3 if count <= MAX_SHAPES else 1.2
