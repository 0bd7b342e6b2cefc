"""`decisions.xlsx`, in which the lecturer has the last word.

The workbook is updated in place: we fill our own columns and add rows at the bottom. No row moves
or goes, and nothing that the lecturer has typed is written over.
"""

import re
import shutil
import textwrap
import zipfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side
from openpyxl.utils import get_column_letter

from lessons_lib.course.files import replacing
from lessons_lib.course.marking.store import MEMORY, digest_of

NAME = "decisions.xlsx"
TO_DECIDE, OTHERS = "To decide", "Change a mark"
WIDTHS = {
    **{"student": 12, "name": 16, "part": 8, "status": 11, "why": 30, "work": 58},
    **{"marker gave": 8, "out of": 7, "decision": 11, "comment": 30, "file": 24, "key": 12},
}
TYPED = ("decision", "comment")
AWAITS, NOT_COUNTED = "awaits you", "not counted"
MAX_HEIGHT = 400  # points, about the most that Excel allows a row
MAX_SHOWN = 5_000  # characters; a spreadsheet's cell has its limit, and the pages have it all

Need = Literal["must", "may", ""]  # the first two are listed under "To decide"


@dataclass
class Question:
    """Something that the lecturer may decide, or must."""

    tokens: list[str]  # of the student's files; a decision under any of them counts
    subject: str  # a part's key, or "ID", "file", "total" or "penalty"
    about: str  # the decision holds for as long as this text stays the same
    columns: dict[str, Any]
    need: Need = ""
    released_key: str = ""
    page: str = ""

    @property
    def keys(self) -> list[str]:
        about = digest_of(" ".join(self.about.split()))[:8]
        return [f"{token}/{self.subject}/{about}" for token in self.tokens]


@dataclass(frozen=True)
class Decision:
    value: str = ""
    comment: str = ""
    place: str = ""
    is_awaited: bool = False

    @property
    def keeps(self) -> bool:
        return self.value.casefold() == "keep"

    def points(self, most: float) -> float | None:
        """The number that was typed, if one was."""
        if not self.value or self.keeps:
            return None
        if re.fullmatch(r"[0-9]+[.,]?[0-9]*|[.,][0-9]+", self.value):
            points = float(self.value.replace(",", "."))
            if points <= most:
                return points
        raise self.refusal(f"a number from 0 to {most:g}")

    def refusal(self, expected: str) -> ValueError:
        return ValueError(
            f"{self.place}: {self.value!r} is not {expected}. "
            "Correct it and run this again; nothing is lost."
        )


class DecisionSheet:
    def __init__(self, book: Any, title: str) -> None:
        if title not in book.sheetnames:
            book.create_sheet(title).freeze_panes = "D2"
        self.sheet = book[title]
        self.length: int = self.sheet.max_row
        self.columns: dict[str, int] = {}
        for cell in self.sheet[1]:
            self.columns.setdefault(str(cell.value or "").strip().casefold(), cell.column)
        self.width = self.sheet.max_column if self.length > 1 or self.columns.keys() - {""} else 0
        for name in ("key", *TYPED):
            if self.length > 1 and name not in self.columns:
                raise ValueError(f"{NAME}: `{title}` has lost its heading `{name}`. Put it back.")
        for name in WIDTHS:
            self.column(name)
        self.sheet.row_dimensions[1].height = 32

    def column(self, name: str) -> int:
        if name not in self.columns:
            self.width = self.columns[name] = self.width + 1
            self.put(1, name, name).style = "heading"
            self.sheet.column_dimensions[get_column_letter(self.width)].width = WIDTHS.get(name, 14)
        return self.columns[name]

    def add_row(self, key: str) -> int:
        self.length += 1
        self.put(self.length, "key", key)
        for name in TYPED:
            self.sheet.cell(self.length, self.columns[name]).style = "typed"
        return self.length

    def put(self, row: int, name: str, value: Any) -> Any:
        cell = self.sheet.cell(row, self.column(name))
        if isinstance(value, str):
            text = ILLEGAL_CHARACTERS_RE.sub("", value).encode(errors="replace").decode()
            cell.value = re.sub("[\ufffe\uffff]", "", text) or None
            cell.data_type = "s" if cell.value else "n"  # never a formula
        else:
            cell.value = value
        if self.sheet.title == TO_DECIDE and not cell.has_style:
            cell.style = "wrapped" if name not in ("file", "key") else "faint"
        return cell

    def fit_height(self, row: int) -> None:
        """Not every spreadsheet does this when it opens a file."""
        lines = 1
        for name in ("name", "why", "work", "comment"):
            text = str(self.sheet.cell(row, self.columns[name]).value or "")
            wrapped = (textwrap.wrap(line, WIDTHS[name] - 2) or [""] for line in text.splitlines())
            lines = max(lines, sum(map(len, wrapped)))
        self.sheet.row_dimensions[row].height = min(15 * lines + 6, MAX_HEIGHT)

    def text(self, row: int, name: str) -> str:
        cell = self.sheet.cell(row, self.columns[name])
        if cell.data_type == "f":  # saving from here would drop its result
            raise ValueError(f"{self.place(row)}: `{name}` holds a formula. Paste in its value.")
        if isinstance(cell.value, int | float):
            is_percent = "%" in cell.number_format
            return f"{cell.value * 100:.15g}%" if is_percent else f"{cell.value:.15g}"
        return str(cell.value or "").strip()

    def place(self, row: int) -> str:
        return f"{NAME}, sheet `{self.sheet.title}`, row {row}"


class Decisions:
    def __init__(self, out: Path) -> None:
        self.path = out / NAME
        self.saved = self.last_saved()
        self.book = self.open()
        self.sheets = {title: DecisionSheet(self.book, title) for title in (TO_DECIDE, OTHERS)}
        self.rows: dict[str, list[tuple[DecisionSheet, int]]] = defaultdict(list)
        self.typed: dict[str, Decision] = {}
        self.decided_subjects: set[str] = set()
        self.asked: list[tuple[Question, Decision]] = []
        for sheet in self.sheets.values():
            for row in range(2, sheet.length + 1):
                self.read_row(sheet, row)

    def last_saved(self) -> int:
        return self.path.stat().st_mtime_ns if self.path.exists() else 0

    def open(self) -> Any:
        for other in map(self.path.with_suffix, (".ods", ".numbers", ".csv", ".xls")):
            if other.exists() and other.stat().st_mtime_ns > self.saved:
                raise ValueError(f"{other} is newer than {NAME}. Save it as .xlsx, over that file.")
        if not self.path.exists():
            book = openpyxl.Workbook()
            book.remove(book.active)
        else:
            try:
                book = openpyxl.load_workbook(self.path)
            except (zipfile.BadZipFile, KeyError):
                raise ValueError(f"{self.path} is damaged. Save it again as .xlsx.") from None
            if TO_DECIDE not in book.sheetnames or OTHERS not in book.sheetnames:
                raise ValueError(f"{NAME} needs its sheets `{TO_DECIDE}` and `{OTHERS}`, so named.")
        for style in styles():
            if style.name not in book.named_styles:
                book.add_named_style(style)
        return book

    def read_row(self, sheet: DecisionSheet, row: int) -> None:
        key, value, comment = (sheet.text(row, name) for name in ("key", *TYPED))
        if not key:
            if value:
                raise ValueError(f"{sheet.place(row)} has no key. Type in one of our rows instead.")
            return
        self.rows[key].append((sheet, row))
        if not (value or comment):
            return
        first = self.typed.get(key, Decision())
        if value and first.value and value != first.value:
            raise ValueError(f"{first.place} and {sheet.place(row)} disagree. Empty one of them.")
        comment = "\n".join(dict.fromkeys(filter(None, [first.comment, comment])))
        place = sheet.place(row) if value else first.place
        self.typed[key] = Decision(value or first.value, comment, place)
        if value and not self.typed[key].keeps:
            self.decided_subjects.add(key.rpartition("/")[0])

    def carry_over(self, key: str, columns: dict[str, Any]) -> None:
        """Take in a row from `written-marks.csv`."""
        sheet = self.sheets[TO_DECIDE]
        row = sheet.add_row(key)
        for name, value in columns.items():
            sheet.put(row, name, value)
        self.read_row(sheet, row)

    def look_up(self, question: Question) -> Decision:
        keys = [*question.keys, question.released_key]
        found = [self.typed[key] for key in keys if key in self.typed]
        return max(found, key=lambda decision: bool(decision.value), default=Decision())

    def ask(self, question: Question) -> Decision:
        """What the lecturer has typed. The question gets its row when the workbook is saved."""
        decision = self.look_up(question)
        subjects = {key.rpartition("/")[0] for key in question.keys}
        if not decision.value and question.need != "must" and subjects & self.decided_subjects:
            question.need = "must"
            question.columns["why"] = (
                "You decided on an earlier version. Type `keep`, or decide anew."
            )
        if question.need == "must" and not decision.value:
            decision = Decision("", decision.comment, is_awaited=True)
        self.asked.append((question, decision))
        return decision

    def waive(self, tokens: list[str], subjects: set[str]) -> None:
        """These questions about one student's work need no answer after all."""
        for question, _ in self.asked:
            if question.need and question.tokens == tokens and question.subject in subjects:
                question.need = "may"

    def save(self) -> None:
        current = set()
        for question, decision in sorted(self.asked, key=reading_order):
            keys = [*question.keys, question.released_key]
            rows = [row for key in keys for row in self.rows.get(key, [])]
            titles = {sheet.sheet.title for sheet, _ in rows}
            if not rows or (question.need and not decision.value and TO_DECIDE not in titles):
                sheet = self.sheets[TO_DECIDE if question.need else OTHERS]
                rows.append((sheet, sheet.add_row(keys[0])))
            current.update(keys)
            for sheet, row in rows:
                self.describe(sheet, row, question, decision)
        for key in self.rows.keys() - current:
            for sheet, row in self.rows[key]:
                sheet.put(row, "status", NOT_COUNTED)
        for sheet in self.sheets.values():
            sheet.sheet.auto_filter.ref = f"A1:{get_column_letter(sheet.width)}{sheet.length}"
        self.write()

    def describe(
        self, sheet: DecisionSheet, row: int, question: Question, decision: Decision
    ) -> None:
        undecided = {"must": AWAITS, "may": "optional", "": ""}[question.need]
        sheet.put(row, "status", "decided" if decision.value else undecided)
        for name, value in question.columns.items():
            sheet.put(row, name, value[:MAX_SHOWN] if isinstance(value, str) else value)
        if sheet.sheet.title == TO_DECIDE:
            sheet.fit_height(row)
        if sheet.sheet.title == TO_DECIDE and question.page:
            sheet.sheet.cell(row, sheet.columns["part"]).hyperlink = f"feedback/{question.page}"

    def write(self) -> None:
        if self.last_saved() != self.saved:
            raise ValueError(f"{self.path} was saved just now. Run this again to read it.")
        if self.saved:  # openpyxl drops what it does not know, such as a chart
            shutil.copyfile(self.path, self.path.parent / MEMORY / f"previous-{NAME}")
        try:
            with replacing(self.path) as draft:
                self.book.save(draft)
        except PermissionError:
            raise ValueError(
                f"Close {self.path} in your spreadsheet, and run this again."
            ) from None


def reading_order(asked: tuple[Question, Decision]) -> tuple[bool, int, str]:
    """Whose work it is comes first, as that may change the rest; then one part at a time."""
    question, _ = asked
    if not question.need:
        return True, 0, ""
    part = question.columns["part"]
    return question.need == "may", int(re.sub(r"\D", "", part) or 0), part


def styles() -> list[NamedStyle]:
    plain, wrapped = Font("Calibri", 11), Alignment(wrap_text=True, vertical="top")
    rule, yellow = Border(bottom=Side("thin", "BBBBBB")), PatternFill("solid", "FFF9DB")
    return [
        NamedStyle("heading", Font("Calibri", 11, b=True), None, rule, wrapped),
        NamedStyle("wrapped", plain, None, rule, wrapped),
        NamedStyle(
            "faint", Font("Calibri", 9, color="666666"), None, rule, Alignment(vertical="top")
        ),
        # As text, so that 007 keeps its zeros and 1/2 does not become a date.
        NamedStyle("typed", plain, yellow, rule, wrapped, number_format="@"),
    ]
