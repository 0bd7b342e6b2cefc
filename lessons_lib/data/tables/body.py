"""The rows of data as a DataFrame, read by pandas and indexed by their numbers in the file.

pandas converts the columns that are written plainly, as 12, 0.5 or 2024-01-31 are. The others
stay text, for `column_kinds` to interpret.
"""

import csv
import io
import re
import warnings
from itertools import chain, count, islice
from typing import Any

import numpy as np
import pandas as pd

from lessons_lib.data.tables import spelling
from lessons_lib.data.tables.layout import Layout
from lessons_lib.data.tables.reading import SAMPLE_ROWS, Reading, check_limit, describe
from lessons_lib.data.tables.spelling import NUMERIC_DATE, REMARK
from lessons_lib.data.tables.text_file import TextFile

_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?")
# Before 3.1, pandas reads the last digits of a number correctly only when asked to.
_IS_EXACT = tuple(map(int, pd.__version__.split(".")[:2])) >= (3, 1)
_PRECISION: dict[str, Any] = {} if _IS_EXACT else {"float_precision": "round_trip"}


class Body:
    """Sets `reading.decimal` if the first rows show just one decimal mark."""

    def __init__(self, file: TextFile, reading: Reading) -> None:
        self.file, self.reading, self.layout = file, reading, Layout(file, reading)
        self.width = len(self.layout.names)
        rows = [row.cells for row in self.layout.sample if len(row.cells) >= self.width]
        columns = {i: {row[i] for row in rows} - spelling.MISSING for i in range(self.width)}
        columns = {i: c for i, c in columns.items() if not all(map(NUMERIC_DATE.fullmatch, c))}

        numbers = (cells for cells in columns.values() if spelling.usual_kind(cells) == "number")
        marks = set(map(spelling.possible_marks, chain(*numbers))) & {".", ","}
        reading.decimal = marks.pop() if len(marks) == 1 else None
        # In doubt, pandas gets a mark that no number has, so that only whole numbers are plain.
        is_sure = reading.decimal and reading.answer("decimal") in (None, reading.decimal)
        self.decimal = str(reading.decimal) if is_sure else "\x01"

        number = re.compile(rf"(?!0\d\d)[-+\deE{self.decimal}]+")  # 007 is a name
        self.dates = {i for i in columns if all(map(_ISO_DATE.fullmatch, columns[i]))}
        self.plain = {i for i in columns if all(map(number.fullmatch, columns[i]))} | self.dates

    def read(self) -> pd.DataFrame:
        table = self._read_as_it_is()
        table = self._read_tidied() if table is None else table
        names = self.layout.names
        used = [i for i, name in enumerate(names) if name or table[i].notna().any()]
        return table[used].set_axis(_unique([names[i] for i in used]), axis=1)

    def _read_as_it_is(self) -> pd.DataFrame | None:
        """A long file goes straight to pandas. None if some line is not just one whole row."""
        content, mark, width = self.file.content, self.file.separator, self.width
        start, end = self.layout.sample[0].number, self.file.line_count
        check_limit(width * (end - start), "cells")
        last_line = content[content.rfind(b"\n", 0, -1) + 1 :].decode().lstrip('"')
        starts = [last_line, *(row.cells[0] for row in self.layout.sample)]
        has_remark = any(map(REMARK.match, starts))
        is_even = all(len(row.cells) == width for row in self.layout.sample)
        if end <= SAMPLE_ROWS or has_remark or not is_even or mark not in ",;|\t ":
            return None

        stream = io.BytesIO(content)
        offset = sum(map(len, islice(stream, start - 1)))
        try:
            table, failed = self._parse(stream, mark)
        except pd.errors.ParserError:
            return None
        if failed or len(table) != end - start + 1 or table[width].notna().any():
            return None
        if table[width - 1].hasnans:  # pandas fills a short or empty row, and does not say so
            marks = re.sub(rb'"[^"]*"', b"", content[offset:]).count(mark.encode())
            is_short = mark == " " or marks != len(table) * (width - 1)
            if is_short or table.isna().all(axis=1).any() or table.iloc[-1, 1:].isna().all():
                return None
        return table.set_axis(range(start, end + 1))

    def _read_tidied(self) -> pd.DataFrame:
        """The rows of any other file are written out as a clean CSV, for pandas to read."""
        numbers, ragged, stream = [], [], io.TextIOWrapper(io.BytesIO(), "utf-8", newline="")
        writer, width, pad = csv.writer(stream), self.width, self.reading.answer("ragged") == "pad"
        for row in self.layout.data_rows(self.file, self.reading):
            is_ragged = len(row.cells) < width or any(row.cells[width:])
            if is_ragged:
                ragged.append(row)
            if not is_ragged or pad:
                numbers.append(row.number)
                writer.writerow(row.cells[:width])

        ways = {"skip": "left out"} if numbers else {}
        ways |= {"pad": "padded at their end"} if all(len(r.cells) < width for r in ragged) else {}
        reason = f"The table has {width} columns, but not in {describe(ragged)}."
        if not ways:
            raise ValueError(f"{reason} Name every column, or check separator= and header=.")
        reason += f" Such rows can be {' or '.join(ways.values())}."
        if ragged and self.reading.ask("ragged", ways, reason) == "skip":
            self.reading.left_out(ragged, "too long or short")
        if not numbers:
            raise ValueError("The file has no rows of data below its header.")

        while True:
            stream.seek(0)
            table, failed = self._parse(stream.buffer, ",")
            if not failed:
                return table.set_axis(numbers)
            self.plain -= failed

    def _parse(self, stream: Any, separator: str) -> tuple[pd.DataFrame, set[int]]:
        """The cells, and the columns that were not plain after all. An extra, last column shows
        any row that has too many cells."""
        columns = range(self.width + 1)
        words = [spelling.MISSING if i in self.plain else spelling.MISSING_TEXT for i in columns]
        missing: Any = {i: [*words[i], *self.reading.missing] for i in columns}
        with warnings.catch_warnings(action="ignore"):  # of the mixed types that we look for
            table: pd.DataFrame = pd.read_csv(
                stream,
                sep=r"\s+" if separator == " " else separator,
                names=list(columns),
                index_col=False,
                dtype={i: object for i in range(self.width) if i not in self.plain},
                parse_dates=list(self.dates & self.plain),
                date_format="ISO8601",
                decimal=self.decimal,
                na_values=missing,
                keep_default_na=False,
                skipinitialspace=True,
                skip_blank_lines=False,
                **_PRECISION,
            )
        values = {i: table[i].to_numpy() for i in self.plain}
        failed = {i for i, v in values.items() if v.dtype.kind not in "ifM" or np.isinf(v).any()}
        return table, failed


def _unique(names: list[str]) -> list[str]:
    """x, x and "" become x, x (2) and column 3."""
    unique: list[str] = []
    taken = set(names)
    for place, name in enumerate(names, 1):
        name = name.replace(spelling.SURE_POINT, ".") or f"column {place}"
        if name in unique:
            name = next(copy for n in count(2) if (copy := f"{name} ({n})") not in taken)
        unique.append(name)
        taken.add(name)
    return unique
