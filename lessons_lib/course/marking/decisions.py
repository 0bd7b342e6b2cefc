"""`decisions.xlsx`, in which the lecturer has the last word.

The workbook is updated in place: we fill our own columns and add rows at the bottom. No row moves
or goes, and nothing that the lecturer has typed is written over.
"""

import re
import shutil
import zipfile
from collections import defaultdict
from dataclasses import dataclass
from typing import Any, Literal

import openpyxl
from openpyxl.utils import get_column_letter

from lessons_lib.course.files import replacing
from lessons_lib.course.marking.decision_sheet import (
    NAME,
    OTHERS,
    TO_DECIDE,
    TYPED,
    DecisionSheet,
    styles,
)
from lessons_lib.course.marking.store import Store, digest_of

AWAITS, NOT_COUNTED = "awaits you", "not counted"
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


class Decisions:
    def __init__(self, store: Store) -> None:
        self.store, self.path = store, store.folder.parent / NAME
        self.shown: dict[str, list[str]] = store.read("marks-shown.json", {})  # ever, in each row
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
        if key in self.shown and sheet.text(row, "marker gave") not in ["", *self.shown[key]]:
            raise ValueError(
                f"{sheet.place(row)}: move your mark from `marker gave` to `decision`."
            )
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
        shown = self.shown.setdefault(sheet.text(row, "key"), [])
        if (mark := sheet.text(row, "marker gave")) not in shown:
            shown.append(mark)
        if sheet.sheet.title == TO_DECIDE:
            sheet.fit_height(row)
        if sheet.sheet.title == TO_DECIDE and question.page:
            sheet.sheet.cell(row, sheet.columns["part"]).hyperlink = f"feedback/{question.page}"

    def write(self) -> None:
        if self.last_saved() != self.saved:
            raise ValueError(f"{self.path} was saved just now. Run this again to read it.")
        self.store.write("marks-shown.json", self.shown)
        if self.saved:  # openpyxl drops what it does not know, such as a chart
            shutil.copyfile(self.path, self.store.folder / f"previous-{NAME}")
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
