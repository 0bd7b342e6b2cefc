"""Read a user's own table. We judge the layout from the first rows, and pandas reads the cells.

text_file, workbook    bytes → rows of text
layout                 the first rows → the header, and where the data lies
body                   the rows of data → a DataFrame
column_kinds           its text → numbers, dates and times
not_measured           codes for a missing value, and totals
"""

import os
from collections.abc import Iterable
from typing import IO, TYPE_CHECKING

from lessons_lib.data.tables.reading import MAX_BYTES, AmbiguousTable, Reading, check_limit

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
    datelike: str | None = None,
    first_year: int | None = None,
    times: str | None = None,
    stray: str | None = None,
    codes: str | None = None,
    missing: str | float | Iterable[str | float] = (),
) -> "pd.DataFrame":
    """Read a CSV, TSV, space-aligned or xlsx table from a path or a binary file.

    Start with no other argument. If the file can be read in several ways, an `AmbiguousTable`
    error names the argument that settles it. `.attrs["notes"]` lists what was left out.

    sheet: a sheet's name.
    encoding: for text in neither Unicode nor Windows-1252, such as "cp1251".
    separator: one character; " " stands for any run of spaces, and "\\n" for a single column.
    header: the row that names the columns, counting from 1, or 0 if there is none.
    ragged: "skip" rows with too many or too few cells, or "pad" the short ones.
    totals: "skip" or "keep" rows that look like totals.
    decimal: "." or ",", for numbers such as 1,234.
    dates: "day first", "month first" or "year first", for dates such as 03/04/2024.
    datelike: read 12.2023 and 20231231 as "dates" or as "numbers".
    first_year: years of two digits fall in the hundred years that start with this one.
    times: "hours:minutes" or "minutes:seconds", for times such as 1:30.
    stray: count words among numbers as "missing", or read their column as "text".
    codes: count numbers such as -99.99 as "missing", or "keep" them.
    missing: your own words or numbers for a missing value, such as [-1, "absent"].
    """
    answers = {name: value for name, value in locals().items() if name != "file"}
    return read_contents(_contents(file), Reading(**answers))


def read_contents(contents: bytes, reading: Reading) -> "pd.DataFrame":
    """Even if it fails, `reading` is left with what was found, for the form to show."""
    # Loaded here, so that a lesson's first picture does not wait for pandas.
    from lessons_lib.data.tables import body, column_kinds, layout, not_measured
    from lessons_lib.data.tables.text_file import TextFile
    from lessons_lib.data.tables.workbook import Workbook

    if not contents:
        raise ValueError("The file is empty.")
    check_limit(len(contents), MAX_BYTES, "bytes")
    is_zip = contents.startswith(b"PK\x03\x04")
    source = Workbook(contents, reading) if is_zip else TextFile(contents, reading)
    found = layout.Layout(source.rows(), reading)
    cells = column_kinds.named(body.read_body(source, found, reading), found.names)
    cells = not_measured.without_labelled_totals(cells, reading)
    columns = not_measured.without_codes(column_kinds.interpret(cells, reading), reading)
    table = not_measured.without_sums(columns, reading).reset_index(drop=True)
    table.attrs["notes"] = list(dict.fromkeys(reading.notes))
    return table


def _contents(file: str | os.PathLike[str] | IO[bytes]) -> bytes:
    if isinstance(file, str | os.PathLike):
        with open(os.path.expanduser(file), "rb") as opened:
            return _contents(opened)
    if hasattr(file, "seekable") and file.seekable():
        file.seek(0)  # the same upload is read again once a question is answered
    contents = file.read(MAX_BYTES + 1) if hasattr(file, "read") else None
    if not isinstance(contents, bytes):
        raise ValueError("Give read_table a path, or a binary file such as io.BytesIO(content).")
    return contents
