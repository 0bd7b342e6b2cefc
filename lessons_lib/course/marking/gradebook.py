"""Bring automatic and written marks together, one row for each file."""

import hashlib
import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from lessons_lib.course.marking.files import as_csv
from lessons_lib.course.marking.marker import UNANSWERED, Result
from lessons_lib.course.marking.master import Master, Part
from lessons_lib.course.marking.submissions import Submission
from lessons_lib.course.marking.written import Answer, Sheet

MAX_NAMED = 5  # other files named in the note on a repeated ID


@dataclass(frozen=True)
class Mark:
    part: Part
    points: float | None  # None until the lecturer has marked it
    answer: str
    message: str
    detail: str = ""

    @property
    def standing(self) -> Literal["waiting", "full", "some", "none"]:
        if self.points is None:
            return "waiting"
        return "full" if self.points == self.part.points else "some" if self.points else "none"


@dataclass(frozen=True)
class Row:
    file: str
    student: str
    page: str
    marks: list[Mark]
    notes: list[str]
    namesakes: list[str]  # other files with this ID: for the lecturer's eyes only
    was_run: bool

    def points(self, problem: int | None = None) -> float | None:
        """The points for one problem or for all, or None if all of them await the lecturer."""
        marks = [mark.points for mark in self.marks if problem in (None, mark.part.problem)]
        given = [points for points in marks if points is not None]
        return sum(given) if given else None

    @property
    def note(self) -> str:
        others = ", ".join(self.namesakes)
        return " ".join([f"Repeated ID: also in {others}."] * bool(others) + self.notes)


def written_answers(master: Master, marked: list[tuple[Submission, Result]]) -> list[Answer]:
    return [
        Answer(part, submission.student, submission.file, result.answers[part.key])
        for submission, result in marked
        for part in master.parts
        if part.written and result.answers.get(part.key)
    ]


def rows(master: Master, marked: list[tuple[Submission, Result]], sheet: Sheet) -> list[Row]:
    files_of = defaultdict(list)
    for submission, _ in marked:
        files_of[submission.student].append(submission.file)
    table, pages = [], set[str]()
    for submission, result in marked:
        others = files_of[submission.student].copy() if submission.student else [submission.file]
        others.remove(submission.file)
        page = page_name(submission, pages, alone=bool(submission.student and not others))
        pages.add(page)
        marks = [mark_of(part, submission, result, sheet) for part in master.parts]
        who = submission.file, submission.student, page
        table.append(Row(*who, marks, result.notes, others[:MAX_NAMED], bool(result.verdicts)))
    return table


def mark_of(part: Part, submission: Submission, result: Result, sheet: Sheet) -> Mark:
    text = result.answers.get(part.key, "")
    if part.written and text:
        answer = Answer(part, submission.student, submission.file, text)
        return Mark(part, sheet.mark(answer), text, sheet.comment(answer))
    verdict = result.verdicts.get(part.key, UNANSWERED)
    shown = "" if verdict.status == "unwritten" else text
    return Mark(part, part.points * verdict.passed, shown, verdict.message, verdict.detail)


def page_name(submission: Submission, taken: set[str], alone: bool) -> str:
    """A safe file name: the ID itself where that is plain and nobody else has it."""
    name = re.sub("[^a-z0-9]+", "-", submission.student)[:40].strip("-") or "no-id"
    is_device = re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", name)  # on Windows
    if alone and name == submission.student and not is_device and f"{name}.html" not in taken:
        return f"{name}.html"
    name += "_" + hashlib.sha256(ascii(submission.file).encode()).hexdigest()[:8]
    while f"{name}.html" in taken:  # a zip can hold one name twice
        name += "_"
    return f"{name}.html"


def grades_csv(master: Master, table: list[Row]) -> bytes:
    problems = [f"problem_{number}" for number in master.titles]
    lines: list[list[str | float]] = [["file", "student", "score", "max_score", *problems, "note"]]
    for row in table:
        points = ["" if (p := row.points(number)) is None else p for number in master.titles]
        lines.append([row.file, row.student, row.points() or 0, master.points(), *points, row.note])
    return as_csv(lines)
