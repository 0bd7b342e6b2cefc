"""A column of dates or times: the order of its parts, its century, and its values."""

import re
from datetime import date
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lessons_lib.data.tables.reading import Cells, Reading
from lessons_lib.data.tables.spelling import DATE, MONTHS, TIME

_ORDERS = ("day first", "month first", "year first")
_EPOCH = np.datetime64(0, "us")


def date_values(name: str, cells: Cells, reading: Reading) -> Cells:
    """Only for the cells that are dates. The order that reads most of them is the one meant."""
    parts = cells.str.extract(DATE).dropna(subset="day")
    places, days = pd.factorize(parts["day"])  # days repeat far more often than whole cells
    found = {order: [_year_month_day(day, order) for day in days] for order in _ORDERS}
    fewest = min(dates.count(None) for dates in found.values())
    best = {order: dates for order, dates in found.items() if dates.count(None) == fewest}
    dates, *others = best.values()
    if any(other != dates for other in others):
        reason = f"Column {name!r} has dates such as {days[0]} that read in several ways."
        dates = best[reading.ask("dates", best, reason)]

    start = _first_year(name, {day[0] for day in dates if day and day[0] < 100}, reading)
    texts = [_iso(*day, start) if day else "" for day in dates]
    midnights = pd.to_datetime(texts, format="%Y-%m-%d", errors="coerce").to_numpy("M8[us]")
    clock = _since_midnight(parts["clock"].fillna(""))
    return pd.Series(midnights[places] + clock, parts.index).dropna()


def _year_month_day(text: str, order: str) -> tuple[int, int, int] | None:
    """`order` matters only where the spelling leaves it open."""
    text = re.sub(r"^(\d{4})\.1(?![\d.])", r"\1.10", text)  # as a number, 2020.10 loses its 0
    digits = re.findall(r"(?<!\d)\d{4}|\d\d?", text)
    parts = [int(part) for part in digits]
    if word := re.search("[a-z]{3}", text.lower()):
        year, month, day = parts[-1], MONTHS.index(word[0]) + 1, parts[0] if parts[1:] else 1
    elif len(parts) == 2:
        year, month, day = max(parts), min(parts), 1
    elif len(digits[0]) == 4 or order == "year first":
        if len(digits[0]) == 1:
            return None
        year, month, day = parts
    elif order == "day first":
        day, month, year = parts
    else:
        month, day, year = parts
    is_short = not any(len(part) == 4 for part in digits)
    valid = 1 <= month <= 12 and 1 <= day <= 31 and (is_short or year >= 100)
    return (year, month, day) if valid else None


def _iso(year: int, month: int, day: int, first_year: int) -> str:
    year = year if year >= 100 else first_year + (year - first_year) % 100
    return f"{year:04}-{month:02}-{day:02}"


def _first_year(name: str, years: set[int], reading: Reading) -> int:
    """Years of two digits are taken to lie close together, and not in the future."""
    if reading.first_year or not years:
        return reading.first_year or 0
    spans = {first: max((year - first) % 100 for year in years) for first in sorted(years)}
    first = min(spans, key=spans.__getitem__)
    closest = first + (1900 if first + spans[first] >= 69 else 2000)
    today = date.today().year
    in_the_past = min(today - (today - year) % 100 for year in years)
    if closest == in_the_past:
        return closest
    choices = sorted([closest, in_the_past])
    reason = (
        f"Column {name!r} has years of two digits. Its first may be {choices[0]} or {choices[1]}."
    )
    return reading.ask("first_year", choices, reason)


def _since_midnight(clocks: Cells) -> NDArray[Any]:
    places, distinct = pd.factorize(clocks)
    texts = ["1970-01-01 " + " ".join(clock.lstrip("Tt, ").split()) for clock in distinct]
    moments = pd.to_datetime(texts, format="mixed", errors="coerce", utc=True).tz_localize(None)
    return np.asarray((moments.to_numpy("M8[us]") - _EPOCH)[places])


def time_values(name: str, cells: Cells, reading: Reading) -> Cells:
    """Times of day and times on a stopwatch, as the time since 0:00."""
    parts = cells.str.extract(TIME).dropna(subset=0).astype(object)
    first, second, third = (parts[i].astype(float) for i in range(3))
    fraction = parts[3].fillna("0").astype(str).str.replace(",", ".").astype(float)
    half = parts[4].fillna("").astype(str).str.lower()
    first = first.where(half == "", first % 12) + 12 * (half == "pm")

    in_minutes = third.isna() & (half == "")
    is_stopwatch = third.notna().any() or parts[3].notna().any()  # 59:30 by 1:02:03 or 1:30.5
    # A stopwatch would start nearer 0:00, and a race's results would not be round.
    is_clock = ((half != "") | (first.between(7, 23) & (second % 5 == 0))).all()
    if is_clock and not is_stopwatch and not reading.times:
        reading.notes.append(f"Read {name!r} as hours and minutes.")
        in_minutes &= False
    elif not is_stopwatch:
        reason = f"Column {name!r} has times such as {cells[parts.index[0]]} that read in two ways."
        answer = reading.ask("times", ["hours:minutes", "minutes:seconds"], reason)
        in_minutes &= answer == "minutes:seconds"
    seconds = (60 * first + second) * np.where(in_minutes, 1, 60) + third.fillna(0) + fraction

    steps = seconds.diff()
    midnights = steps < -12 * 3600
    if midnights.any() and midnights.equals(steps < 0) and seconds.max() < 24 * 3600:
        seconds += 24 * 3600 * midnights.cumsum()
        reading.notes.append(f"Read {name!r} as running on past midnight.")
    return pd.to_timedelta(seconds.round(6), unit="s")
