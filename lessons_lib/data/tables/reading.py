"""What the steps of `read_table` share: limits, the user's answers and open questions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar

from lessons_lib.data.tables.spelling import STORED, is_value

if TYPE_CHECKING:
    import pandas as pd

MAX_BYTES = 64_000_000
MAX_ROWS = 2_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 10_000_000
SAMPLE_ROWS = 300  # the layout, and the kind of a column, are judged from this many

Cells: TypeAlias = "pd.Series[Any]"  # a column, indexed by the numbers of its rows in the file
Reply = TypeVar("Reply", str, int)


class FileRow(NamedTuple):
    number: int  # from 1, as an editor or a spreadsheet shows it
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def has_values(self) -> bool:
        return any(map(is_value, self.cells))

    def follows(self, other: "FileRow") -> bool:
        """Whether no empty row lies between. A quoted cell may take several lines."""
        return self.number == other.number + 1 + "".join(other.cells).count("\n")

    def __str__(self) -> str:
        return f"row {self.number} ({' | '.join(self.filled).replace(STORED, '')[:60]!r})"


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
    """The arguments of one call to `read_table`, and what it finds on the way."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header: int | None = None
    ragged: str | None = None
    totals: str | None = None
    decimal: str | None = None
    dates: str | None = None
    datelike: str | None = None
    first_year: int | None = None
    times: str | None = None
    stray: str | None = None
    codes: str | None = None
    missing: Any = ()

    notes: list[str] = field(default_factory=list)
    first_rows: list[FileRow] = field(default_factory=list)
    labels_quoted: bool = False  # whether the rows start with a quotation mark
    decimal_marks: set[str] = field(default_factory=set)  # those that some column proves

    def __post_init__(self) -> None:
        several = isinstance(self.missing, Iterable) and not isinstance(self.missing, str)
        self.missing = {str(code) for code in (self.missing if several else [self.missing])}

    def ask(self, argument: str, choices: Iterable[Reply], reason: str) -> Reply:
        """The user's answer to an open question, which is raised if they have given none."""
        question = AmbiguousTable(reason, argument, choices)
        answer: Reply = getattr(self, argument)
        if answer not in question.choices:
            raise question
        return answer

    def left_out(self, rows: Sequence[FileRow], what: str) -> None:
        if rows:
            self.notes.append(f"Left out as {what}: {describe(rows)}.")


def describe(rows: Sequence[FileRow], count: int | None = None) -> str:
    """The first few rows, for a message: row 3 ('a | b'), row 9 ('c') and 2 more."""
    shown, more = ", ".join(map(str, rows[:3])), (count or len(rows)) - 3
    return f"{shown} and {more:,} more" if more > 0 else shown


def check_limit(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise ValueError(f"The file has more than {limit:,} {what}. Save just the part you need.")
