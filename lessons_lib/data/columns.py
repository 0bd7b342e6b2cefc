"""What a column of cells means: numbers, dates or text."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

from lessons_lib.data.reading import SAMPLE_ROWS, Reading, Row, StoredNumber, describe
from lessons_lib.data.spelling import (
    MISSING,
    MISSING_TEXT,
    ORDERED_DATE,
    PLAIN_NUMBER,
    UNORDERED_DATE,
    Kind,
    amount,
    usual_kind,
)

_IDENTIFIER = re.compile(r"0\d\d+")
_WHOLE = re.compile(r"[-+]?\d{1,18}")
_MAYBE_THOUSANDS = re.compile(r"[-+]?(?:\d+|[1-9]\d{0,2}[.,]\d{3})")
_DATE_ORDERS = {"day first": (2, 1, 0), "month first": (2, 0, 1), "year first": (0, 1, 2)}


@dataclass
class Column:
    name: str
    cells: Sequence[str]
    row_numbers: Sequence[int]
    reading: Reading

    def values(self, marks_in_file: set[str]) -> "pd.Series[Any]":
        """The column's values. Other columns' decimal marks settle a number such as 1,234."""
        if self.kind == "word" or self._is_identifier():
            return self._text()
        values = self._dates() if self.kind == "date" else self._numbers(marks_in_file)
        unread = np.flatnonzero(values.isna()).tolist()
        strays = [i for i in unread if self.cells[i] not in MISSING]
        if strays:
            where = describe([Row(self.row_numbers[i], (self.cells[i],)) for i in strays])
            reason = (
                f"Column {self.name!r} holds {self.kind}s, except in {where}. "
                "Correct the file, count such cells as missing, or read the column as text."
            )
            if self.reading.settle("stray", ("missing", "text"), reason) == "text":
                return self._text()
            self.reading.notes.append(f"Counted as missing in {self.name!r}: {where}.")
        return values

    @cached_property
    def kind(self) -> Kind:
        """Judged with and without repeats, so that one word in most rows does not make it text."""
        present = [cell for cell in self.cells if cell not in MISSING]
        sample = present[:: len(present) // SAMPLE_ROWS + 1]
        usual = usual_kind(sample)
        return usual_kind(set(sample)) if usual == "word" else usual

    @cached_property
    def typed(self) -> list[str]:
        """The cells that were written as text and hold something."""
        return [c for c in self.cells if c not in MISSING and not isinstance(c, StoredNumber)]

    @cached_property
    def spellings(self) -> tuple[str, dict[str, dict[str, str]]]:
        """The usual unit, and for each decimal mark the cells that it reads, in plain spelling."""
        if self._bare_marks:
            return "", {mark: {} for mark in self._bare_marks}
        units: dict[str, dict[str, dict[str, str]]] = {}
        counts = Counter({"": sum(isinstance(cell, StoredNumber) for cell in self.cells)})
        for cell, count in Counter(self.typed).items():
            if found := amount(cell):
                counts[found.unit] += count
                for mark, plain in found.by_mark.items():
                    units.setdefault(found.unit, {}).setdefault(mark, {})[cell] = plain
        unit = counts.most_common(1)[0][0]
        by_mark = units.get(unit, {".": {}})
        most = max(map(len, by_mark.values()))
        return unit, {mark: read for mark, read in by_mark.items() if len(read) == most}

    @cached_property
    def _bare_marks(self) -> str:
        """The quick path, for bare numbers that read one way: the decimal marks that fit them."""
        text = "".join(self.typed)
        marks = "".join(mark for mark in ".," if mark in text)
        bare = all(PLAIN_NUMBER.fullmatch(cell.replace(",", ".")) for cell in self.typed)
        if (
            not bare
            or len(marks) > 1
            or (marks and all(map(_MAYBE_THOUSANDS.fullmatch, self.typed)))
        ):
            return ""
        return marks or ".,"

    def decimal_marks(self) -> set[str]:
        """The decimal marks that the column's own spelling allows, if it has typed numbers."""
        return set(self.spellings[1]) if self.kind == "number" and self.typed else set()

    def _is_identifier(self) -> bool:
        """Whether the cells are digits whose leading zeros matter, as in 007."""
        return all(map(str.isdecimal, self.typed)) and any(map(_IDENTIFIER.match, self.typed))

    def _numbers(self, marks_in_file: set[str]) -> "pd.Series[Any]":
        unit, by_mark = self.spellings
        plain = by_mark[self._decimal_mark(by_mark, marks_in_file)]
        if unit == "%":
            plain = {cell: str(Decimal(number).scaleb(-2)) for cell, number in plain.items()}
        if unit:
            how = "as fractions, 50% as 0.5" if unit == "%" else f"without the unit {unit!r}"
            self.reading.notes.append(f"Read {self.name!r} {how}.")
        if self._bare_marks:
            numbers = ["nan" if cell in MISSING else cell.replace(",", ".") for cell in self.cells]
        else:
            numbers = [
                cell if isinstance(cell, StoredNumber) and not unit else plain.get(cell, "nan")
                for cell in self.cells
            ]
        whole = all(map(_WHOLE.fullmatch, numbers))
        return pd.Series(np.array(numbers, dtype=np.int64 if whole else np.float64))

    def _decimal_mark(self, by_mark: dict[str, dict[str, str]], marks_in_file: set[str]) -> str:
        if len(by_mark) == 1 or by_mark["."] == by_mark[","]:
            return next(iter(by_mark))
        if self.reading.decimal is None and by_mark["."].keys() == by_mark[","].keys():
            if len(marks_in_file) == 1:
                return next(iter(marks_in_file))
            # 1.234 is what it seems, except where decimal commas are at home or beside 950.
            separator = self.reading.separator
            points = separator == "," or (separator != ";" and all("." in c for c in self.typed))
            if points and not marks_in_file and not any("," in cell for cell in self.typed):
                return "."
        example = next(c for c in self.typed if by_mark["."].get(c) != by_mark[","].get(c))
        where = describe([Row(self.row_numbers[self.cells.index(example)], (example,))])
        reason = f"Column {self.name!r} does not show which mark is its decimal mark: see {where}."
        return self.reading.settle("decimal", ".,", reason)

    def _dates(self) -> "pd.Series[Any]":
        example = next(filter(None, map(UNORDERED_DATE.fullmatch, self.typed)), None)
        orders = list(_DATE_ORDERS)[: 1 if not example else 3 if example[2] == "-" else 2]
        readings = {order: _timestamps(self.cells, order) for order in orders}
        most = max(dates.count() for dates in readings.values())
        readings = {order: dates for order, dates in readings.items() if dates.count() == most}
        first, *others = readings.values()
        if example is None or all(first.equals(other) for other in others):
            return first
        reason = f"Column {self.name!r} has dates such as {example[0]} that read in several ways."
        return readings[self.reading.settle("dates", readings, reason)]

    def _text(self) -> "pd.Series[Any]":
        return pd.Series([None if c in MISSING_TEXT else normalize("NFC", c) for c in self.cells])


def _timestamps(cells: Sequence[str], order: str) -> "pd.Series[Any]":
    def year_first(cell: str) -> str | None:
        if not (match := UNORDERED_DATE.fullmatch(cell)):
            return cell if ORDERED_DATE.fullmatch(cell) else None
        year, month, day = (int(match.group(1, 3, 4)[i]) for i in _DATE_ORDERS[order])
        year += 0 if year > 99 else 2000 if year < 69 else 1900
        return f"{year}-{month:02}-{day:02}{match[5]}" if month <= 12 and day <= 31 else None

    texts = pd.Series([year_first(cell) for cell in cells], dtype=object)
    dates = pd.to_datetime(texts, format="ISO8601", errors="coerce", utc=True)
    worded = texts[dates.isna() & texts.str.contains(r"[A-Za-z,]", na=False)]
    if len(worded):
        others = pd.to_datetime(worded, format="mixed", errors="coerce", utc=True)
        dates = dates.dt.as_unit("us").fillna(others.dt.as_unit("us"))
    return dates.dt.tz_localize(None)
