"""CSV in which a spreadsheet finds nothing to run."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Any


def as_csv(rows: Iterable[Sequence[str | float]], encoding: str, **dialect: Any) -> bytes:
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([as_cell(value) for value in row] for row in rows)
    return text.getvalue().encode(encoding, errors="replace")


def as_cell(value: str | float) -> str | float:
    """An apostrophe stops a spreadsheet from taking text for a formula."""
    if isinstance(value, str):
        text = value.replace("\0", "")
        return f"'{text}" if re.match(r"\s*[-=+@]\s*\S", text) else text
    return int(value) if value == int(value) else round(value, 6)
