"""A master notebook: its problems and points, and the students' copy that nbgrader makes of it."""

import base64
import copy
import hashlib
import logging
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path
from string import ascii_lowercase

import nbformat
import numpy as np
from nbformat import NotebookNode
from nbgrader import preprocessors, utils
from nbgrader.nbgraderformat import MetadataValidator, ValidationError

from lessons_lib.course.marking.submissions import key_of, set_number
from lessons_lib.course.notebooks import NOTEBOOKS
from lessons_lib.homework import Homework
from lessons_lib.homework.sets import Cases

HEADING = re.compile(r"^#+ Problem (\d+)\W+(.*?)(?: \(([\d.]+) points?\))?$", re.MULTILINE)
DELIMITER = re.compile("(BEGIN|END) +(SOLUTION|HIDDEN TEST|MARK SCHEME)", re.IGNORECASE)
CODE_STUB = "return ...  # your code here"
TEXT_STUB = "*Double-click here and write your answer.*"
SEALED_KEY = "sealed-checks"


@dataclass(frozen=True)
class Part:
    """One thing that earns points: a check cell, or a written answer."""

    key: str
    problem: int
    label: str  # "3b"
    points: float
    written: bool
    question: str
    source: str  # the check with its hidden tests, or the model answer


@dataclass
class Tests:
    """Stands in for `hw` in a check cell, to note what the cell asks for."""

    numbers = staticmethod(Homework.numbers)
    names: str = ""
    further: list[tuple[Cases, str]] = field(default_factory=list)

    def check(self, names: str) -> None:
        if self.names not in ("", names):
            raise ValueError(f"one cell checks both {self.names!r} and {names!r}")
        self.names = names

    def test(self, names: str, cases: Cases = (), about: str = "") -> None:
        self.check(names)
        self.further.append((cases, about))


class Master:
    def __init__(self, number: int, path: Path | None = None) -> None:
        self.number = number
        self.path = path or NOTEBOOKS / "instructor" / f"homework-{number}.ipynb"
        if path is None and not self.path.exists():
            raise ValueError(f"The course has no homework {number}. Give your own with --master.")
        content = self.path.read_bytes()
        self.digest = hashlib.sha256(content).hexdigest()
        try:
            self.notebook = nbformat.reads(content.decode("utf-8-sig"), as_version=4)
            MetadataValidator().validate_nb(self.notebook)
            self.sealed = [cell.source for cell in self.notebook.cells if is_sealed(cell)]
            self.validate()
            self.packed = base64.b64encode("\n\n".join(self.sealed).encode()).decode()
            self.student_copy = student_copy(self.notebook, self.packed)
            self.titles, self.settings, self.parts = outline(self.notebook, self.student_copy)
            self.try_checks()
        except (ValueError, RuntimeError, ValidationError, nbformat.ValidationError) as error:
            reason = str(error).partition("\n")[0]
            raise ValueError(f"{self.path} cannot serve as a master: {reason}") from None

    def validate(self) -> None:
        found = set_number(cell.source for cell in self.notebook.cells)
        if found != self.number:
            raise ValueError(f"it should set `hw = Homework({self.number}, STUDENT_ID)`.")
        if not self.sealed:
            raise ValueError("no cell has the tag `sealed`. Is it a student's copy?")
        for cell in self.notebook.cells:  # nbgrader would hand out whatever a lost BEGIN leaves
            ends = [end for end, _ in DELIMITER.findall(cell.source.upper())]
            if ends.count("BEGIN") != ends.count("END"):
                raise ValueError(f"a BEGIN or END line in cell {key_of(cell)} has no partner.")
            if is_sealed(cell) and ends:
                raise ValueError("a sealed cell goes to the students, so it can hide nothing.")

    def try_checks(self) -> None:
        try:
            homework, tests = self.for_student("")
            for wanted in tests.values():
                homework.is_personal(wanted.names)
        except Exception as error:  # the lecturer's own code
            raise ValueError(f"its checks raise {type(error).__name__}: {error}") from None

    def for_student(self, student: str) -> tuple[Homework, dict[str, Tests]]:
        """The problems with this student's numbers, and the tests of each check cell by key."""
        homework = Homework(self.number, student)
        homework.unseal(self.packed)
        tests = {part.key: Tests() for part in self.parts if not part.written}
        for part in self.parts:
            if not part.written:
                exec(part.source, {"hw": tests[part.key], "np": np})
        return homework, tests

    def points(self, problem: int | None = None) -> float:
        return sum(part.points for part in self.parts if problem in (None, part.problem))

    def release(self, folder: Path) -> Path:
        """Write the students' copy, over an earlier one only if nobody has worked in that."""
        path = folder / f"homework-{self.number}.ipynb"
        if path.exists() and not is_untouched(path):
            raise ValueError(f"{path} is there already, with work in it. Choose another --out.")
        folder.mkdir(parents=True, exist_ok=True)
        nbformat.write(self.student_copy, path)
        return path


def is_sealed(cell: NotebookNode) -> bool:
    return "sealed" in cell.metadata.get("tags", [])


def outline(
    master: NotebookNode, handed_out: NotebookNode
) -> tuple[dict[int, str], dict[int, str], list[Part]]:
    """Each problem's title and opening text, as students have them, and all the parts."""
    sources = {key_of(cell): cell.source for cell in master.cells}
    titles: dict[int, str] = {}
    settings: dict[int, str] = {}
    stated: dict[int, str | None] = {}
    parts: list[Part] = []
    problem, question = 0, ""
    for cell in handed_out.cells:
        key, written = key_of(cell), cell.cell_type == "markdown"
        if utils.is_grade(cell):
            if not problem:
                raise ValueError("a cell with points comes before any `## Problem 1. …` heading.")
            if utils.is_task(cell) or utils.is_solution(cell) != written:
                raise ValueError(f"cell {key} must be autograder tests or a written answer.")
            label = f"{problem}{ascii_lowercase[sum(part.problem == problem for part in parts)]}"
            points = float(cell.metadata.nbgrader.points)
            parts.append(Part(key, problem, label, points, written, question, sources[key]))
        elif written:
            question = HEADING.sub("", cell.source).strip()
            if heading := HEADING.search(cell.source):
                problem = int(heading[1])
                titles[problem], stated[problem] = heading.group(2, 3)
                settings[problem] = question
    for problem, shown in stated.items():
        total = sum(part.points for part in parts if part.problem == problem)
        if not total or (shown and round(float(shown) - total, 6)):
            raise ValueError(f"problem {problem} shows {shown} points; its cells give {total:g}.")
    sizes = Counter(part.problem for part in parts)
    parts = [p if sizes[p.problem] > 1 else replace(p, label=str(p.problem)) for p in parts]
    return titles, settings, parts


def student_copy(master: NotebookNode, packed: str) -> NotebookNode:
    """The master without solutions, hidden tests or outputs, its sealed cells folded into one."""
    notebook = copy.deepcopy(master)
    notebook.cells = [cell for cell in notebook.cells if not is_sealed(cell)]
    set_up = next(i for i, cell in enumerate(notebook.cells) if set_number([cell.source]))
    notebook.cells.insert(set_up + 1, sealed_cell(packed))
    notebook.metadata.pop("widgets", None)
    quiet = logging.Logger("nbgrader", logging.CRITICAL)  # it logs each error that it raises
    for step in (
        preprocessors.LockCells(),
        preprocessors.ClearSolutions(
            code_stub={"python": CODE_STUB}, text_stub=TEXT_STUB, log=quiet
        ),
        preprocessors.ClearHiddenTests(),
        preprocessors.ClearOutput(),
    ):
        notebook, _ = step.preprocess(notebook, {})
    for cell in notebook.cells:
        if stray := DELIMITER.search(cell.source):
            raise ValueError(f"`{stray[0]}` in cell {key_of(cell)} is misspelt or out of place.")
        # Outside a function the lines `name = ...` are the stub. The lecturer's trial ID goes too.
        cell.source = re.sub(f"(?m)^{re.escape(CODE_STUB)}\n?", "", cell.source).rstrip()
        cell.source = re.sub("(?m)^STUDENT_ID = ([\"']).*?\\1", 'STUDENT_ID = ""', cell.source)
    preprocessors.ComputeChecksums().preprocess(notebook, {})
    notebook.metadata["homework"] = {"released": fingerprint(notebook)}
    return notebook


def sealed_cell(packed: str) -> NotebookNode:
    source = f'# Your numbers and the checks. Just run this cell.\nhw.unseal("""\n{packed}\n""")'
    metadata = {"jupyter": {"source_hidden": True}, "editable": False, "deletable": False}
    cell: NotebookNode = nbformat.v4.new_code_cell(source, id=SEALED_KEY, metadata=metadata)
    return cell


def fingerprint(notebook: NotebookNode) -> str:
    return hashlib.sha256("\0".join(cell.source for cell in notebook.cells).encode()).hexdigest()


def is_untouched(path: Path) -> bool:
    notebook = nbformat.read(path, as_version=4)
    return bool(notebook.metadata.get("homework", {}).get("released") == fingerprint(notebook))
