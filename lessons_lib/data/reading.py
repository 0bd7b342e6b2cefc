"""What the steps of `read_table` share: limits, the user's answers and open questions."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from lessons_lib.data.rows import Row, Rows, describe

MAX_BYTES = 64_000_000
MAX_ROWS = 2_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 10_000_000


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

    def leave_out(self, rows: Rows, unwanted: list[Row], what: str) -> None:
        for row in unwanted:
            rows[row.number] = ""
        if unwanted:
            self.notes.append(f"Left out as {what}: {describe(unwanted)}.")


def check_limit(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise ValueError(f"The file has more than {limit:,} {what}. Save just the part you need.")
