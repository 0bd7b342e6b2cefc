"""What the steps of `read_table` share: rows, limits, the user's answers and open questions."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

MAX_BYTES = 64_000_000
MAX_ROWS = 2_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 10_000_000
SAMPLE_ROWS = 300  # the layout is judged from this many rows at the top


class Row(NamedTuple):
    number: int  # from 1, as an editor or a spreadsheet shows it
    cells: tuple[str, ...]


class StoredNumber(str):
    """A number that a workbook holds as a number, so that its decimal mark is not in doubt."""


class AmbiguousTable(ValueError):
    """The file can be read in several ways. Passing one of `choices` as `argument` settles it."""

    def __init__(self, reason: str, argument: str, choices: Iterable[str | int]) -> None:
        self.reason, self.argument, self.choices = reason, argument, tuple(choices)
        super().__init__(self.reason, self.argument, self.choices)

    def __str__(self) -> str:
        options = " or ".join(f"{self.argument}={choice!r}" for choice in self.choices)
        return f"{self.reason} Pass {options}."


@dataclass
class Reading:
    """The arguments of one call to `read_table`, and the notes that it gathers for the user."""

    sheet: str | None
    encoding: str | None
    separator: str | None
    header: int | None
    ragged: str | None
    totals: str | None
    decimal: str | None
    dates: str | None
    stray: str | None
    notes: list[str] = field(default_factory=list)

    def settle(self, argument: str, choices: Iterable[str], reason: str) -> str:
        """The user's answer to an open question, which is raised if they have given none."""
        question = AmbiguousTable(reason, argument, choices)
        answer: str | None = getattr(self, argument)
        if answer is None or answer not in question.choices:
            raise question
        return answer

    def leave_out(self, rows: list[Row], what: str) -> None:
        if rows:
            self.notes.append(f"Left out as {what}: {describe(rows)}.")


def describe(rows: list[Row]) -> str:
    """The first few rows for a message: row 3 ('a | b'), row 9 ('c') and 2 more."""
    shown = [f"row {n} ({' | '.join(filter(None, cells))[:60]!r})" for n, cells in rows[:3]]
    return ", ".join(shown) + (f" and {len(rows) - 3:,} more" if rows[3:] else "")


def check_limit(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise ValueError(f"The file has more than {limit:,} {what}. Save just the part you need.")
