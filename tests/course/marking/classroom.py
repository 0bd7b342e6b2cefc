"""A simulated class for homework 2, and the means to mark it, for the tests and the benchmark."""

import copy
import csv
import shutil
from functools import cache
from typing import NamedTuple

import nbformat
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

    def __init__(self, student, number=2, solved=True):
        self.notebook = copy.deepcopy(master(number).student_copy)
        self.set("student-id", f"STUDENT_ID = {student!r}")
        for cell in master(number).notebook.cells:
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
    given = master(2).for_student(friend)[0].data()[2]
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
    "sign": Kind(extended("p2b-answer", "b = (sum_y + a * sum_x) / 4"), (4, 3, 3, 7, 5, 3)),
    "origin": Kind(changed("p4a-answer", PINNED + "return x @ y / (x @ x)"), (4, 5, 3, 4, 5, 3)),
    "copied": Kind(lambda student: copied_from("a friend", student), (4, 3, 3, 7, 5, 3)),
    "fitter": Kind(
        changed(
            "p4b-answer", "def weighted_line(x, y, w):\n    return np.polyfit(x, y, 1, w=w**0.5)"
        ),
        (4, 5, 3, 3, 5, 3),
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
