"""What each column of cells means: numbers, dates or text."""

from typing import Any
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from lessons_lib.data.cells import Cells, Distinct
from lessons_lib.data.dates import Dates
from lessons_lib.data.numbers import Numbers
from lessons_lib.data.reading import Reading
from lessons_lib.data.rows import describe
from lessons_lib.data.spelling import MISSING, MISSING_TEXT, usual_kind


def column_values(columns: dict[str, Cells], reading: Reading) -> dict[str, NDArray[Any]]:
    readers = {name: _reader(name, cells, reading) for name, cells in columns.items()}
    numbers = [reader for reader in readers.values() if isinstance(reader, Numbers)]
    marks = {mark for reader in numbers if (mark := reader.shown_mark())}
    return {
        name: _values(reader, marks) if reader else _text(columns[name])
        for name, reader in readers.items()
    }


def _reader(name: str, cells: Cells, reading: Reading) -> Numbers | Dates | None:
    """None for a column of text."""
    sample = cells.sample()
    if (kind := usual_kind(sample)) == "word":  # one word in most rows does not make it text
        kind = usual_kind(set(sample))
    if kind == "word":
        return None
    if kind == "date":
        return Dates(name, cells, reading)
    numbers = Numbers(name, cells, reading)
    return None if numbers.are_identifiers() else numbers


def _values(column: Numbers | Dates, marks_in_file: set[str]) -> NDArray[Any]:
    """The values, once the user has said what to do with any cell that is of another kind."""
    if isinstance(column, Dates):
        kind, values = "dates", column.values()
    else:
        kind, values = "numbers", column.values(marks_in_file)
    if (strays := np.isnan(values) & ~column.shapes.among(MISSING)).any():
        where = describe(list(column.cells.rows(strays)))
        reason = (
            f"Column {column.name!r} holds {kind}, except in {where}. "
            "Correct the file, count such cells as missing, or read the column as text."
        )
        if column.reading.settle("stray", ("missing", "text"), reason) == "text":
            return _text(column.cells)
        column.reading.notes.append(f"Counted as missing in {column.name!r}: {where}.")
    return values


def _text(cells: Cells) -> NDArray[Any]:
    found = Distinct(cells)
    texts = [None if text in MISSING_TEXT else normalize("NFC", text) for text in found.texts]
    return np.array(texts, object)[found.places]
