"""A simulated class for homework 2, and the means to mark it, for the tests and the benchmark."""

import copy
import csv
import shutil
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

import nbformat
import openpyxl
import pytest
from nbformat.v4 import new_code_cell

from lessons_lib.course.cli import main
from lessons_lib.course.marking.master import Master

needs_sandbox = pytest.mark.skipif(not shutil.which("bwrap"), reason="bubblewrap is not installed")
master = cache(Master)

FULL = (4, 5, 3, 7, 5, 3)  # the automatic points of problems 1 to 6
NOTHING = (0,) * 6


class Work:
    """A student's copy with every answer right, until a test changes it."""

    def __init__(self, student, number=2, solved=True, handout=None, source=None):
        source = source or master(number)
        self.notebook = copy.deepcopy(handout or source.student_copy)
        self.set("student-id", f"STUDENT_ID = {student!r}")
        for cell in source.notebook.cells:
            if solved and cell.metadata.get("nbgrader", {}).get("solution"):
                self.set(cell.id, cell.source)

    def index(self, key):
        return [cell.id for cell in self.notebook.cells].index(key)

    def cell(self, key):
        return self.notebook.cells[self.index(key)]

    def set(self, key, source):
        self.cell(key).source = source
        return self

    def append(self, key, line):
        return self.set(key, f"{self.cell(key).source}\n{line}")

    def insert(self, after, cell):
        cell = new_code_cell(cell) if isinstance(cell, str) else cell
        self.notebook.cells.insert(self.index(after) + 1, cell)
        return self

    def delete(self, key):
        del self.notebook.cells[self.index(key)]
        return self

    def text(self):
        return nbformat.writes(self.notebook)

    def save(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(self.text(), encoding="utf-8")
        return path


def copied_from(friend, student):
    """Problem 2(b) answered with the numbers that are right for somebody else."""
    given = master(2).for_student(friend).data()[2]
    exec(Work(friend).cell("p2b-answer").source, given)
    return Work(student).set("p2b-answer", f"a, b = {given['a']}, {given['b']}")


def cut_off(student):
    text = Work(student).text()
    return text[: text.index('"id": "p4b-answer"')]


class Kind(NamedTuple):
    make: object  # from an ID to a Work, or to a file's text
    points: tuple
    note: str = ""


def changed(key, source):
    return lambda student: Work(student).set(key, source)


def extended(key, line):
    return lambda student: Work(student).append(key, line)


PINNED = "def pinned_slope(x, y, x0, y0):\n    "

KINDS = {
    "right": Kind(Work, FULL),
    "untouched": Kind(lambda student: Work(student, solved=False), NOTHING),
    "sign": Kind(extended("p2b-answer", "b = (sum_y + a * sum_x) / 4"), (4, 4, 3, 7, 5, 3)),
    "origin": Kind(changed("p4a-answer", PINNED + "return x @ y / (x @ x)"), (4, 5, 3, 4, 5, 3)),
    "copied": Kind(lambda student: copied_from("a friend", student), (4, 3, 3, 7, 5, 3)),
    "fitter": Kind(
        changed(
            "p4b-answer", "def weighted_line(x, y, w):\n    return np.polyfit(x, y, 1, w=w**0.5)"
        ),
        FULL,
        "Counted until you decide: 4b",
    ),
    "syntax": Kind(
        changed("p3-answer", "her_a = (1 +"), (4, 5, 0, 7, 5, 3), "Problem 3: a cell has a syntax"
    ),
    "loop": Kind(
        changed("p4a-answer", PINNED + "while True: pass"), (4, 5, 3, 4, 5, 3), "ran out of time"
    ),
    "dead": Kind(
        changed("p1b-answer", "import os; os._exit(1)"), (2, 5, 3, 7, 5, 3), "killed the kernel"
    ),
    "memory": Kind(
        changed("p2a-answer", "hoard = []\nwhile True: hoard.append(np.empty(10**7))"),
        (4, 4, 3, 7, 5, 3),
        "memory",
    ),
    "flood": Kind(extended("p1a-answer", "for _ in range(10**5): print('x' * 999)"), FULL, "flood"),
    "deleted": Kind(lambda student: Work(student).delete("p3-check"), FULL, "cell was deleted"),
    "edited": Kind(
        lambda student: changed("p3-answer", "her_a = her_b = 1")(student).set("p3-check", "3"),
        (4, 5, 0, 7, 5, 3),
        "check cell was edited",
    ),
    "cut": Kind(cut_off, (4, 5, 3, 3, 0, 0), "cut off"),
    "wrong-set": Kind(lambda student: Work(student, number=3), NOTHING, "wrong set"),
    "no-id": Kind(lambda _: Work(""), (0, 0, 0, 7, 0, 0), "STUDENT_ID is missing"),
}


def hand_in(kind, student, path):
    made = KINDS[kind].make(student)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(made if isinstance(made, str) else made.text(), encoding="utf-8")


def grade(source, out, *options, number=2):
    """Run the command, and return the rows of grades.csv by file."""
    code = main(["homework", "grade", *map(str, [number, source, "--out", out, *options])])
    assert code == 0
    return grades(out)


def grades(out):
    return {row["file"]: row for row in read_csv(out / "grades.csv")}


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def points(row):
    return tuple(float(row[f"problem_{number}"]) for number in range(1, 7))


def refusal(capsys, source, out, *options, number=2):
    """What the command says when it stops."""
    assert main(["homework", "grade", *map(str, [number, source, "--out", out, *options])]) == 1
    return capsys.readouterr().err


def page(out, name):
    return (out / "feedback" / f"{name}.html").read_text(encoding="utf-8")


@contextmanager
def workbook(out):
    """Each row of the decisions as a dictionary of cells, saved at the end."""
    book = openpyxl.load_workbook(out / "decisions.xlsx")
    yield [
        {heading.value: cell for heading, cell in zip(sheet[1], row, strict=True)}
        for sheet in book.worksheets[:2]
        for row in sheet.iter_rows(min_row=2)
    ]
    book.save(out / "decisions.xlsx")


def decide(out, who, part, decision, comment=None):
    """Type in the one current row for this student, name or file, and this part."""
    with workbook(out) as rows:
        (row,) = (
            row
            for row in rows
            if who in (row["student"].value, row["name"].value, row["file"].value)
            if row["part"].value == part and row["status"].value != "not counted"
        )
        row["decision"].value, row["comment"].value = decision, comment


def awaited(out):
    """Why each (student, part) on the first sheet awaits a decision."""
    rows = openpyxl.load_workbook(out / "decisions.xlsx")["To decide"].values
    header = next(rows)
    named = (dict(zip(header, row, strict=True)) for row in rows)
    return {(r["student"], r["part"]): r["why"] for r in named if r["status"] == "awaits you"}


def decide_all(out):
    """One sitting: 2 points for each written answer, and the marker's word for the rest."""
    with workbook(out) as rows:
        waiting = [row for row in rows if row["status"].value == "awaits you"]
        for row in waiting:
            row["decision"].value = 2 if row["part"].value == "7" else "keep"
    return len(waiting)
