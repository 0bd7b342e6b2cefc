"""A homework set as one student sees it: the `hw` of each homework notebook."""

import base64
import copy
import os
import sys
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from IPython.display import Markdown, display

from lessons_lib.exercises import Function, Verdict
from lessons_lib.exercises.engine.draws import Draws, normal_id
from lessons_lib.homework import pool
from lessons_lib.homework.problem import Cases, Problem, quoted, split
from lessons_lib.homework.shortcuts import EXPLORER, shortcut

NO_ID = "Put your ID in `STUDENT_ID`, at the top, and run all the cells again."


class Homework:
    """With `pooled`, the problems are those that a private handout gives this student."""

    def __init__(self, number: int, student_id: object, *, pooled: bool = False) -> None:
        self.number = number
        self.student = normal_id(student_id)
        self._pooled = pooled
        self.problems: dict[int, Problem] = {}

    def __repr__(self) -> str:
        whose = f"the numbers of {self.student}." if self.student else f"practice numbers. {NO_ID}"
        return f"Homework {self.number}, with {whose}"

    def given(self, number: int) -> Any:
        """Show your own numbers for a problem, and return them."""
        given = self.data()[number]
        display(Markdown(typeset(given)))
        values = tuple(given.values())
        return values[0] if len(values) == 1 else values

    def points(self, explorer: Any) -> None:
        """Print an explorer's points as they stand, ready to copy into an answer."""
        pairs = zip(explorer.x.round(3).tolist(), explorer.y.round(3).tolist(), strict=True)
        print(list(pairs))

    def check(self, names: str) -> Verdict:
        """Check the answer that these names hold in the notebook."""
        verdict = self._verdict(names, sys._getframe(1).f_globals)
        # nbgrader's Validate button counts any cell that raises nothing as a success.
        if os.environ.get("NBGRADER_VALIDATING") and verdict.status in ("wrong", "unwritten"):
            raise AssertionError(verdict)
        return verdict

    def _verdict(self, names: str, notebook: Mapping[str, Any]) -> Verdict:
        if normal_id(notebook.get("STUDENT_ID", self.student)) != self.student:
            return Verdict("wrong", "Your ID has changed. Run all the cells again, from the top.")
        problem = self.problem_with(names)
        is_function = isinstance(problem.parts[names], Function)
        verdict = problem.credit(names, lambda name: notebook.get(name, ...)).verdict
        tool = "" if problem.fitters_allowed else shortcut(split(names), notebook.get("In", []))
        if tool.startswith(EXPLORER):
            message = "An explorer starts afresh when your work is marked. Copy the numbers into "
            return Verdict("wrong", f"{message}your answer: `hw.points(w)` prints them.")
        if verdict.status == "unwritten":
            return verdict
        if not self.student and self.is_personal(names):
            return Verdict("wrong", f"These are practice numbers, which earn no marks. {NO_ID}")
        if verdict.passed and self._pooled:
            seen = "It passes the public examples" if is_function else "It has the right form"
            verdict = Verdict("unjudged", f"{seen}. Whether it is right is decided in marking.")
        elif verdict.passed and is_function:
            verdict = remarked(verdict, "Marking uses further tests.")
        if not verdict.passed and not is_function and (names := replaced(problem.given, notebook)):
            advice = "If your answer uses it, run the cell with `hw.given` again, then your answer."
            verdict = remarked(verdict, f"A cell has changed {names}, which was given. {advice}")
        if tool:
            advice = "A comparison with it belongs in a cell of its own."
            warning = f"It seems to use `{tool}`, so your lecturer will decide what it earns."
            verdict = remarked(verdict, f"{warning} {advice}")
        return verdict

    # The rest serves masters, handouts and marking.

    @staticmethod
    def numbers(seed: str) -> Draws:
        """Draws for hidden tests, which are the same for everyone."""
        return Draws(seed)

    def problem(self, number: int) -> Callable[[Callable[[Draws], Problem]], None]:
        """Decorate a function that makes a problem from the student's numbers."""
        seed = pool.seed(self.number, number, self.student) if self._pooled else self.student
        draw = Draws(f"{self.number}/{number}/{seed}")
        return lambda make: self.problems.update({number: make(draw)})

    def unseal(self, sealed: str) -> None:
        """Define the problems from a master's sealed cells, as a student's copy carries them."""
        exec(base64.b64decode(sealed), {"hw": self})

    def load(self, packed: str) -> None:
        """Take this student's problems from a private handout's pool."""
        self._pooled = True
        self.problems = pool.unpack(packed, self.number, self.student)

    def test(self, names: str, cases: Cases = (), about: str = "") -> None:
        """A hidden test: raise unless the answer is right, for a function on these cases too."""
        notebook = sys._getframe(1).f_globals
        problem = self.problem_with(names)
        credit = problem.credit(names, lambda name: notebook.get(name, ...), [(cases, about)])
        if not credit.verdict.passed:
            raise AssertionError(credit.verdict)

    def data(self) -> dict[int, dict[str, Any]]:
        """A copy of every problem's given numbers."""
        return {n: copy.deepcopy(dict(problem.given)) for n, problem in self.problems.items()}

    def is_personal(self, names: str) -> bool:
        problem = self.problem_with(names)
        return bool(problem.given) and not isinstance(problem.parts[names], Function)

    def problem_with(self, names: str) -> Problem:
        for problem in self.problems.values():
            if names in problem.parts:
                return problem
        raise ValueError(f"No problem asks for {names!r}. Run all the cells again, from the top.")


def remarked(verdict: Verdict, remark: str) -> Verdict:
    return replace(verdict, message=f"{verdict.message} {remark}".strip())


def replaced(given: Mapping[str, Any], notebook: Mapping[str, Any]) -> str:
    """The given names that now hold something else."""
    return quoted(
        name
        for name, value in given.items()
        if not np.array_equal(notebook.get(name, value), value)
    )


def typeset(given: Mapping[str, Any], max_entries: int = 20) -> str:
    """A problem's numbers in Markdown."""
    shown = (
        f"`{name}` ${{}}= {latex(value)}$"
        if np.size(value) <= max_entries and np.asarray(value).dtype.kind in "biuf"
        else f"`{name}`, an array of shape {np.shape(value)}"
        for name, value in given.items()
    )
    return " &emsp; ".join(shown)


def latex(value: Any) -> str:
    entries = np.asarray(value)
    if entries.ndim == 2:
        rows = r" \\ ".join(" & ".join(map(latex, row)) for row in entries)
        return rf"\begin{{pmatrix}} {rows} \end{{pmatrix}}"
    return "(" + r",\; ".join(map(latex, entries)) + ")" if entries.ndim else f"{entries:.12g}"
