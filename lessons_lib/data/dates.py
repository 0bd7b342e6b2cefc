"""A column of dates: the order of day, month and year, and the values."""

import re
from collections.abc import Callable
from functools import partial
from operator import getitem
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lessons_lib.data.cells import Cells, Distinct
from lessons_lib.data.reading import Reading
from lessons_lib.data.spelling import match_date, shape_of

_EPOCH = np.datetime64(0, "us")
_NANOSECOND_REACH = np.timedelta64(106_750, "D")  # the years 1678 to 2262
# Where the year, the month and the day stand.
_ORDERS = {"day first": (2, 1, 0), "month first": (2, 0, 1), "year first": (0, 1, 2)}


class Dates:
    def __init__(self, name: str, cells: Cells, reading: Reading) -> None:
        self.name, self.cells, self.reading = name, cells, reading
        self.shapes = Distinct(cells.changed(shape_of))
        self.matches = {shape: match for shape in self.shapes.texts if (match := match_date(shape))}

    def values(self) -> NDArray[Any]:
        """NaT where a cell is no date. The order that reads most cells is the one meant."""
        days, clock = self._days_and_clock()
        unordered = next((match for match in self.matches.values() if match["unordered"]), None)
        if unordered is None:
            return _in_order(days, clock, "year first")
        orders = [order for order in _ORDERS if order != "year first" or unordered["mark"] == "-"]
        found = {order: _in_order(days, clock, order) for order in orders}
        fewest = min(np.isnat(dates).sum() for dates in found.values())
        best = {order: dates for order, dates in found.items() if np.isnat(dates).sum() == fewest}
        first, *others = best.values()
        if all(np.array_equal(first, other, equal_nan=True) for other in others):
            return first
        cell = next(self.cells.rows(self.shapes.among({unordered[0]}))).text
        reason = f"Column {self.name!r} has dates such as {cell} that read in several ways."
        return best[self.reading.settle("dates", best, reason)]

    def _days_and_clock(self) -> tuple[Distinct, NDArray[Any]]:
        """Days and times are parsed apart, since each repeats far more often than the pair."""
        matches, shapes = self.matches, self.shapes
        cuts = [matches[s].start("time") if s in matches else len(s) for s in shapes.texts]
        heads, tails = np.array([(slice(cut), slice(cut, None)) for cut in cuts]).T
        days = Distinct(map(getitem, self.cells, heads[shapes.places]))
        times = Distinct(map(getitem, self.cells, tails[shapes.places]))
        clock = _timestamps(["1970-01-01" + time for time in times.texts]) - _EPOCH
        return days, clock[times.places]


def _in_order(days: Distinct, clock: NDArray[Any], order: str) -> NDArray[Any]:
    dates = _timestamps([_year_first(day, order) for day in days.texts])
    if clock.dtype == "m8[ns]":
        dates = np.where(abs(dates - _EPOCH) < _NANOSECOND_REACH, dates, np.datetime64("NaT", "s"))
    return np.asarray(dates[days.places] + clock)


def _year_first(cell: str, order: str) -> str:
    if not (match := match_date(cell)) or not match["unordered"]:
        return cell if match else ""
    parts = cell.split(match["mark"])
    year, month, day = (int(parts[i]) for i in _ORDERS[order])
    year += 0 if year > 99 else 2000 if year < 69 else 1900
    return f"{year}-{month:02}-{day:02}" if month <= 12 and day <= 31 else ""


def _timestamps(texts: list[str]) -> NDArray[Any]:
    parse: Callable[..., Any] = partial(pd.to_datetime, errors="coerce", utc=True)
    dates = parse(texts, format="ISO8601").tz_localize(None).to_numpy()
    if worded := [i for i in np.flatnonzero(np.isnat(dates)) if re.search("[A-Za-z,]", texts[i])]:
        dates = dates.astype("M8[us]")
        dates[worded] = parse([texts[i] for i in worded], format="mixed").to_numpy("M8[us]")
    return np.asarray(dates)
