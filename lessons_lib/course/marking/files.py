"""Write results so that an interruption loses nothing, and a spreadsheet runs nothing."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path


def write(path: Path, content: bytes) -> None:
    """Replace the file whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    draft.write_bytes(content)
    draft.replace(path)


def as_csv(rows: Iterable[Sequence[str | float]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([as_cell(value) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")  # Excel needs the mark


def as_cell(value: str | float) -> str | float:
    """An apostrophe stops a spreadsheet from taking text for a formula."""
    if isinstance(value, str):
        text = value.replace("\0", "")
        return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
    return int(value) if value == int(value) else round(value, 6)
