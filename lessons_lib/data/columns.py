"""What a column of cells means: numbers, dates or text."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from decimal import Decimal
from functools import cached_property, partial
from itertools import chain, compress, count, filterfalse
from operator import getitem
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lessons_lib.data import spelling
from lessons_lib.data.reading import Reading
from lessons_lib.data.rows import SAMPLE_ROWS, SEP, STORED, Row, describe
from lessons_lib.data.spelling import MISSING, amount, match_date, plain, shape_of, usual_kind

_PADDED = re.compile(r"0\d\d+")  # leading zeros that matter, as in 007
_WHOLE = re.compile(r"[-+]?\d{1,18}")
_EPOCH = np.datetime64(0, "us")
_DATE_ORDERS = {"day first": (2, 1, 0), "month first": (2, 0, 1), "year first": (0, 1, 2)}


class Column:
    """Each distinct shape of cell is judged once, and the cells are converted a block at a time."""

    def __init__(self, name: str, blocks: list[str], numbers: NDArray[Any], reading: Reading):
        self.name, self.blocks, self.row_numbers, self.reading = name, blocks, numbers, reading
        sample = list(filterfalse(MISSING.__contains__, self._cells()))
        sample = sample[:: len(sample) // SAMPLE_ROWS + 1]
        self.kind = usual_kind(sample)
        if self.kind == "word":  # one word in most rows does not make it text
            self.kind = usual_kind(set(sample))
        self.shapes, self.codes = _distinct(() if self.kind == "word" else self._cells(shape_of))
        if self.kind == "number" and any(a and "1" in a.unit for a in map(amount, self.shapes)):
            self.shapes, self.codes = _distinct(self._cells(str))  # m2 and m3 have one shape
        self.stored = {shape for shape in self.shapes if shape.endswith(STORED)}
        self.typed = set(self.shapes) - self.stored - MISSING

    def values(self, marks_in_file: set[str]) -> NDArray[Any]:
        """The column's values. Other columns' decimal marks settle a number such as 1,234."""
        identifiers = all(map(str.isdecimal, self.typed)) and any(map(_PADDED.match, self.typed))
        if self.kind == "word" or identifiers:
            return self._text()
        values = self._dates() if self.kind == "date" else self._numbers(marks_in_file)
        if (strays := np.isnan(values) & ~self._among(MISSING)).any():
            where = describe(list(self._rows(strays)))
            reason = (
                f"Column {self.name!r} holds {self.kind}s, except in {where}. "
                "Correct the file, count such cells as missing, or read the column as text."
            )
            if self.reading.settle("stray", ("missing", "text"), reason) == "text":
                return self._text()
            self.reading.notes.append(f"Counted as missing in {self.name!r}: {where}.")
        return values

    def _cells(self, change: Callable[[str], str] | None = None) -> Iterator[str]:
        blocks = (change(block) if change else block.replace(STORED, "") for block in self.blocks)
        return chain.from_iterable(block.split(SEP) for block in blocks)

    def _among(self, shapes: Container[str]) -> NDArray[np.bool]:
        return np.array([shape in shapes for shape in self.shapes])[self.codes]

    def _rows(self, chosen: NDArray[np.bool]) -> Iterator[Row]:
        return map(Row, self.row_numbers[chosen].data, compress(self._cells(), chosen.data))

    @cached_property
    def spellings(self) -> tuple[str, dict[str, set[str]]]:
        """The usual unit, and the decimal marks that read most cells, each with their shapes."""
        units = Counter({"": 0})
        read: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        for shape, cells in zip(self.shapes, np.bincount(self.codes).tolist(), strict=True):
            if found := amount(shape.removesuffix(STORED)):
                units[found.unit] += cells
                for mark in found.marks if shape in self.typed else "":
                    read[found.unit, mark].add(shape)
        unit = units.most_common(1)[0][0]
        points, commas = read[unit, "."], read[unit, ","]
        if points == commas:  # beside an exponent, a mark does not group thousands
            text = "".join(points).lower() if points == self.typed and not unit else ""
            shown = [mark for mark in ".," if mark in text and "e" in text]
            return unit, dict.fromkeys(shown or (".," if points else "."), points)
        sizes = {".": len(points), ",": len(commas)}
        if points - commas and commas - points:  # shapes would not tell which reads more
            sizes = {m: len(set(compress(self._cells(), self._among(read[unit, m])))) for m in ".,"}
        return unit, {m: read[unit, m] for m in ".," if sizes[m] == max(sizes.values())}

    def decimal_marks(self) -> set[str]:
        """The decimal marks that the column's own spelling allows, if it has typed numbers."""
        return set(self.spellings[1]) if self.kind == "number" and self.typed else set()

    def _numbers(self, marks_in_file: set[str]) -> NDArray[Any]:
        unit, by_mark = self.spellings
        mark = self._decimal_mark(by_mark, marks_in_file)
        if unit:
            how = "as fractions, 50% as 0.5" if unit == "%" else f"without the unit {unit!r}"
            self.reading.notes.append(f"Read {self.name!r} {how}.")
        marks = dict.fromkeys(by_mark[mark], mark) | dict.fromkeys(() if unit else self.stored, ".")
        spelled = (plain(s, unit, marks[s]) if s in marks else "" for s in self.shapes)
        whole = unit != "%" and all(map(_WHOLE.fullmatch, spelled))
        convert = int if whole else (lambda s: Decimal(s).scaleb(-2)) if unit == "%" else float
        values = np.full(len(self.codes), 0 if whole else np.nan, np.int64 if whole else float)
        for mark in set(marks.values()):  # a workbook may mix stored 1.5 with typed 1,5
            chosen = self._among({shape for shape in marks if marks[shape] == mark})
            numbers = compress(self._cells(partial(plain, unit=unit, mark=mark)), chosen.data)
            values[chosen] = np.fromiter(map(convert, numbers), values.dtype)
        return values

    def _decimal_mark(self, by_mark: dict[str, set[str]], marks_in_file: set[str]) -> str:
        if len(by_mark) == 1:
            return next(iter(by_mark))
        marked = {s for s in chain(*by_mark.values()) if plain(s, "", ".") != plain(s, "", ",")}
        if not marked:
            return "."
        if self.reading.decimal is None and by_mark["."] == by_mark[","]:
            if len(marks_in_file) == 1:
                return next(iter(marks_in_file))
            # 1.234 is what it seems, except where decimal commas are at home or beside 950.
            separator = self.reading.separator
            points = separator == "," or (separator != ";" and all("." in s for s in self.typed))
            if points and not marks_in_file and not any("," in shape for shape in self.typed):
                return "."
        where = describe([next(self._rows(self._among(marked)))])
        reason = f"Column {self.name!r} does not show which mark is its decimal mark: see {where}."
        return self.reading.settle("decimal", ".,", reason)

    def _dates(self) -> NDArray[Any]:
        """Days and times are parsed apart, since each repeats far more often than the pair."""
        found = {shape: match for shape in self.shapes if (match := match_date(shape))}
        cuts = [found[s].start("time") if s in found else len(s) for s in self.shapes]
        heads, tails = np.array([(slice(cut), slice(cut, None)) for cut in cuts]).T
        days, day = _distinct(map(getitem, self._cells(), heads[self.codes]))
        times, time = _distinct(map(getitem, self._cells(), tails[self.codes]))
        clock = (_timestamps(["1970-01-01" + t for t in times]) - _EPOCH)[time]
        example = next((match for match in found.values() if match["unordered"]), None)
        readings: dict[str, NDArray[Any]] = {}
        for order in list(_DATE_ORDERS)[: 1 if not example else 3 if example["mark"] == "-" else 2]:
            dates = _timestamps([_year_first(cell, order) for cell in days])
            # Times in nanoseconds would overflow outside the years 1678 to 2262.
            fit = (abs(dates - _EPOCH) < np.timedelta64(106_750, "D")) | (clock.dtype != "m8[ns]")
            readings[order] = np.where(fit, dates, np.datetime64("NaT", "s"))[day] + clock
        fewest = min(np.isnat(dates).sum() for dates in readings.values())
        readings = {o: dates for o, dates in readings.items() if np.isnat(dates).sum() == fewest}
        first, *others = readings.values()
        if example is None or all(np.array_equal(first, d, equal_nan=True) for d in others):
            return first
        cell = next(self._rows(self._among({example[0]}))).text
        reason = f"Column {self.name!r} has dates such as {cell} that read in several ways."
        return readings[self.reading.settle("dates", readings, reason)]

    def _text(self) -> NDArray[Any]:
        cells, codes = _distinct(self._cells())
        texts = [None if c in spelling.MISSING_TEXT else normalize("NFC", c) for c in cells]
        return np.array(texts, object)[codes]


def _distinct(cells: Iterable[str]) -> tuple[list[str], NDArray[np.int32]]:
    """As `pd.factorize`, but without holding all the cells at once."""
    places: defaultdict[str, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(places.__getitem__, cells), np.int32)
    return list(places), codes


def _year_first(cell: str, order: str) -> str:
    if not (match := match_date(cell)) or not match["unordered"]:
        return cell if match else ""
    parts = cell.split(match["mark"])
    year, month, day = (int(parts[i]) for i in _DATE_ORDERS[order])
    year += 0 if year > 99 else 2000 if year < 69 else 1900
    return f"{year}-{month:02}-{day:02}" if month <= 12 and day <= 31 else ""


def _timestamps(texts: list[str]) -> NDArray[Any]:
    parse: Callable[..., Any] = partial(pd.to_datetime, errors="coerce", utc=True)
    dates = parse(texts, format="ISO8601").tz_localize(None).to_numpy()
    if worded := [i for i in np.flatnonzero(np.isnat(dates)) if re.search("[A-Za-z,]", texts[i])]:
        dates = dates.astype("M8[us]")
        dates[worded] = parse([texts[i] for i in worded], format="mixed").to_numpy("M8[us]")
    return np.asarray(dates)
