"""A sheet of an xlsx workbook as CSV, which is then read as any text file is."""

import csv
import io
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from datetime import timedelta
from itertools import islice
from typing import Any

from lessons_lib.data.tables.reading import SAMPLE_ROWS, Reading, check_limit
from lessons_lib.data.tables.spelling import SURE_POINT

_BAD_ARCHIVE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)
_BAD_CONTENTS = (LookupError, SyntaxError, TypeError)


def as_csv(contents: bytes, reading: Reading) -> bytes:
    try:
        parts = zipfile.ZipFile(io.BytesIO(contents)).infolist()
        check_limit(sum(part.file_size for part in parts), "bytes once unpacked")
        with warnings.catch_warnings(action="ignore"):  # about styles, of no use here
            sheet = _choose_sheet(_sheets(contents), reading)
            rows = list(_texts(sheet, _saved_rows(contents, sheet.title)))
    except _BAD_ARCHIVE + _BAD_CONTENTS as error:
        message = "The file is damaged, or is not an xlsx workbook. Save the table as xlsx or CSV."
        raise ValueError(message) from error
    width, text = max(map(len, rows), default=0), io.StringIO()
    check_limit(width * sum(map(bool, rows)), "cells")
    padded = (row + [""] * (width - len(row)) if row else [] for row in rows)
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(padded)
    reading.separator = ","
    return text.getvalue().rstrip().encode()


def _sheets(contents: bytes, *, saved_values: bool = False) -> dict[str, Any]:
    import openpyxl

    book: Any = openpyxl.load_workbook(io.BytesIO(contents), read_only=True, data_only=saved_values)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # the size that a sheet declares is often wrong
    return {sheet.title: sheet for sheet in book.worksheets}


def _choose_sheet(sheets: dict[str, Any], reading: Reading) -> Any:
    if (name := reading.answer("sheet")) is not None:
        return sheets[reading.ask("sheet", sheets, f"There is no sheet {name!r}.")]
    names = [name for name, sheet in sheets.items() if _shows_numbers(sheet)] or list(sheets)
    if len(names) > 1:
        reading.ask("sheet", names, "The workbook has several sheets.")
    if len(sheets) > 1:
        reading.notes.append(f"Read the sheet {names[0]!r}.")
    return sheets[names[0]]


def _shows_numbers(sheet: Any) -> bool:
    top = islice(sheet.values, SAMPLE_ROWS) if sheet.sheet_state == "visible" else ()
    return sum(any(str(value)[:1] in "-0123456789=" for value in row) for row in top) > 1


def _saved_rows(contents: bytes, name: str) -> Iterator[tuple[int, Any]]:
    """The formulas' values take a second reading, which starts only if there is a formula."""
    yield from enumerate(_sheets(contents, saved_values=True)[name].iter_rows())


def _texts(sheet: Any, saved_rows: Iterator[tuple[int, Any]]) -> Iterator[list[str]]:
    count = 0
    for place, cells in enumerate(sheet.iter_rows()):
        count += len(cells) or 1
        check_limit(count, "cells")
        if formulas := [i for i, cell in enumerate(cells) if cell.data_type == "f"]:
            cells = next(row for saved_place, row in saved_rows if saved_place == place)
        for cell in (cells[i] for i in formulas):
            if cell.value is None and cell.data_type != "str":
                raise ValueError(
                    f"The formula in cell {cell.coordinate} has never been calculated. "
                    "Open the workbook in a spreadsheet program and save it again."
                )
        texts = [_text(cell.value) for cell in cells]
        while texts and not texts[-1]:
            texts.pop()
        yield texts


def _text(value: object) -> str:
    """On one line, so that each row keeps its number."""
    if isinstance(value, float):
        return str(value).replace(".", SURE_POINT)
    if isinstance(value, timedelta):
        minutes, seconds = divmod(value.total_seconds(), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}"
    return "" if value is None else " ".join(str(value).splitlines()).strip()
