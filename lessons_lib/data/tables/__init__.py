"""Read a user's own table. We judge the layout from the first rows, and pandas reads the cells.

workbook                     xlsx → CSV
text_file                    bytes → rows of text
layout                       which row is the header, and which rows are data
body                         the rows of data → a DataFrame
column_kinds, date_column    its text → numbers, dates and times
not_measured                 codes for a missing value, and totals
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
    codes: str | None = None,
    decimal: str | None = None,
    stray: str | None = None,
    dates: str | dict[str, str] | None = None,
    datelike: str | dict[str, str] | None = None,
    first_year: int | dict[str, int] | None = None,
    times: str | dict[str, str] | None = None,
    missing: str | float | Iterable[str | float] = (),
) -> "pd.DataFrame":
    """Read a CSV, TSV, space-aligned or xlsx table from a path or a binary file.

    Start with no other argument. If the file can be read in several ways, an `AmbiguousTable`
    error names the argument that settles it, and its choices. A dict answers column by column.
    `.attrs["notes"]` lists what was left out.

    encoding: for text in neither Unicode nor Windows-1252, such as "cp1251".
    separator: one character; " " stands for any run of spaces, and "\\n" for a single column.
    header: the row that names the columns, counting from 1, or 0 if there is none.
    missing: your own words or numbers for a missing value, such as [-1, "absent"].
    """
    answers = {name: value for name, value in locals().items() if name != "file"}
    return read_contents(_contents(file), Reading(answers))


def read_contents(contents: bytes, reading: Reading) -> "pd.DataFrame":
    """Even if it fails, `reading` is left with what was found, for the form to show."""
    # Loaded here, so that a lesson's first picture does not wait for pandas.
    from lessons_lib.data.tables import body, column_kinds, not_measured, text_file, workbook

    if not contents:
        raise ValueError("The file is empty.")
    check_limit(len(contents), "bytes")
    convert = workbook.as_csv if contents.startswith(b"PK\x03\x04") else text_file.as_utf8
    table = body.Body(text_file.TextFile(convert(contents, reading), reading), reading).read()
    table = not_measured.without_labelled_totals(table, reading)
    table = column_kinds.interpret(table, reading)
    table = not_measured.without_codes(table, reading)
    table = not_measured.without_sums(table, reading).reset_index(drop=True)
    table.attrs["notes"] = reading.notes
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
