"""What the steps of `read_table` share: limits, the user's answers and open questions."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

if TYPE_CHECKING:
    import pandas as pd

MAX_BYTES = 64_000_000
LIMITS = {"bytes": MAX_BYTES, "bytes once unpacked": MAX_BYTES, "characters in one row": 200_000}
LIMITS |= {"rows": 2_000_000, "columns": 2_000, "cells": 10_000_000}
SAMPLE_ROWS = 300  # the layout, and the kind of a column, are judged from this many

Cells: TypeAlias = "pd.Series[Any]"  # a column, indexed by the numbers of its rows in the file


class FileRow(NamedTuple):
    number: int  # from 1, as an editor or a spreadsheet shows it
    cells: list[str]

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))

    def __str__(self) -> str:
        return f"row {self.number} ({' | '.join(filter(None, self.cells))[:60]!r})"


class AmbiguousTable(ValueError):
    """The file can be read in several ways. Passing one of `choices` as `argument` settles it.
    If `column` is not None, `{column: choice}` settles it for that column alone."""

    def __init__(
        self, reason: str, argument: str, choices: Iterable[str | int], column: Any = None
    ) -> None:
        self.reason, self.argument, self.choices = reason, argument, tuple(choices)
        self.column = column
        super().__init__(reason, argument, self.choices, column)

    def __str__(self) -> str:
        options = " or ".join(f"{self.argument}={choice!r}" for choice in self.choices)
        return f"{self.reason} Pass {options}."


class Reading:
    """The arguments of one call to `read_table`, and what it finds on the way."""

    def __init__(self, answers: dict[str, Any]) -> None:
        self.answers = answers
        self.separator: str | None = answers.get("separator")
        self.header: int | None = answers.get("header")
        missing = answers.get("missing", ())
        several = isinstance(missing, Iterable) and not isinstance(missing, str)
        self.missing = {str(code) for code in (missing if several else [missing])}
        self.decimal: str | None = None  # the mark that the first rows show, if just one
        self.first_rows: list[FileRow] = []
        self.notes: list[str] = []

    def answer(self, argument: str, column: Any = None) -> Any:
        given = self.answers.get(argument)
        return given.get(column) if isinstance(given, dict) else given

    def ask(self, argument: str, choices: Iterable[Any], reason: str, column: Any = None) -> Any:
        """The user's answer to an open question, which is raised if they have given none."""
        answer, choices = self.answer(argument, column), tuple(choices)
        if column and answer in choices:  # an answer meant for another column must show
            self.notes.append(f"Read {column!r} with {argument}={answer!r}.")
        elif column and answer:  # to ask again would go round in circles
            raise ValueError(
                f"{reason} {argument}={answer!r} is not one of them. "
                f"Answer for each column, as in {argument}={ {column: choices[0]} }."
            )
        elif answer not in choices:
            raise AmbiguousTable(reason, argument, choices, column)
        return answer

    def left_out(self, rows: Sequence[FileRow], what: str) -> None:
        if rows:
            self.notes.append(f"Left out as {what}: {describe(rows)}.")


def describe(rows: Sequence[FileRow], count: int | None = None) -> str:
    """The first few rows, for a message: row 3 ('a | b'), row 9 ('c') and 2 more."""
    shown, more = ", ".join(map(str, rows[:3])), (count or len(rows)) - 3
    return f"{shown} and {more:,} more" if more > 0 else shown


def check_limit(count: int, what: str) -> None:
    if count > (limit := LIMITS[what]):
        raise ValueError(f"The file has more than {limit:,} {what}. Save just the part you need.")
