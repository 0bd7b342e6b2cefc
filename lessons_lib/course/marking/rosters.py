"""Moodle's grading worksheet and Canvas's gradebook: who is in the class, and how marks go back.

The formats follow Moodle's `mod/assign` (gradingtable, downloader, and the offline and file
feedback plugins) and Canvas's gradebook_exporter, gradebook_importer and content_zipper.
"""

import csv
import io
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from lessons_lib.course.marking.csv_output import as_csv
from lessons_lib.course.marking.store import Store
from lessons_lib.exercises.engine.draws import normal_id

NUMBER = re.compile(r"\d+([.,]\d+)?")
NOT_A_ROSTER = (
    "it is neither Moodle's grading worksheet nor Canvas's gradebook export. "
    "Give the .csv file as it was downloaded."
)


@dataclass(frozen=True)
class Member:
    number: str  # the LMS's own
    name: str
    ids: tuple[str, ...]  # what this student may have typed as an ID
    row: tuple[str, ...]
    remark: str = ""  # such as how late Moodle says the work is
    is_excused: bool = False


class Roster(ABC):
    system: str
    in_file_name: re.Pattern[str]
    members: dict[str, Member]
    heading: list[list[str]]  # the rows above the students
    columns: list[int]  # those that go back
    grade_column: int
    out_of: str

    def __init__(self, rows: list[list[str]], separator: str) -> None:
        self.rows, self.separator = rows, separator

    def number_in(self, file: str) -> str:
        found = self.in_file_name.search(file)
        return found["number"] if found else ""

    def remark(self, member: Member, file: str) -> str:
        return member.remark

    @abstractmethod
    def feedback_name(self, member: Member, files: list[str]) -> str:
        """The name by which the system knows whose feedback a file is; empty if there is none."""

    def grades_csv(self, fractions: Mapping[str, float]) -> bytes:
        """Only these students' rows: to Canvas an empty cell means that a grade is withdrawn."""
        rows = list(self.heading)
        for number, fraction in fractions.items():
            row = list(self.members[number].row)
            grade = f"{fraction * float(self.out_of.replace(',', '.')):.2f}"
            row[self.grade_column] = grade.replace(".", ",") if "," in self.out_of else grade
            rows.append(row)
        kept = ([row[column] for column in self.columns] for row in rows)
        return as_csv(kept, "utf-8", delimiter=self.separator)


class Moodle(Roster):
    """Its headings are in the teacher's language, so columns are also found by their places."""

    system = "Moodle"
    in_file_name = re.compile(r"(?:^|/)(?P<name>[^/]*?)_(?P<number>\d+)_assignsubmission_")

    def __init__(self, rows: list[list[str]], separator: str) -> None:
        super().__init__(rows, separator)
        header, students = [name.casefold() for name in rows[0]], rows[1:]
        if not students or not all(re.fullmatch(r"\D+\d+", row[0]) for row in students):
            raise ValueError(NOT_A_ROSTER)
        maxima = [
            column
            for column in range(3, len(header) - 2)
            if NUMBER.fullmatch(students[0][column])
            and all(row[column] == students[0][column] for row in students)
        ]
        if "scale" in header or not maxima:
            raise ValueError("it has no maximum grade. In Moodle, set the grade's type to Point.")
        maximum = header.index("maximum grade") if "maximum grade" in header else maxima[-1]
        self.grade_column, self.out_of = maximum - 1, students[0][maximum]
        status = header.index("status") if "status" in header else maximum - 2
        self.heading, self.columns = rows[:1], list(range(len(header)))
        self.members = {}
        for row in students:
            number = re.sub(r"^\D+", "", row[0])
            name = row[1] if status > 1 else row[0]  # anonymous marking shows no name
            unusual = r"\blate\b|Draft" if "status" in header else r"\d"
            remark = f"Moodle says: {row[status]}." if re.search(unusual, row[status]) else ""
            self.members[number] = Member(number, name, ids_in(row[2:status]), tuple(row), remark)

    def feedback_name(self, member: Member, files: list[str]) -> str:
        name = re.sub(r"[\W_]+", " ", member.name).strip()  # it splits the name at underscores
        return f"{name}_{member.number}_assignsubmission_file_/feedback.html"


class Canvas(Roster):
    system = "Canvas"
    in_file_name = re.compile(
        r"(?:^|/)(?P<name>[^/]*?)(?P<late>_(?:LATE|late))?_(?P<number>\d+)_"
        r"(?:(?P<attachment>\d+)_(?P<file>[^/]*)|(?:text|link)\.html)"
    )

    def __init__(self, rows: list[list[str]], separator: str, homework: int, wanted: str) -> None:
        super().__init__(rows, separator)
        header = rows[0]
        number, section = header.index("ID"), header.index("Section")
        possible = next((row for row in rows if row[0].strip() == "Points Possible"), None)
        if possible is None:
            raise ValueError("it has lost its row `Points Possible`. Export it again.")
        self.grade_column = header.index(assignment_column(header, homework, wanted))
        self.out_of = possible[self.grade_column]
        if not NUMBER.fullmatch(self.out_of) or not self.out_of.strip("0.,"):
            raise ValueError(f"{header[self.grade_column]} is worth no points. Set them in Canvas.")
        self.heading, self.columns = [header, possible], [*range(section + 1), self.grade_column]
        self.members = {}
        for row in rows[1:]:
            name = ", ".join(row[:number])
            if row[number].isdecimal() and name != "Student, Test":  # Canvas's own Student View
                ids = ids_in([*row[number + 1 : section], row[number]])
                is_excused = row[self.grade_column].upper() == "EX"
                self.members[row[number]] = Member(
                    row[number], name, ids, tuple(row), "", is_excused
                )

    def remark(self, member: Member, file: str) -> str:
        found = self.in_file_name.search(file)
        return "Canvas says: late." if found and found["late"] else ""

    def feedback_name(self, member: Member, files: list[str]) -> str:
        """Canvas takes feedback only as a new copy of one of the student's own files."""
        for found in filter(None, map(self.in_file_name.search, files)):
            if found["attachment"]:
                return found[0].lstrip("/").replace("\\", "_")
        return ""


def assignment_column(header: list[str], homework: int, wanted: str) -> str:
    assignments = [title for title in header if re.search(r" \(\d+\)$", title)]
    if wanted:
        names = {title: (title, *title.removesuffix(")").rsplit(" (", 1)) for title in assignments}
        found = [
            title for title in assignments if normal_id(wanted) in map(normal_id, names[title])
        ]
    else:
        pattern = rf"(?i)\b(homework|hw|problem set)\W*0*{homework}(?![\d.)])"
        found = [title for title in assignments if re.search(pattern, title)]
    if len(found) != 1:
        choices = "; ".join(assignments) or "none. Create it in Canvas, and export again"
        raise ValueError(
            f"say which assignment this is, with --assignment NAME. It has: {choices}."
        )
    return found[0]


def ids_in(cells: Iterable[str]) -> tuple[str, ...]:
    """Numbers, logins and addresses, and an address's first part, which is often the login."""
    ids = [normal_id(cell) for cell in cells]
    return tuple(dict.fromkeys(filter(None, [*(one.partition("@")[0] for one in ids), *ids])))


def read_roster(text: str, homework: int, assignment: str = "") -> Roster:
    separator = max(",;\t", key=text.partition("\n")[0].count)
    rows = [
        row for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator) if any(row)
    ]
    if not rows or any(len(row) != len(rows[0]) for row in rows):
        raise ValueError(NOT_A_ROSTER)
    if {"ID", "Section"} <= set(rows[0]):
        return Canvas(rows, "," if separator == "\t" else separator, homework, assignment)
    return Moodle(rows, ",")


def roster_for(store: Store, path: Path | None, assignment: str) -> Roster | None:
    """The roster at `path`, or else the one that this marks folder was last given."""
    text, chosen = store.read("roster.json", ["", ""])
    if not (path or text):
        return None
    try:
        text = path.read_bytes().decode("utf-8-sig") if path else text
        roster = read_roster(text, store.master.number, assignment or chosen)
    except (UnicodeError, csv.Error):
        raise ValueError(f"{path} cannot serve as a roster: {NOT_A_ROSTER}") from None
    except ValueError as error:
        raise ValueError(f"{path or 'The file'} cannot serve as a roster: {error}") from None
    numbers = {roster.number_in(file.name) for file in store.files} - {""}
    if numbers and numbers.isdisjoint(roster.members):
        raise ValueError(
            f"None of the files is from a student in {path}. Is it another assignment's?"
        )
    store.write("roster.json", [text, assignment or chosen])
    return roster
