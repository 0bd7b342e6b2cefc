"""Rows of cells, each kept as one string: a string per cell takes several times the memory."""

from collections.abc import Callable, Iterator
from itertools import compress, count
from typing import NamedTuple

SAMPLE_ROWS = 300  # the layout is judged from this many rows at the top
BLOCK_ROWS = 250  # rows worked on at once: few enough to stay in the processor's cache
SEP = "\r"  # joins cells, and is in none because their line ends are made \n
STORED = "\x1f"  # follows a workbook's own numbers, whose decimal mark is not in doubt
Rows = list[str]  # indexed by row number; a row that is empty or left out is ""


class Row(NamedTuple):
    number: int  # from 1, as an editor or a spreadsheet shows it
    text: str

    @property
    def cells(self) -> list[str]:
        return self.text.replace(STORED, "").split(SEP)


def select(rows: Rows, test: Callable[[str], object] = bool) -> Iterator[Row]:
    return (Row(n, rows[n]) for n in compress(count(), map(test, rows)) if rows[n])


def backwards(rows: Rows) -> Iterator[Row]:
    return (Row(n, rows[n]) for n in reversed(range(len(rows))) if rows[n])


def describe(rows: list[Row]) -> str:
    """The first few rows for a message: row 3 ('a | b'), row 9 ('c') and 2 more."""
    shown = [f"row {r.number} ({' | '.join(filter(None, r.cells))[:60]!r})" for r in rows[:3]]
    return ", ".join(shown) + (f" and {len(rows) - 3:,} more" if rows[3:] else "")
