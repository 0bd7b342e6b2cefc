"""Read a user's own table: bytes → rows → header and data → columns of values."""

import codecs
import os
from collections import Counter
from itertools import islice
from typing import IO, TYPE_CHECKING

import numpy as np

from lessons_lib.data.reading import MAX_BYTES, AmbiguousTable, Reading, check_limit
from lessons_lib.data.rows import BLOCK_ROWS, SEP, Rows, backwards

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["AmbiguousTable", "read_table"]


def read_table(
    file: str | os.PathLike[str] | IO[bytes],
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    header: int | None = None,
    ragged: str | None = None,
    totals: str | None = None,
    decimal: str | None = None,
    dates: str | None = None,
    stray: str | None = None,
) -> "pd.DataFrame":
    """Read a CSV, TSV, space-aligned or xlsx table from a path or a binary file.

    Start with no other argument. If the file can be read in several ways, an `AmbiguousTable`
    error names the argument that settles it. `.attrs["notes"]` lists what was left out.

    sheet: a sheet's name.
    encoding: for text in neither Unicode nor Windows-1252, such as "cp1251".
    separator: one character; " " stands for any run of spaces.
    header: the row that names the columns, counting from 1, or 0 if there is none.
    ragged: "skip" rows with too many or too few cells, or "pad" the short ones.
    totals: "skip" or "keep" rows that look like totals.
    decimal: "." or ",", for numbers such as 1,234.
    dates: "day first", "month first" or "year first", for dates such as 03/04/2024.
    stray: count words among numbers as "missing", or read their column as "text".
    """
    # Loaded here, so that a lesson's first picture does not wait for them.
    from lessons_lib.data.layout import are_totals, trim_to_data
    from lessons_lib.data.text import text_rows
    from lessons_lib.data.workbook import workbook_rows

    _check_arguments(encoding, separator)
    reading = Reading(sheet, encoding, separator, header, ragged, totals, decimal, dates, stray)
    data = _contents(file)
    rows = (workbook_rows if data.startswith(b"PK\x03\x04") else text_rows)(data, reading)
    del data  # room for the columns
    names = trim_to_data(rows, reading)
    table = _table(names, rows, reading)
    if _ends_in_sums(table) and are_totals(last := [next(backwards(rows))], reading):
        reading.leave_out(rows, last, "totals")
        table = _table(names, rows, reading)
    table.attrs["notes"] = list(dict.fromkeys(reading.notes))
    return table


def _check_arguments(encoding: str | None, separator: str | None) -> None:
    if separator is not None and len(separator) != 1:
        raise ValueError(f"separator={separator!r}: give one character, such as ';' or ' '.")
    try:
        codecs.lookup(encoding or "utf-8")
    except LookupError:
        raise ValueError(f"encoding={encoding!r} is not the name of an encoding.") from None


def _contents(file: str | os.PathLike[str] | IO[bytes]) -> bytes:
    if isinstance(file, str | os.PathLike):
        with open(os.path.expanduser(file), "rb") as opened:
            return _contents(opened)
    if hasattr(file, "seekable") and file.seekable():
        file.seek(0)  # the same upload is read again once a question is answered
    data = file.read(MAX_BYTES + 1) if hasattr(file, "read") else None
    if not isinstance(data, bytes):
        raise ValueError("Give read_table a path, or a binary file such as io.BytesIO(content).")
    if not data:
        raise ValueError("The file is empty.")
    check_limit(len(data), MAX_BYTES, "bytes")
    return data


def _table(names: list[str], rows: Rows, reading: Reading) -> "pd.DataFrame":
    import pandas as pd

    from lessons_lib.data.cells import Cells
    from lessons_lib.data.columns import column_values

    numbers = np.flatnonzero(np.fromiter(map(bool, rows), bool))
    blocks: list[list[str]] = [[] for _ in names]
    body = filter(None, rows)
    while block := SEP.join(islice(body, BLOCK_ROWS)):
        cells = block.split(SEP)
        for i, column in enumerate(blocks):
            column.append(SEP.join(cells[i :: len(names)]))
    used = [i for i, name in enumerate(names) if name or any(b.strip(SEP) for b in blocks[i])]
    unique = _unique([" ".join(names[i].split()) or f"column {k}" for k, i in enumerate(used, 1)])
    columns = {name: Cells(blocks[i], numbers) for name, i in zip(unique, used, strict=True)}
    return pd.DataFrame(column_values(columns, reading))


def _unique(names: list[str]) -> list[str]:
    """x, x, x become x, x (2), x (3)."""
    seen: Counter[str] = Counter()
    taken, unique = set(names), []
    for name in names:
        seen[name] += 1
        while seen[name] > 1 and f"{name} ({seen[name]})" in taken:
            seen[name] += 1
        unique.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return unique


def _ends_in_sums(table: "pd.DataFrame") -> bool:
    """Whether every number in the last row is the sum of three or more above it."""
    numbers = table.select_dtypes("number").to_numpy(dtype=float)
    numbers = numbers[:, np.isfinite(numbers[-1])]
    above, last = numbers[:-1], numbers[-1]
    several = (np.count_nonzero(above, axis=0) >= 3).any()
    return bool(several and last.any() and np.allclose(np.nansum(above, 0), last, 1e-6, 0))
