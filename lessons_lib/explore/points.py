"""Data points that move, and everything about them that explorers share."""

from collections.abc import Sequence
from dataclasses import replace
from math import nan
from typing import Any

import numpy as np

from lessons_lib.explore.controls import Button, Control, Slider
from lessons_lib.explore.state import Position, State, place
from lessons_lib.fitting import Fit, FitError
from lessons_lib.fitting.fitters import best_fit
from lessons_lib.fitting.inputs import observations
from lessons_lib.fitting.plots import with_unit
from lessons_lib.maths.arrays import Matrix, Vector
from lessons_lib.maths.bases import Basis
from lessons_lib.scene import Axis, Handles, Line, Mark, Squares, four_digits, segments
from lessons_lib.scene.marks import MAX_SHAPES

MAX_POINTS = 100_000


class NoFit:
    """Stands in where the points determine no fit, as `best or NO_FIT`. NaN shows as a dash."""

    a = b = rss = r_squared = nan


NO_FIT = NoFit()


class Coordinate:
    """One coordinate of the selected point, as an attribute that a slider can set."""

    def __init__(self, axis: int) -> None:
        self.axis = axis

    def __get__(self, state: "Points", _owner: object) -> float:
        return float(state.points[state.selected, self.axis])

    def __set__(self, state: "Points", value: float) -> None:
        to: list[float | None] = [None] * len(state.axes)
        to[self.axis] = value
        state.move(state.selected, *to)


class Points(State):
    """`points` has a row for each point: (x, y), or (x, z, y) with two predictors."""

    predictors = 1  # the columns that x must have
    editable = True  # whether points may be added and removed
    basis: Basis | None = None  # a line, unless a subclass says otherwise
    point_x, point_z, point_y = Coordinate(0), Coordinate(1), Coordinate(-1)

    def __init__(
        self, x: object, y: object, labels: Sequence[str] = (), drop_missing: bool = False
    ) -> None:
        self.data = data = observations(x, y, drop_missing)
        if len(data.y) > MAX_POINTS:
            raise ValueError(
                f"An explorer holds up to {MAX_POINTS:,} points, and these are {len(data.y):,}. "
                "Explore a sample of them; `fit` takes them all."
            )
        if len(data.x_names) != self.predictors:
            raise ValueError(
                f"This explorer needs {self.predictors} column(s) of x, not {len(data.x_names)}."
            )
        if labels and (isinstance(labels, str) or len(labels) != self.predictors + 1):
            raise ValueError(f"labels must be {self.predictors + 1} texts, one for each axis.")
        self.points: Matrix = np.column_stack([data.x, data.y])
        self.selected = 0
        labels = labels or list(map(with_unit, [*data.x_names, data.y_name], data.units))
        self.axes = list(map(Axis.around, map(str, labels), self.points.T))

    def read_test_set(self, name: str, pair: Sequence[object] | None, drop_missing: bool) -> Matrix:
        """The rows of the argument `name`, a pair (x, y) or None. The axes grow to hold them."""
        if pair is None:
            return np.empty((0, 2))
        if len(pair) != 2:
            raise ValueError(f"{name} must be a pair: (x, y).")
        new = observations(self.data.read_x(pair[0])[0], pair[1], drop_missing)
        test = np.column_stack([new.x, new.y])
        both = np.vstack([self.points, test]).T
        self.axes = list(map(Axis.around, [axis.label for axis in self.axes], both))
        return test

    @property
    def x(self) -> Matrix:
        return (self.points[:, 0] if self.predictors == 1 else self.points[:, :-1]).copy()

    @property
    def y(self) -> Vector:
        return self.points[:, -1].copy()

    @property
    def fit(self) -> Fit:
        """The least-squares fit of the points as they are now."""
        return self.fit_with(self.basis)

    def fit_with(self, basis: Basis | None, absolute: bool = False) -> Fit:
        return best_fit(replace(self.data, x=self.x, y=self.y), basis, absolute)

    def try_fit(self) -> tuple[Fit | None, str]:
        """The fit, or None and the reason why there is none."""
        try:
            return self.fit, ""
        except FitError as error:
            return None, str(error)

    @property
    def point(self) -> int:
        """The selected point, counting from 1 as the page does."""
        return self.selected + 1

    @point.setter
    def point(self, number: int) -> None:
        self.selected = self.checked(number - 1)

    def checked(self, index: int) -> int:
        if not 0 <= index < len(self.points):
            raise ValueError(f"There is no such point. The picture has {len(self.points)} in all.")
        return index

    def move(self, index: int, *to: Any, **named: Any) -> None:
        """Move and select a point, counting from 0: `move(0, 1.5, 3)` or `move(0, y=3)`.

        On an axis of dates, give a date, or a number of days as the axis counts them.
        """
        names = ["x", "y"] if self.predictors == 1 else ["x", "z", "y"]
        given = dict(zip(names, to, strict=False)) | named
        if len(to) > len(names) or set(given) - set(names):
            raise ValueError(f"A point has the coordinates {', '.join(names)}.")
        moved = self.points[self.checked(index)].copy()
        columns = [*range(self.predictors), -1]
        place(moved, list(map(self.on_axis, map(given.get, names), columns)))
        if not np.isfinite(moved).all():
            raise ValueError("A point's coordinates must be finite numbers.")
        self.points[index], self.selected = moved, index

    def on_axis(self, value: Any, column: int) -> float | None:
        if value is None or isinstance(value, float):
            return value
        return self.data.coordinate(value, column)

    def drag(self, name: str, index: int, to: Position) -> None:
        if name == "points":
            self.move(index, *to)
        else:
            super().drag(name, index, to)

    def add(self, *at: Any) -> None:
        """Add a point: where you say, or else where there is room."""
        if len(self.points) >= MAX_POINTS:
            raise ValueError(f"An explorer holds up to {MAX_POINTS:,} points.")
        shares = np.random.default_rng(len(self.points)).uniform(0.2, 0.8, len(self.axes))
        free = [axis.value_at(share) for axis, share in zip(self.axes, shares, strict=True)]
        self.points = np.vstack([self.points, free])
        self.move(len(self.points) - 1, *at)

    def remove(self, index: int | None = None) -> None:
        """Remove a point: the selected one, unless you say which."""
        if len(self.points) == 1:
            raise ValueError("The last point stays. Add another, or press Reset.")
        index = self.selected if index is None else self.checked(index)
        self.points = np.delete(self.points, index, axis=0)
        self.selected = min(index, len(self.points) - 1)

    def settle(self) -> None:
        self.axes = [
            axis if axis.holds(values) else Axis.around(axis.label, values)
            for axis, values in zip(self.axes, self.points.T, strict=True)
        ]

    def controls(self) -> list[Control]:
        names = "xy" if self.predictors == 1 else "xzy"
        controls: list[Control] = [Slider("point", "point", 1, len(self.points), group="point")]
        for axis, name in zip(self.axes, names, strict=True):
            controls.append(Slider.along(axis, f"point_{name}", name, group="point"))
        if self.editable:
            controls.append(Button("add", "Add a point", group="edit"))
            controls.append(Button("remove", "Remove it", group="edit"))
        return controls

    def handles(self, label: str = "data", moves: str = "xyz") -> Handles:
        """The points, as the mark to put last in a panel on `self.axes`."""
        return Handles(
            self.points.copy(),
            label=label,
            name="points",
            moves=moves,
            selected=self.selected,
            editable=self.editable,
        )

    def error_marks(self, residuals: Vector, squares: bool = False) -> Mark:
        """A vertical segment, or a square, from each point to the fit."""
        n = len(self.points)
        shown = slice(self.selected, self.selected + 1) if n > MAX_SHAPES else slice(None)
        on_fit = self.points[shown].copy()
        on_fit[:, -1] -= residuals[shown]
        sides = segments(self.points[shown], on_fit)
        label = "this point's residual" if n > MAX_SHAPES else "residuals"
        if squares:
            return Squares(sides, "error", f"{label}, squared", opacity=0.16)
        return Line(sides, "error", label, width=1.6 if n <= 100 else 0.8)

    def where(self) -> str:
        """The selected point in words, to start a description."""
        position = ", ".join(map(four_digits, self.points[self.selected]))
        return f"Point {self.point} of {len(self.points)} is at ({position})."
