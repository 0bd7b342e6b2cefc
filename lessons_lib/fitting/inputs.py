"""The one place where a user's x and y become clean float64 arrays, or are refused."""

import datetime as dt
import math
import sys
from collections.abc import Iterator, Mapping, MappingView, Set
from dataclasses import dataclass
from decimal import Decimal
from numbers import Integral, Real
from operator import length_hint
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lessons_lib.maths.arrays import Matrix, Vector
from lessons_lib.maths.errors import FitError

MAX_ENTRIES = 30_000_000  # in x, and in the design matrix
MAX_COLUMNS = 500


class Column(NamedTuple):
    """One variable. Its values are float64, or datetime64 if they are dates."""

    name: str
    values: NDArray[Any]
    kind: str = "numbers"  # or "durations", "dates", "dates with a time zone"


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

    @property
    def origin(self) -> np.datetime64 | None:
        """The date from which x counts days, if x is dates."""
        return next((origin for origin in self.origins if origin is not None), None)

    @property
    def units(self) -> tuple[str, ...]:
        """For each column of x, and then y: "days from 2024-01-01", "days" or ""."""
        return tuple(map(unit, self.kinds, [*self.origins, None]))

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
            if column.kind not in (kind, "numbers"):
                raise FitError(f"{name} was fitted as {kind}, but these are {column.kind}.")
        return side_by_side(list(map(as_numbers, columns, self.origins))), dimensions == 0


def observations(x: Any, y: Any, drop_missing: bool = False) -> Observations:
    """Check x and y, pair their rows, and copy them."""
    x, y = (data.to_pandas() if is_xarray(data) else data for data in (x, y))
    y = aligned(y, like=x, advice="x and y")
    (xs, x_dimensions), (ys, y_dimensions) = read(x, "x"), read(y, "y")
    if not (x_dimensions and y_dimensions):
        raise FitError("x and y must each be a list or array, with one value for each point.")
    n = len(xs[0].values)
    if len(ys) != 1:
        raise FitError(f"y must be one column, but it has {len(ys)}. Fit them one at a time.")
    if len(ys[0].values) != n:
        turned = " Give x a row for each point, with np.column_stack or .T." * (len(xs) > 1)
        raise FitError(
            f"x has {n} rows but y has {len(ys[0].values)}: each x needs its own y.{turned}"
        )
    if ys[0].kind.startswith("dates"):
        raise FitError("y holds dates. Only x can: did you swap x and y?")

    columns = complete_rows([*xs, *ys], drop_missing, index_of(x))
    origins = tuple(c.values.min() if c.kind.startswith("dates") else None for c in columns[:-1])
    return Observations(
        x=side_by_side(list(map(as_numbers, columns, origins))),
        y=columns[-1].values,
        x_names=tuple(column.name for column in xs),
        y_name=ys[0].name,
        dropped=n - len(columns[-1].values),
        kinds=tuple(column.kind for column in columns),
        origins=origins,
    )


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


def row(position: int, index: Any = None) -> str:
    key = position if index is None else index[position]
    labelled = "" if str(key) == str(position) else f"; its index is {key}"
    return f"row {position} (counting from 0{labelled})"


def is_pandas(data: object, *classes: str) -> bool:
    """Nothing can be a pandas object until pandas is imported, so this need not import it."""
    pandas = sys.modules.get("pandas")
    if pandas is None or type(data) is np.ndarray:
        return False
    return isinstance(data, tuple(getattr(pandas, name, ()) for name in classes))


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
    if own.is_unique and wanted.is_unique and len(own) == len(wanted) and wanted.isin(own).all():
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


def count(data: Any) -> int:
    return math.prod(data.shape) if hasattr(data, "shape") else length_hint(data, 1)


def check_count(values: int, name: str) -> None:
    if values > MAX_ENTRIES:
        raise FitError(f"{name} has {values:,} values, and the limit is {MAX_ENTRIES:,}.")


def as_array(data: Any, name: str) -> tuple[NDArray[Any], str]:
    """A numpy array of at most two dimensions, and the kind of its dates if it has any."""
    if isinstance(data, Iterator | MappingView):
        raise FitError(f"{name} is a {type(data).__name__} object. Wrap it in list(…) first.")
    if isinstance(data, Set):
        raise FitError(f"{name} is a set, which has no order to pair x with y. Use a list.")
    if isinstance(data, str | bytes):
        raise FitError(f"{name} is the text {data!r:.60}. Pass the numbers or dates themselves.")
    check_count(count(data), name)
    kind = "dates"
    if is_pandas(data, "Series", "Index") and getattr(data.dtype, "tz", None) is not None:
        data, kind = data.array.tz_convert(None), "dates with a time zone"
    try:
        array = np.asanyarray(data)
    except (ValueError, TypeError) as error:
        raise FitError(f"The rows of {name} must all have the same length.") from error
    if array.ndim > 2:
        raise FitError(f"{name} has shape {array.shape}. Give a list, or a table of rows.")
    # In finding one type for all, numpy may have turned 1 into "1" or rounded 2⁶⁰ + 1.
    if not isinstance(data, np.ndarray) and (
        array.dtype.kind in "USc" or array.dtype.kind == "f" and (abs(array) >= 2.0**53).any()
    ):
        array = np.array(data, dtype=object)
    return (np.asarray(array) if isinstance(array, np.matrix) else array), kind


def convert(name: str, values: NDArray[Any], date_kind: str = "dates") -> Column:
    """A fresh column of floats or dates, with NaN or NaT for whatever is missing."""
    if isinstance(values, np.ma.MaskedArray):
        present = ~np.ma.getmaskarray(values)
        return with_gaps(convert(name, values.data[present], date_kind), present)
    match values.dtype.kind:
        case "b" | "f":
            return Column(name, values.astype(float))
        case "i" | "u":
            return Column(name, from_integers(name, values))
        case "M":
            return Column(name, values.astype(np.promote_types(values.dtype, "M8[s]")), date_kind)
        case "m" if np.datetime_data(values.dtype)[0] not in ("Y", "M"):
            return Column(name, values / np.timedelta64(1, "D"), "durations")
        case "m":
            raise FitError(f"{name} is in months or years, which vary in length. Use .astype(int).")
    return from_objects(name, values.tolist())


def with_gaps(column: Column, present: NDArray[np.bool_]) -> Column:
    values = np.full(len(present), None, dtype=column.values.dtype)
    values[present] = column.values
    return column._replace(values=values)


def from_integers(name: str, values: NDArray[Any]) -> Vector:
    """Integers past 2⁵³ are rounded in float64, which matters when they are close together."""
    floats = values.astype(float)
    if len(floats) and abs(floats).max() >= 2**53:
        exact = values.tolist()
        lost = max(abs(int(rounded) - value) for rounded, value in zip(floats, exact, strict=True))
        if lost * 10**14 > max(exact) - min(exact) > 0:
            raise FitError(
                f"{name} holds whole numbers too long for float64 to keep their last digits. "
                "Subtract the smallest from all of them first."
            )
    return floats


def from_objects(name: str, items: list[Any]) -> Column:
    """A column of Python objects, which must all be numbers, all dates or all durations."""
    present, values, first = np.zeros(len(items), dtype=bool), [], None
    for position, item in enumerate(items):
        if is_missing(item):
            continue
        kind, value = interpret(item)
        if kind is None:
            advice = "Write it as a real number, or leave out its row."
            if isinstance(item, str | bytes):
                advice = (
                    "That is text. Convert the column with pd.to_numeric, pd.to_datetime or, "
                    "for categories, pd.get_dummies."
                )
            raise FitError(f"{name} holds {item!r:.60} in {row(position)}. {advice}")
        if kind != (first := first or kind):
            raise FitError(f"{name} starts with {first} but has {kind} from {row(position)}.")
        present[position] = True
        values.append(value)
    if first not in (None, "numbers"):
        return with_gaps(convert(name, np.array(values), str(first)), present)
    try:
        numbers = np.array(values, dtype=object)
        whole = all(isinstance(value, int) for value in values)
        floats = from_integers(name, numbers) if whole else numbers.astype(float)
    except OverflowError as error:
        raise FitError(f"{name} holds a number beyond 1e308. Use larger units.") from error
    return with_gaps(Column(name, floats), present)


def is_missing(item: Any) -> bool:
    if item is None or item is np.ma.masked or type(item).__name__ in ("NAType", "NaTType"):
        return True
    return isinstance(item, float | np.floating) and item != item


def interpret(item: Any) -> tuple[str | None, Any]:
    """What kind of thing one value is, and its nearest numpy equivalent."""
    if is_pandas(item, "Period"):
        item = item.start_time
    if isinstance(item, dt.datetime) and item.tzinfo is not None:
        return "dates with a time zone", interpret(item.astimezone(dt.UTC).replace(tzinfo=None))[1]
    if is_pandas(item, "Timestamp", "Timedelta"):
        item = item.to_numpy()
    if isinstance(item, dt.date | np.datetime64):
        return "dates", np.datetime64(item)
    if isinstance(item, dt.timedelta | np.timedelta64):
        return "durations", np.timedelta64(item)
    if isinstance(item, Integral | np.bool_):
        return "numbers", int(item)
    return ("numbers" if isinstance(item, Real | Decimal) else None), item


def as_numbers(column: Column, origin: np.datetime64 | None) -> Vector:
    """Dates become days from the origin, by way of whole seconds, which cannot overflow."""
    if origin is None or column.values.dtype.kind != "M":
        return column.values
    second = np.timedelta64(1, "s")
    whole, start = column.values.astype("M8[s]"), origin.astype("M8[s]")
    fraction = (column.values - whole) / second - (origin - start) / second
    return np.asarray(((whole - start) / second + fraction) / 86_400)


def side_by_side(columns: list[Vector]) -> Matrix:
    return columns[0] if len(columns) == 1 else np.array(columns).T


def unit(kind: str, origin: np.datetime64 | None) -> str:
    if origin is None:
        return "days" if kind == "durations" else ""
    date = str(np.datetime_as_string(origin, unit="auto")).replace("T", " ")
    return f"days from {date}" + " UTC" * kind.endswith("zone")
