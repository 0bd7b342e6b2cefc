"""The rows of an xlsx workbook."""

import io
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from typing import Any

from lessons_lib.data.reading import MAX_BYTES, MAX_CELLS, MAX_ROWS, Reading, check_limit
from lessons_lib.data.rows import SAMPLE_ROWS, SEP, STORED, Row, Rows
from lessons_lib.data.spelling import is_value

_FORMULA = "="  # stands for a formula until a second reading fetches its saved value
_BAD_ARCHIVE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)
_BAD_CONTENTS = (LookupError, SyntaxError, TypeError)


def workbook_rows(data: bytes, reading: Reading) -> Rows:
    """The rows of the chosen sheet, or of the only one with numbers, all of one length."""
    import openpyxl

    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        check_limit(unpacked, MAX_BYTES, "bytes once unpacked")
        with warnings.catch_warnings(action="ignore"):  # about styles, which are of no use here
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True)
            name = _choose_sheet(book, reading)
            rows = dict(_rows(book[name]))
            if formulas := {n: text for n, text in rows.items() if _FORMULA in text.split(SEP)}:
                book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
                rows = dict(_rows(book[name], formulas))
    except _BAD_ARCHIVE + _BAD_CONTENTS as error:
        raise ValueError(
            "The file is damaged, or is not an xlsx workbook. Save the table as xlsx or CSV."
        ) from error
    width = max((text.count(SEP) + 1 for text in rows.values()), default=0)
    check_limit(width * len(rows), MAX_CELLS, "cells")
    rows = {n: text + SEP * (width - 1 - text.count(SEP)) for n, text in rows.items()}
    return [rows.get(n, "") for n in range(max(rows, default=0) + 1)]


def _choose_sheet(book: Any, reading: Reading) -> str:
    names: list[str] = [sheet.title for sheet in book.worksheets]
    if reading.sheet is not None:
        return reading.settle("sheet", names, f"There is no sheet {reading.sheet!r}.")
    if len(names) == 1:
        return names[0]
    tables = [n for n in names if book[n].sheet_state == "visible" and _has_numbers(book[n])]
    if len(tables or names) > 1:
        return reading.settle("sheet", tables or names, "The workbook has several sheets.")
    reading.notes.append(f"Read the sheet {tables[0]!r}.")
    return tables[0]


def _has_numbers(sheet: Any) -> bool:
    top = islice(_rows(sheet), SAMPLE_ROWS)
    return sum(_FORMULA in row.cells or any(map(is_value, row.cells)) for row in top) > 1


def _rows(sheet: Any, formulas: dict[int, str] | None = None) -> Iterator[Row]:
    sheet.reset_dimensions()  # the size that a sheet declares is often far too large or small
    count = 0
    for number, cells in enumerate(sheet.iter_rows(), 1):
        count += len(cells)
        check_limit(number, MAX_ROWS, "rows")
        check_limit(count, MAX_CELLS, "cells, counting empty ones")
        for cell, formula in zip(cells, (formulas or {}).get(number, "").split(SEP), strict=False):
            if formula and cell.value is None and cell.data_type != "str":
                raise ValueError(
                    f"The formula in cell {cell.coordinate} has never been calculated. "
                    "Open the workbook in a spreadsheet program and save it again."
                )
        if text := SEP.join(["" if c.value is None else _text(c) for c in cells]).rstrip(SEP):
            yield Row(number, text)


def _text(cell: Any) -> str:
    if cell.data_type == "n":
        return f"{cell.value}{STORED}"
    return _FORMULA if cell.data_type == "f" else "\n".join(str(cell.value).strip().splitlines())
