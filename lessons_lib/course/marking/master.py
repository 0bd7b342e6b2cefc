"""A master notebook: its problems, their points and their checks."""

import base64
import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import chdir
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from string import ascii_lowercase
from urllib.parse import unquote

import nbformat
import numpy as np
from nbformat import NotebookNode
from nbgrader import utils
from nbgrader.nbgraderformat import MetadataValidator, ValidationError

from lessons_lib.course.data_files import data_files
from lessons_lib.course.marking.handed_in import key_of
from lessons_lib.course.marking.student_copy import DELIMITER, is_sealed, student_copy
from lessons_lib.course.marking.submissions import set_number
from lessons_lib.course.notebooks import NOTEBOOKS
from lessons_lib.homework import Homework
from lessons_lib.homework.pool import SEEDS
from lessons_lib.homework.problem import Cases, split

HEADING = re.compile(r"^#+ Problem (\d+)\W+(.*?)(?: \(([\d.]+) points?\))?$", re.MULTILINE)
MAX_DATA = 16 * 2**20  # bytes in all the data files


@dataclass(frozen=True)
class MarkedPart:
    """One thing that earns points: a check cell, or a written answer."""

    key: str
    problem: int
    label: str  # "3b"
    points: float
    written: bool
    question: str
    source: str  # the check with its hidden tests, or the model answer


@dataclass
class CheckRequest:
    """Stands in for `hw` in a check cell, to note what the cell asks for."""

    numbers = staticmethod(Homework.numbers)
    names: str = ""
    hidden: list[tuple[Cases, str]] = field(default_factory=list)

    def check(self, names: str) -> None:
        if self.names not in ("", names):
            raise ValueError(f"one cell checks both {self.names!r} and {names!r}")
        self.names = names

    def test(self, names: str, cases: Cases = (), about: str = "") -> None:
        self.check(names)
        self.hidden.append((cases, about))


class Master:
    def __init__(self, number: int, path: Path | None = None) -> None:
        self.number, self.is_private = number, path is not None
        self.path = (path or course_master(number)).resolve()
        if path is None and not self.path.exists():
            raise ValueError(f"The course has no homework {number}. Give your own with --master.")
        content = self.path.read_bytes()
        try:
            self.notebook = nbformat.reads(content.decode("utf-8-sig"), as_version=4)
            MetadataValidator().validate_nb(self.notebook)
            self.sealed = [cell.source for cell in self.notebook.cells if is_sealed(cell)]
            self.validate()
            self.packed = packed_code(self.notebook)
            self.student_copy = student_copy(self.notebook, f'hw.unseal("""\n{self.packed}\n""")')
            self.titles, self.settings, self.parts = outline(self.notebook, self.student_copy)
            self.read_data_files()
            self.try_checks()
        except (ValueError, RuntimeError, ValidationError, nbformat.ValidationError) as error:
            reason = str(error).partition("\n")[0]
            raise ValueError(f"{self.path} cannot serve as a master: {reason}") from None
        self.digest = hashlib.sha256(content + b"".join(self.files.values())).hexdigest()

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

    def read_data_files(self) -> None:
        """Students get those that their copy mentions. The rest may hold answers."""
        named = self.files_in(self.notebook.cells)
        if sum(path.stat().st_size for path in named.values()) > MAX_DATA:
            raise ValueError(f"its data files hold more than {MAX_DATA // 2**20} MB.")
        self.files = {name: path.read_bytes() for name, path in named.items()}
        shown = "\n".join(cell.source for cell in self.student_copy.cells)
        self.public_files = {
            name: self.files[name]
            for name, path in named.items()
            if re.search(rf"(?<![\w-]){re.escape(path.name)}", unquote(shown))
        }

    def files_in(self, cells: Iterable[NotebookNode]) -> dict[str, Path]:
        folder = self.path.parent
        paths = data_files(NotebookNode(cells=list(cells)), folder, folder)
        return {path.relative_to(folder).as_posix(): path for path in paths}

    def try_checks(self) -> None:
        try:
            self.requests = {part.key: CheckRequest() for part in self.parts if not part.written}
            with chdir(self.path.parent):
                for part in self.parts:
                    if not part.written:
                        exec(part.source, {"hw": self.requests[part.key], "np": np})
                self.practice = self.for_student("")
            for request in self.requests.values():
                self.practice.problem_with(request.names)
        except Exception as error:  # the lecturer's own code
            raise ValueError(f"its checks raise {type(error).__name__}: {error}") from None

    def for_student(self, student: str, pooled: bool = False) -> Homework:
        """The problems with this student's numbers."""
        homework = Homework(self.number, student, pooled=pooled)
        homework.unseal(self.packed)
        return homework

    def points(self, problem: int | None = None) -> float:
        return sum(part.points for part in self.parts if problem in (None, part.problem))

    def shared_names(self) -> list[str]:
        """Names that hold more than one problem's given numbers or answers."""
        names = Counter(name for given in self.practice.data().values() for name in given)
        names.update(name for request in self.requests.values() for name in split(request.names))
        return [name for name, count in names.items() if count > 1]

    @cached_property
    def numbers_edition(self) -> str:
        """Changes with the draws, so it tells whether a pool came from this master."""
        data = [self.for_student(seed).data() for seed in SEEDS[:4]]
        given = [value for one in data for problem in one.values() for value in problem.values()]
        return edition(repr([np.round(np.asarray(value, float), 9).tolist() for value in given]))


def course_master(number: int) -> Path:
    return NOTEBOOKS / "instructor" / f"homework-{number}.ipynb"


def packed_code(master: NotebookNode) -> str:
    sealed = "\n\n".join(cell.source for cell in master.cells if is_sealed(cell))
    return base64.b64encode(sealed.encode()).decode()


def edition(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


@cache
def course_editions(number: int) -> set[str]:
    """Of the sealed code in the course's own set, as it is and as earlier releases had it."""
    if not course_master(number).exists():
        return set()
    master = nbformat.read(course_master(number), as_version=4)
    return {edition(packed_code(master)), *master.metadata.homework.earlier}


def outline(
    master: NotebookNode, handed_out: NotebookNode
) -> tuple[dict[int, str], dict[int, str], list[MarkedPart]]:
    """Each problem's title and opening text, as students have them, and all the parts."""
    sources = {key_of(cell): cell.source for cell in master.cells}
    titles: dict[int, str] = {}
    settings: dict[int, str] = {}
    stated: dict[int, str | None] = {}
    parts: list[MarkedPart] = []
    problem, question = 0, ""
    for cell in handed_out.cells:
        key, written = key_of(cell), cell.cell_type != "code"
        if utils.is_grade(cell):
            if not problem:
                raise ValueError("a cell with points comes before any `## Problem 1. …` heading.")
            if utils.is_task(cell) or utils.is_solution(cell) != written:
                raise ValueError(f"cell {key} must be autograder tests or a written answer.")
            label = f"{problem}{ascii_lowercase[sum(part.problem == problem for part in parts)]}"
            points = float(cell.metadata.nbgrader.points)
            parts.append(MarkedPart(key, problem, label, points, written, question, sources[key]))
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
