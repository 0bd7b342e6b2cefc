"""The one place where a user's x and y become clean float64 arrays, or are refused."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lessons_lib.fitting.conversion import (
    Column,
    as_array,
    as_numbers,
    check_count,
    convert,
    count,
    is_pandas,
    row,
    unit,
)
from lessons_lib.maths.arrays import Matrix, Vector
from lessons_lib.maths.errors import FitError

MAX_COLUMNS = 500


@dataclass(frozen=True, eq=False)
class Observations:
    """Finite float64 copies of the data, and what is needed to read more x the same way."""

    x: Matrix  # (n,) for one variable, (n, k) for several
    y: Vector
    x_names: tuple[str, ...]
    y_name: str
    dropped: int  # rows left out for a missing value
    kinds: tuple[str, ...]  # of each column of x, and then of y
    origins: tuple[np.datetime64 | None, ...]  # the first date in each column of x
    weights: Vector | None = None

    @property
    def origin(self) -> np.datetime64 | None:
        """The date from which x counts days, if x is dates."""
        return next((origin for origin in self.origins if origin is not None), None)

    @property
    def units(self) -> tuple[str, ...]:
        """For each column of x, and then y: "days from 2024-01-01", "days" or ""."""
        return tuple(map(unit, self.kinds, [*self.origins, None]))

    @property
    def used(self) -> slice | NDArray[np.bool_]:
        """The points that count: all but those of weight 0."""
        return slice(None) if self.weights is None else self.weights > 0

    def without_zero_weights(self) -> "Observations":
        if self.weights is None:
            return self
        if not (used := self.weights > 0).any():
            raise FitError("Every weight is 0, so there are no points to fit.")
        return replace(self, x=self.x[used], y=self.y[used], weights=self.weights[used])

    def coordinate(self, value: Any, column: int = 0) -> float:
        """Where one number, date or duration lies on the axis of a column of x, or of y (−1).

        A number is taken as it is, and on an axis of dates it counts days from the origin.
        """
        name, kind = [*self.x_names, self.y_name][column], self.kinds[column]
        array, date_kind = as_array(value, name)
        if array.ndim:
            raise FitError(f"{name} must be one value, not a list.")
        given = convert(name, array.ravel(), date_kind)
        if given.kind != "numbers":
            check_kind(given, name, kind)
        return float(as_numbers(given, [*self.origins, None][column])[0])

    def read_x(self, x: Any) -> tuple[Matrix, bool]:
        """New x in the order and units of the old, and whether it was a single point."""
        k = len(self.x_names)
        if k > 1 and is_pandas(x, "Series") and len(x) == k:
            x = dict(x.items())  # one row of a table
        elif k > 1 and named_columns(x, "x") is None and as_array(x, "x")[0].shape == (k,):
            x = dict(zip(self.x_names, x, strict=True))  # one point
        table = named_columns(x, "x") or {}
        absent = [name for name in self.x_names if name not in table]
        if not absent:
            x = {name: table[name] for name in self.x_names}
        elif max(k, len(table)) > 1 and table and self.x_names != numbered("x", k):
            raise FitError(f"The fit needs a column called {absent[0]!r}, which x lacks.")
        columns, dimensions = read(x, "x")
        if len(columns) != k:
            raise FitError(
                f"The fit was made with {k} column(s) of x ({', '.join(self.x_names)}), "
                f"but this x has {len(columns)}."
            )
        for column, name, kind in zip(columns, self.x_names, self.kinds, strict=False):
            if column.kind != "numbers":
                check_kind(column, name, kind)
            elif kind.startswith("dates") and not np.isnan(column.values).all():
                raise FitError(
                    f"{name} was fitted as dates, so a bare number could mean a year or a count "
                    'of days. Give a date, such as np.datetime64("2030-01-01"), or the time since '
                    "the first date, such as datetime.timedelta(days=30)."
                )
        points = side_by_side(list(map(as_numbers, columns, self.origins)))
        if np.isinf(points).any():
            raise FitError("x is infinite, so there is nothing to predict. Use a finite x.")
        return points, dimensions == 0


def check_kind(column: Column, name: str, kind: str) -> None:
    """A duration may stand for a date: it is counted from the origin."""
    if column.kind != kind and not (column.kind == "durations" and kind.startswith("dates")):
        raise FitError(f"{name} was fitted as {kind}, but these are {column.kind}.")


def observations(x: Any, y: Any, drop_missing: bool = False, weights: Any = None) -> Observations:
    """Check x and y, pair their rows, and copy them."""
    x, y, weights = (data.to_pandas() if is_xarray(data) else data for data in (x, y, weights))
    y = aligned(y, like=x, advice="x and y")
    weights = aligned(weights, like=y if index_of(x) is None else x, advice="the data and weights")
    (xs, x_dimensions), (ys, y_dimensions) = read(x, "x"), read(y, "y")
    if not (x_dimensions and y_dimensions):
        raise FitError("x and y must each be a list or array, with one value for each point.")
    n = len(xs[0].values)
    if len(ys) != 1:
        raise FitError(f"y must be one column, but it has {len(ys)}. Fit them one at a time.")
    if len(ys[0].values) != n:
        turned = " Give x a row for each point, with np.column_stack or .T." if len(xs) > 1 else ""
        raise FitError(
            f"x has {n} rows but y has {len(ys[0].values)}: each x needs its own y.{turned}"
        )
    if ys[0].kind.startswith("dates"):
        raise FitError("y holds dates. Only x can: did you swap x and y?")

    ws = [] if weights is None else [read_weights(weights, n)]
    columns = complete_rows([*xs, *ys, *ws], drop_missing, index_of(x))
    kept_weights = columns.pop().values if ws else None
    origins = tuple(c.values.min() if c.kind.startswith("dates") else None for c in columns[:-1])
    return Observations(
        x=side_by_side(list(map(as_numbers, columns, origins))),
        y=columns[-1].values,
        x_names=tuple(column.name for column in xs),
        y_name=ys[0].name,
        dropped=n - len(columns[-1].values),
        kinds=tuple(column.kind for column in columns),
        origins=origins,
        weights=kept_weights,
    )


def read_weights(weights: Any, n: int) -> Column:
    (column, *others), _ = read(weights, "weights")
    if others or len(column.values) != n or column.kind != "numbers":
        raise FitError(f"weights must be a list of {n} numbers, one for each point.")
    if (negative := column.values < 0).any():
        where = row(int(negative.argmax()), index_of(weights))
        raise FitError(f"weights is negative in {where}. A weight must be 0 or more.")
    return column._replace(name="weights")


def complete_rows(columns: list[Column], drop_missing: bool, index: Any) -> list[Column]:
    """The rows with no missing value."""
    keep = np.ones(len(columns[0].values), dtype=bool)
    for name, values, _ in columns:
        if (finite := np.isfinite(values)).all():
            continue
        if (infinite := np.isinf(values)).any():
            where = row(int(infinite.argmax()), index)
            raise FitError(f"{name} is infinite in {where}. Correct that value or remove its row.")
        if not drop_missing:
            raise FitError(
                f"{name} is missing in {row(int(finite.argmin()), index)}. "
                "Pass drop_missing=True to leave out the rows with a missing value."
            )
        keep &= finite
    if not keep.any():
        reason = "every row has a missing value" if len(keep) else "x and y are empty"
        raise FitError(f"There are no points to fit: {reason}.")
    return columns if keep.all() else [c._replace(values=c.values[keep]) for c in columns]


def is_xarray(data: object) -> bool:
    return type(data).__name__ == "DataArray" and getattr(data, "ndim", 0) in (1, 2)


def index_of(data: Any) -> Any:
    """The pandas index that labels these rows, if there is one."""
    if isinstance(data, Mapping):
        return next((v.index for v in data.values() if is_pandas(v, "Series")), None)
    return data.index if is_pandas(data, "Series", "DataFrame") else None


def aligned(data: Any, like: object, advice: str) -> Any:
    """`data` with its rows in the order of `like`, if both have row labels."""
    own, wanted = index_of(data), index_of(like)
    if own is None or wanted is None or own.equals(wanted):
        return data
    if isinstance(data, Mapping):
        return {name: aligned(column, like, advice) for name, column in data.items()}
    alike = (len(own), own.nlevels) == (len(wanted), wanted.nlevels)
    if alike and own.is_unique and wanted.is_unique and wanted.isin(own).all():
        return data.reindex(wanted)
    raise FitError(
        f"The indexes of {advice} differ, so it is not clear which rows belong together. "
        "Take them from the same table, or use .to_numpy() to pair them by position."
    )


def named_columns(data: Any, role: str) -> dict[str, Any] | None:
    """The columns of a data frame, a dict or a record array. None for anything else."""
    if is_pandas(data, "DataFrame") or isinstance(data, Mapping):
        pairs = list(data.items())
    elif isinstance(data, np.ndarray) and data.dtype.names:
        pairs = [(name, data[name]) for name in data.dtype.names]
    elif isinstance(getattr(data, "columns", None), list):
        pairs = [(name, data[name]) for name in data.columns]
    else:
        return None
    check_width(len(pairs), role)
    advice = f"the columns of {role}"
    table = {label(name, role): aligned(column, data, advice) for name, column in pairs}
    if len(table) < len(pairs):
        raise FitError(f"Two columns of {role} have the same name. Rename or remove one.")
    return table


def label(name: object, role: str) -> str:
    """A name that is a number would read as part of the equation."""
    text = "" if name is None else str(name)
    return f"column {text}" if text.isdigit() else text or role


def numbered(role: str, width: int) -> tuple[str, ...]:
    return (role,) if width == 1 else tuple(f"{role}{k + 1}" for k in range(width))


def check_width(width: int, role: str) -> None:
    if not 0 < width <= MAX_COLUMNS:
        raise FitError(
            f"{role} has {width:,} columns, but must have from 1 to {MAX_COLUMNS}. Give it a row "
            "for each point: np.column_stack puts lists side by side."
        )


def read(data: Any, role: str) -> tuple[list[Column], int]:
    """The columns in x or y, and whether they came as one point (0), a list (1) or a table (2)."""
    if (table := named_columns(data, role)) is not None:
        check_count(sum(map(count, table.values())), role)
        arrays = {name: as_array(column, name) for name, column in table.items()}
        shape, *others = {array.shape for array, _ in arrays.values()}
        if others or len(shape) > 1:
            raise FitError(f"The columns of {role} must be lists of the same length.")
        columns = [convert(name, array.ravel(), kind) for name, (array, kind) in arrays.items()]
        return columns, 2 if shape else 0
    array, kind = as_array(data, role)
    if array.ndim < 2:
        return [convert(label(getattr(data, "name", None), role), array.ravel(), kind)], array.ndim
    check_width(array.shape[1], role)
    return list(map(convert, numbered(role, array.shape[1]), array.T)), 2


def side_by_side(columns: list[Vector]) -> Matrix:
    return columns[0] if len(columns) == 1 else np.array(columns).T
