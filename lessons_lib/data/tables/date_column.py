"""A column of dates or times: the order of its parts, its century, and its values."""

import re
from datetime import date
from functools import reduce

import pandas as pd

from lessons_lib.data.tables.reading import Cells, Reading
from lessons_lib.data.tables.spelling import DATE, TIME

_PART = re.compile(r"(?i)(?<!\d)\d{4}|\d\d?|(?<![a-z])[a-z]{3}")  # March is cut to Mar
_FORMATS = ["%Y %m %d", "%Y %m", "%m %Y", "%Y %b"]
_FORMATS += ["%d %b %Y", "%d %b %y", "%b %d %Y", "%b %Y", "%b %y"]
_ORDERS = {
    "day first": ["%d %m %Y", "%d %m %y"],
    "month first": ["%m %d %Y", "%m %d %y"],
    "year first": ["%y %m %d"],
}


def date_values(cells: Cells, reading: Reading) -> Cells:
    """Only for the cells that are dates. The order that reads most of them is the one meant."""
    parts = cells.str.extract(DATE).dropna(subset="day").fillna("")
    days = parts["day"].drop_duplicates()  # they repeat far more often than whole cells
    found = {order: _midnights(days, _FORMATS + formats) for order, formats in _ORDERS.items()}
    most = max(dates.count() for dates in found.values())
    best = {order: dates for order, dates in found.items() if dates.count() == most}
    dates, *others = best.values()
    if not all(map(dates.equals, others)):
        reason = (
            f"Column {cells.name!r} has dates such as {days.iloc[0]} that read in several ways."
        )
        dates = best[reading.ask("dates", best, reason, cells.name)]
    if len(short := dates[~days.str.contains(r"\d{4}")].dropna()):
        dates[short.index] = _in_their_century(short, cells.name, reading)

    epoch, clocks = pd.Timestamp(0, tz="UTC"), parts["clock"].drop_duplicates()
    texts = "1970-01-01 " + clocks.str.lstrip("Tt, ").str.replace(r"\s", " ", regex=True)
    since_midnight = pd.to_datetime(texts, format="mixed", errors="coerce", utc=True) - epoch
    times = parts["clock"].map(since_midnight.dt.as_unit("us").set_axis(clocks))
    return (parts["day"].map(dates.set_axis(days)) + times).dropna()


def _midnights(days: Cells, formats: list[str]) -> Cells:
    days = days.str.replace(
        r"^(\d{4}[^-/\d])1$", r"\g<1>10", regex=True
    )  # the number 2020.10 is 2020.1
    texts = days.str.findall(_PART).str.join(" ")
    tries = (
        pd.to_datetime(texts, format=form, errors="coerce").dt.as_unit("us") for form in formats
    )
    return reduce(pd.Series.fillna, tries)


def _in_their_century(dates: Cells, name: object, reading: Reading) -> Cells:
    """Years of two digits are taken to lie close together, and not in the future."""
    years, today = set(dates.dt.year), date.today().year
    first = min(sorted(years), key=lambda first: max((year - first) % 100 for year in years))
    closest = first - 100 if any(first + (year - first) % 100 > 2068 for year in years) else first
    in_the_past = min(today - (today - year) % 100 for year in years)
    start = reading.answer("first_year", name)
    if not start and closest != in_the_past:
        early, late = sorted([closest, in_the_past])
        reason = f"Column {name!r} has years of two digits. Its first may be {early} or {late}."
        reading.ask("first_year", (early, late), reason, name)
    start = start or closest
    parts = {"year": start + (dates.dt.year - start) % 100, "month": dates.dt.month}
    return pd.to_datetime(pd.DataFrame(parts | {"day": dates.dt.day}), errors="coerce")


def time_values(cells: Cells, reading: Reading) -> Cells:
    """Times of day and times on a stopwatch, as the time since 0:00."""
    texts = cells[cells.str.match(TIME)].str.replace(",", ".").str.replace(r"\s", " ", regex=True)
    if len(doubts := texts[texts.str.fullmatch(r"\d+:\d\d")]):
        reason = f"Column {cells.name!r} has times such as {doubts.iloc[0]} that read in two ways."
        answer = reading.ask("times", ("hours:minutes", "minutes:seconds"), reason, cells.name)
        texts[doubts.index] = doubts + ":00" if answer == "hours:minutes" else doubts
    texts = texts.str.replace(r"^\d+:[\d.]+$", r"0:\g<0>", regex=True)  # minutes and seconds
    am_pm = pd.to_datetime(texts[texts.str.contains("[mM]")], format="mixed", errors="coerce")
    texts[am_pm.index] = am_pm.dt.strftime("%H:%M:%S.%f")
    times: Cells = pd.to_timedelta(texts, errors="coerce").dropna()

    day, steps = pd.Timedelta(days=1), times.diff()
    midnights = steps < -day / 2
    if midnights.any() and midnights.equals(steps < 0 * day) and times.max() < day:
        times += pd.to_timedelta(midnights.cumsum(), unit="D")
        reading.notes.append(f"Read {cells.name!r} as running on past midnight.")
    return times
