"""The rows of data as a DataFrame, read by pandas and indexed by their numbers in the file.

pandas converts the columns that are written plainly, as 12, 0.5 or 2024-01-31 are. The others
stay text, for `column_kinds` to interpret.
"""

import csv
import io
import re
import warnings
from array import array
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from lessons_lib.data.tables.layout import Layout, is_blank
from lessons_lib.data.tables.reading import (
    MAX_CELLS,
    Cells,
    FileRow,
    Reading,
    check_limit,
    describe,
)
from lessons_lib.data.tables.spelling import MISSING, MISSING_TEXT, NUMERIC_DATE, REMARK
from lessons_lib.data.tables.text_file import TextFile
from lessons_lib.data.tables.workbook import Workbook

_WHOLE = re.compile(r"[-+]?(?!0\d\d)\d+")  # 007 is a name
_DECIMAL = {mark: re.compile(rf"[-+]?\d*[{mark}]\d+(?:[eE][-+]?\d+)?") for mark in ".,"}
_MAY_BE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?")
# Before 3.1, pandas reads the last digits of a number correctly only when asked to.
_IS_EXACT = tuple(map(int, pd.__version__.split(".")[:2])) >= (3, 1)
_PRECISION: dict[str, Any] = {} if _IS_EXACT else {"float_precision": "round_trip"}


def read_body(source: TextFile | Workbook, layout: Layout, reading: Reading) -> pd.DataFrame:
    parser = CellParser(layout, reading)
    if isinstance(source, TextFile):
        check_limit(len(layout.names) * (source.line_count - layout.start), MAX_CELLS, "cells")
        if (table := _read_if_tidy(source, layout, parser)) is not None:
            return table

    numbers, tidied = array("q"), io.TextIOWrapper(io.BytesIO(), "utf-8", newline="")
    writer = csv.writer(tidied)
    for row in _even_rows(_data_rows(source.rows(), layout, reading), len(layout.names), reading):
        numbers.append(row.number)
        check_limit(len(numbers) * len(row.cells), MAX_CELLS, "cells")
        writer.writerow(row.cells)
    if not numbers:
        raise ValueError("The file has no rows of data below its header.")
    tidied.flush()
    return parser.parse(tidied.buffer, 0, ",").iloc[:, :-1].set_axis(np.array(numbers))


class CellParser:
    """pandas, told which columns are plain in the first rows."""

    def __init__(self, layout: Layout, reading: Reading) -> None:
        self.width, self.reading = len(layout.names), reading
        rows = [row.cells for row in layout.sample if len(row.cells) >= self.width]
        columns = {i: {cells[i] for cells in rows} - MISSING for i in range(self.width)}
        columns = {i: c for i, c in columns.items() if not all(map(NUMERIC_DATE.fullmatch, c))}
        self.dates = [i for i, cells in columns.items() if all(map(_ISO_DATE.fullmatch, cells))]
        not_whole = {
            i: [c for c in cells if not _WHOLE.fullmatch(c)] for i, cells in columns.items()
        }
        proven = {i: mark for i, cells in not_whole.items() if (mark := _proven_mark(cells))}
        reading.decimal_marks |= set(proven.values())
        self.mark = min(reading.decimal_marks, default=".")
        self.decimals = [i for i in proven if proven[i] == self.mark]
        self.wholes = [i for i in not_whole if not not_whole[i]]

    def parse(self, file: Any, offset: int, separator: str) -> pd.DataFrame:
        """The last column is an extra one, which shows any row that has too many cells."""
        plain = {*self.dates, *self.decimals, *self.wholes}
        table: pd.DataFrame = self._read(file, offset, separator, plain)
        if failed := [i for i in plain if not self._converted(i, table[i])]:
            table[failed] = self._read(file, offset, separator, plain - set(failed))[failed]
        return table

    def _converted(self, i: int, column: Cells) -> bool:
        if i in self.dates:
            return isinstance(column.dtype, np.dtype) and column.dtype.kind == "M"
        if column.dtype.kind != "f":
            return column.dtype.kind == "i"
        # 1.200, far below 950, is in doubt unless another column shows the decimal mark.
        sure = self.reading.decimal_marks == {self.mark} and not self.reading.decimal
        return (sure or i in self.decimals) and not np.isinf(column.to_numpy()).any()

    def _read(self, file: Any, offset: int, separator: str, plain: set[int]) -> Any:
        columns = range(self.width + 1)
        missing: Any = {i: MISSING if i in plain else MISSING_TEXT for i in columns}
        file.seek(offset)
        with warnings.catch_warnings(action="ignore"):  # of the mixed types that we look for
            return pd.read_csv(
                file,
                sep=r"\s+" if separator == " " else separator,
                names=list(columns),
                index_col=False,
                dtype={i: object for i in range(self.width) if i not in plain},
                parse_dates=[i for i in self.dates if i in plain],
                date_format="ISO8601",
                decimal=self.mark,
                na_values={i: [*words, *self.reading.missing] for i, words in missing.items()},
                keep_default_na=False,
                skipinitialspace=True,
                skip_blank_lines=False,
                **_PRECISION,
            )


def _proven_mark(cells: list[str]) -> str | None:
    """The mark of plain decimals, unless each could be thousands instead."""
    if all(map(_MAY_BE_THOUSANDS.fullmatch, cells)):
        return None
    return next((mark for mark in ".," if all(map(_DECIMAL[mark].fullmatch, cells))), None)


def _read_if_tidy(source: TextFile, layout: Layout, parser: CellParser) -> pd.DataFrame | None:
    """A long file goes straight to pandas. None if some line is not just one whole row."""
    content, separator, width = source.content, source.separator, len(layout.names)
    count = source.line_count - layout.start + 1
    last_line = content[content.rfind(b"\n", 0, -1) + 1 :].decode().lstrip('"')
    is_long = source.line_count > layout.sample[-1].number + 1
    is_even = all(len(row.cells) == width for row in layout.sample)
    has_remark = REMARK.match(last_line)
    if not is_long or not is_even or has_remark or layout.end or separator not in ",;|\t ":
        return None

    file = io.BytesIO(content)
    offset = sum(map(len, islice(file, layout.start - 1)))
    try:
        table = parser.parse(file, offset, separator)
    except pd.errors.ParserError:
        return None
    if len(table) != count or table[width].notna().any():
        return None
    if table[width - 1].hasnans:  # pandas fills a short row, and does not say so
        unquoted = re.sub(rb'"[^"]*"', b"", content[offset:])
        if separator == " " or unquoted.count(separator.encode()) != count * (width - 1):
            return None
        if table.isna().all(axis=1).any() or table.iloc[-1, 1:].isna().all():
            return None
    if any(table[i].dtype == object for i in parser.decimals + parser.wholes + parser.dates):
        return None  # perhaps for a comment or a ruled line
    return table.iloc[:, :-1].set_axis(range(layout.start, layout.start + count))


def _data_rows(rows: Iterable[FileRow], layout: Layout, reading: Reading) -> Iterator[FileRow]:
    """All but empty rows, comments, and the sentences below the table."""
    remarks: list[FileRow] = []
    held: list[FileRow] = []  # footnotes, unless data follows
    usual, previous = layout.usual, 0
    for row in rows:
        if layout.end and row.number > layout.end:
            break
        if row.number < layout.start or is_blank(row):
            continue
        is_wordy = not row.filled[0][0].isdigit()  # spares most rows the longer test
        if usual.is_comment(row):
            remarks.append(row)
        elif is_wordy and usual.is_footnote(row, set_apart=row.number > previous + 1):
            held.append(row)
        else:
            yield from held
            yield row
            held, previous = [], row.number
    reading.left_out(sorted(remarks + held), "remarks")


def _even_rows(rows: Iterable[FileRow], width: int, reading: Reading) -> Iterator[FileRow]:
    """The rows, each with one cell for each column."""
    ragged: list[FileRow] = []
    any_even = any_long = False
    for row in rows:
        is_long, is_short = any(row.cells[width:]), len(row.cells) < width
        if is_long or is_short:
            ragged.append(row)
            any_long |= is_long
        else:
            any_even = True
        if not is_long and (not is_short or reading.ragged == "pad"):
            yield FileRow(row.number, row.cells[:width] + [""] * (width - len(row.cells)))
    if not ragged:
        return
    reason = f"The table has {width} columns, but not in {describe(ragged)}."
    ways = {"skip": "left out"} if any_even else {}
    ways |= {} if any_long else {"pad": "padded at their end"}
    if not ways:
        raise ValueError(f"{reason} Name every column, or check separator= and header=.")
    reason += f" Such rows can be {' or '.join(ways.values())}."
    if reading.ask("ragged", ways, reason) == "skip":
        reading.left_out(ragged, "too long or short")
