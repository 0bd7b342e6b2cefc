"""How `inputs` reads one column, whatever it is made of, as numbers or dates."""

import datetime as dt
import math
import sys
from collections.abc import Iterator, MappingView, Set
from decimal import Decimal
from numbers import Integral, Real
from operator import length_hint
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lessons_lib.maths.arrays import Vector
from lessons_lib.maths.errors import FitError

MAX_ENTRIES = 30_000_000  # in x, and in the design matrix


class Column(NamedTuple):
    """One variable. Its values are float64, or datetime64 if they are dates."""

    name: str
    values: NDArray[Any]
    kind: str = "numbers"  # or "durations", "dates", "dates with a time zone"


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
    # In finding one type for all, numpy may have turned 1 into "1" or a day, or rounded 2⁶⁰ + 1.
    if not isinstance(data, np.ndarray):
        listed = isinstance(data, list | tuple)
        if listed and array.ndim == 2 and any(map(np.ma.isMaskedArray, data)):
            array = np.ma.vstack(data)
        elif array.dtype.kind in ("USmc" if listed else "") or (
            array.dtype.kind == "f" and (abs(array) >= 2.0**53).any()
        ):
            array = np.array(data, dtype=object)
    return (np.asarray(array) if isinstance(array, np.matrix) else array), kind


def convert(name: str, values: NDArray[Any], date_kind: str = "dates") -> Column:
    """A fresh column of floats or dates, with NaN or NaT for whatever is missing."""
    # A plain array is ruled out first, since numpy takes a while to load `ma`.
    if type(values) is not np.ndarray and isinstance(values, np.ma.MaskedArray):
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
    if type(item) in (float, int):
        return "numbers", item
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


def unit(kind: str, origin: np.datetime64 | None) -> str:
    if origin is None:
        return "days" if kind == "durations" else ""
    date = str(np.datetime_as_string(origin, unit="auto")).replace("T", " ")
    return f"days from {date} UTC" if kind.endswith("zone") else f"days from {date}"
