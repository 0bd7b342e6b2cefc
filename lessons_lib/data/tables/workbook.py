"""The rows of an xlsx workbook."""

import io
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from datetime import timedelta
from itertools import islice
from typing import Any

from lessons_lib.data.tables.reading import (
    MAX_BYTES,
    MAX_CELLS,
    MAX_ROWS,
    SAMPLE_ROWS,
    FileRow,
    Reading,
    check_limit,
)
from lessons_lib.data.tables.spelling import STORED

_BAD_ARCHIVE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)
_BAD_CONTENTS = (LookupError, SyntaxError, TypeError)


class Workbook:
    """The chosen sheet, or the only one with numbers."""

    def __init__(self, contents: bytes, reading: Reading) -> None:
        try:
            parts = zipfile.ZipFile(io.BytesIO(contents)).infolist()
            check_limit(sum(part.file_size for part in parts), MAX_BYTES, "bytes once unpacked")
            with warnings.catch_warnings(action="ignore"):  # about styles, of no use here
                book = _open(contents)
                name = _choose_sheet(book, reading)
                self.filled_rows = list(_filled_rows(book[name], _saved_rows(contents, name)))
        except _BAD_ARCHIVE + _BAD_CONTENTS as error:
            raise ValueError(
                "The file is damaged, or is not an xlsx workbook. Save the table as xlsx or CSV."
            ) from error
        self.width = max((len(row.cells) for row in self.filled_rows), default=0)
        check_limit(self.width * len(self.filled_rows), MAX_CELLS, "cells")

    def rows(self) -> Iterator[FileRow]:
        for number, cells in self.filled_rows:
            yield FileRow(number, cells + [""] * (self.width - len(cells)))


def _open(contents: bytes, *, saved_values: bool = False) -> Any:
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(contents), read_only=True, data_only=saved_values)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # the size that a sheet declares is often wrong
    return book


def _choose_sheet(book: Any, reading: Reading) -> str:
    names: list[str] = [sheet.title for sheet in book.worksheets]
    if reading.sheet is not None:
        return reading.ask("sheet", names, f"There is no sheet {reading.sheet!r}.")
    if len(names) == 1:
        return names[0]
    tables = [n for n in names if book[n].sheet_state == "visible" and _has_numbers(book[n])]
    if len(tables) != 1:
        return reading.ask("sheet", tables or names, "The workbook has several sheets.")
    reading.notes.append(f"Read the sheet {tables[0]!r}.")
    return tables[0]


def _has_numbers(sheet: Any) -> bool:
    top = islice(sheet.iter_rows(values_only=True), SAMPLE_ROWS)
    return sum(any(str(value)[:1] in "-0123456789=" for value in row) for row in top) > 1


def _saved_rows(contents: bytes, name: str) -> Iterator[tuple[int, Any]]:
    """The formulas' values take a second reading, which starts only if there is a formula."""
    yield from enumerate(_open(contents, saved_values=True)[name].iter_rows(), 1)


def _filled_rows(sheet: Any, saved_rows: Iterator[tuple[int, Any]]) -> Iterator[FileRow]:
    count = 0
    for number, cells in enumerate(sheet.iter_rows(), 1):
        count += len(cells)
        check_limit(number, MAX_ROWS, "rows")
        check_limit(count, MAX_CELLS, "cells, counting empty ones")
        if formulas := [i for i, cell in enumerate(cells) if cell.data_type == "f"]:
            cells = next(row for saved_number, row in saved_rows if saved_number == number)
        for cell in (cells[i] for i in formulas):
            if cell.value is None and cell.data_type != "str":
                raise ValueError(
                    f"The formula in cell {cell.coordinate} has never been calculated. "
                    "Open the workbook in a spreadsheet program and save it again."
                )
        texts = [_text(cell.value) for cell in cells]
        while texts and not texts[-1]:
            texts.pop()
        if texts:
            yield FileRow(number, texts)


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value}{STORED}"
    if isinstance(value, timedelta):
        minutes, seconds = divmod(value.total_seconds(), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}"
    return "" if value is None else str(value).strip()
