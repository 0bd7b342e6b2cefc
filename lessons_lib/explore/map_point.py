"""A point that moves over a map of the plane: what the calculus explorers share."""

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib.exercises.engine.answers import Shape, in_words
from lessons_lib.explore.controls import Control, Slider
from lessons_lib.explore.state import Position, State
from lessons_lib.maths.arrays import Matrix, Vector
from lessons_lib.scene import Axis, Handles, four_digits, rows

MISSING = np.full(2, np.nan)
TURN = np.linspace(0, 2 * np.pi, 91)
CIRCLE = rows(np.cos(TURN), np.sin(TURN))


class Bounded:
    """An array attribute of a fixed shape, whose entries stay within the reach of the sliders."""

    def __init__(self, *shape: int) -> None:
        self.shape: Shape = shape

    def __set_name__(self, _owner: object, name: str) -> None:
        self.name = name

    def __get__(self, state: "MapPoint", _owner: object) -> Matrix:
        return np.array(vars(state)[self.name])

    def __set__(self, state: "MapPoint", value: ArrayLike) -> None:
        array, axis = np.array(value, dtype=float), state.axes[0]
        if array.shape != self.shape:
            raise ValueError(f"{self.name} must be {in_words(self.shape)}.")
        if not axis.holds(array):
            raise ValueError(
                f"The entries of {self.name} must be from {axis.low:g} to {axis.high:g}."
            )
        vars(state)[self.name] = array


class ArrayElement:
    """One number in an array attribute, at one or more places, for a slider to set."""

    def __init__(self, array: str, *places: int | tuple[int, int]) -> None:
        self.array, self.places = array, places

    def __get__(self, state: State, _owner: object) -> float:
        return float(getattr(state, self.array)[self.places[0]])

    def __set__(self, state: State, value: float) -> None:
        array = getattr(state, self.array)
        for place in self.places:
            array[place] = value
        setattr(state, self.array, array)


class MapPoint(State):
    """`x` is a point of a square map, whose sides run from `low` to `high`."""

    x, x1, x2 = Bounded(2), ArrayElement("x", 0), ArrayElement("x", 1)

    def __init__(self, x: ArrayLike, low: float, high: float) -> None:
        self.axes = [Axis(label, float(low), float(high)) for label in ("x₁", "x₂")]
        self.x = x

    def controls(self) -> list[Control]:
        return [
            Slider.along(axis, f"x{i}", axis.label, group="point")
            for i, axis in enumerate(self.axes, 1)
        ]

    def drag(self, name: str, index: int, to: Position) -> None:
        """A point stops at the limit of its sliders, even in a panel that reaches further."""
        super().drag(name, index, [v if v is None else self.axes[0].nearest(v) for v in to])

    def handle(self) -> Handles:
        return Handles(self.x, label="point x", name="x", spoken="Point x")


def spoken(vector: Vector) -> str:
    return f"({', '.join(map(four_digits, vector))})"
