"""The first rows of a table, so that a wrong reading is seen before it is fitted."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import TYPE_CHECKING, Any

from lessons_lib.data.tables.reading import FileRow
from lessons_lib.data.tables.spelling import is_value
from lessons_lib.explore.jupyter.form.parts import paragraph

if TYPE_CHECKING:
    import pandas as pd

ROWS, COLUMNS = 5, 30
KINDS = {"i": "numbers", "f": "numbers", "M": "dates", "m": "times"}


def as_read(table: "pd.DataFrame", *, unfolded: bool) -> str:
    shown = table.iloc[:, :COLUMNS]
    kinds = [KINDS.get(dtype.kind, "text") for dtype in shown.dtypes]
    cells = zip(*(_texts(column.head(ROWS)) for _, column in shown.items()), strict=True)
    title = f"The first rows, as read ({len(table):,} rows and {table.shape[1]:,} columns in all)"
    reasons = " ".join(filter(None, (_why_unusable(column) for _, column in shown.items())))
    grid = _grid(title, [list(shown.columns), kinds], cells)
    return _folded(title, grid + paragraph(reasons), unfolded)


def as_found(rows: Sequence[FileRow]) -> str:
    """The top of a file that could not be read yet, with the numbers that its questions use."""
    if not rows:
        return ""
    title = "The top of the file"
    cells = [[f"row {row.number}", *row.cells[:COLUMNS]] for row in rows[: 2 * ROWS]]
    return _folded(title, _grid(title, [], cells), unfolded=True)


def _why_unusable(column: "pd.Series[Any]") -> str:
    if not column.notna().any():
        return f"{column.name!r} cannot be fitted: it is empty."
    if column.dtype.kind in KINDS:
        return ""
    cells = column.dropna().head(1000)
    example = next((cell for cell in cells if not is_value(cell)), None)
    if example is None:
        odd = next((cell for cell in cells if cell.startswith("0")), cells.iloc[0])
        return f"{column.name!r} cannot be fitted: cells such as {odd[:30]!r} were read as labels."
    return f"{column.name!r} cannot be fitted: {example[:30]!r} is not a number, date or time."


def _texts(column: "pd.Series[Any]") -> list[str]:
    if column.dtype.kind == "f":
        texts = [f"{value:.10g}" for value in column]
    else:
        texts = [str(text).removeprefix("0 days ") for text in column.astype(str)]
    return ["missing" if gap else text for text, gap in zip(texts, column.isna(), strict=True)]


def _grid(title: str, head: Iterable[Iterable[str]], body: Iterable[Iterable[str]]) -> str:
    def rows(tag: str, texts: Iterable[Iterable[str]]) -> str:
        short = ([escape(text[:40]) for text in row] for row in texts)
        return "".join(f"<tr><{tag}>{f'</{tag}><{tag}>'.join(row)}</{tag}></tr>" for row in short)

    table = f"<table><thead>{rows('th', head)}</thead><tbody>{rows('td', body)}</tbody></table>"
    return f'<div class="lsl-preview" tabindex="0" role="region" aria-label="{title}">{table}</div>'


def _folded(title: str, contents: str, unfolded: bool) -> str:
    return f"<details{' open' if unfolded else ''}><summary>{title}</summary>{contents}</details>"
