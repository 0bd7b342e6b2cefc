"""What every explorer is underneath: some state, and a function from it to a scene."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from lessons_lib.explore.controls import Control
from lessons_lib.scene import Scene

Position = Sequence[float | None]  # None where a coordinate stays as it is


class State(ABC):
    """Plain Python, with no widget in it, so it is tested without a browser."""

    @abstractmethod
    def scene(self) -> Scene:
        """The picture of the present state."""

    def controls(self) -> list[Control]:
        """The same controls each time; only their labels, limits and options may change."""
        return []

    def drag(self, name: str, index: int, to: Position) -> None:
        """Move one of the `Handles` called `name`. By default they are the attribute `name`."""
        points = np.array(getattr(self, name), dtype=float)
        place(np.atleast_2d(points)[index], to)
        setattr(self, name, points)

    def settle(self) -> None:  # noqa: B027
        """A move has ended: the one time at which axes may change."""

    def tick(self) -> None:  # noqa: B027
        """Go on to the next moment, while the scene is `playing`."""


def place(point: np.ndarray, to: Position) -> None:
    for axis, value in enumerate(to):
        if value is not None:
            point[axis] = value
