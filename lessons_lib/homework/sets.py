"""A homework set as one student sees it: the `hw` of each homework notebook."""

import base64
import copy
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from IPython.display import Markdown, display

from lessons_lib.exercises import Exercise, Function, Verdict
from lessons_lib.exercises.engine.draws import Draws, normal_id
from lessons_lib.homework.shortcuts import shortcut

Cases = Sequence[tuple[Any, ...]]

NO_ID = "Put your ID in `STUDENT_ID`, at the top, and run all the cells again."


@dataclass
class Problem:
    """`parts` maps the names that hold an answer, such as "a, b", to the exercise for it."""

    parts: Mapping[str, Exercise]
    given: Mapping[str, Any] = field(default_factory=dict)
    fitters_allowed: bool = False


class Homework:
    def __init__(self, number: int, student_id: object) -> None:
        self.number = number
        self.student = normal_id(student_id)
        self._problems: dict[int, Problem] = {}

    def __repr__(self) -> str:
        whose = f"the numbers of {self.student}." if self.student else f"practice numbers. {NO_ID}"
        return f"Homework {self.number}, with {whose}"

    def given(self, number: int) -> Any:
        """Show your own numbers for a problem, and return them."""
        given = self.data()[number]
        shown = (f"`{name}` ${{}}= {latex(value)}$" for name, value in given.items())
        display(Markdown(" &emsp; ".join(shown)))
        values = tuple(given.values())
        return values[0] if len(values) == 1 else values

    def points(self, explorer: Any) -> None:
        """Print an explorer's points as they stand, ready to copy into an answer."""
        pairs = zip(explorer.x.round(3).tolist(), explorer.y.round(3).tolist(), strict=True)
        print(list(pairs))

    def check(self, names: str) -> Verdict:
        """Check the answer that these names hold in the notebook."""
        notebook = sys._getframe(1).f_globals
        if normal_id(notebook.get("STUDENT_ID", self.student)) != self.student:
            return Verdict("wrong", "Your ID has changed. Run all the cells again, from the top.")
        verdict = self.judge(names, notebook, notebook.get("In", []))
        if verdict.status != "unwritten" and not self.student and self.is_personal(names):
            return Verdict("wrong", f"These are practice numbers, which earn no marks. {NO_ID}")
        if verdict.passed and isinstance(self._holding(names).parts[names], Function):
            return replace(verdict, message=f"{verdict.message} Marking uses further tests.")
        return verdict

    # The rest serves masters and marking.

    @staticmethod
    def numbers(seed: str) -> Draws:
        """Draws for hidden tests, which are the same for everyone."""
        return Draws(seed)

    def problem(self, number: int) -> Callable[[Callable[[Draws], Problem]], None]:
        """Decorate a function that makes a problem from the student's numbers."""
        draw = Draws(f"{self.number}/{number}/{self.student}")
        return lambda make: self._problems.update({number: make(draw)})

    def unseal(self, sealed: str) -> None:
        """Define the problems from a master's sealed cells, as a student's copy carries them."""
        exec(base64.b64decode(sealed), {"hw": self})

    def test(self, names: str, cases: Cases = (), about: str = "") -> None:
        """A hidden test: raise unless the answer is right, for a function on these cases too."""
        notebook = sys._getframe(1).f_globals
        verdict = self.judge(names, notebook, notebook.get("In", []), [(cases, about)])
        if not verdict.passed:
            raise AssertionError(verdict)

    def data(self) -> dict[int, dict[str, Any]]:
        """A copy of every problem's given numbers."""
        return {n: copy.deepcopy(dict(problem.given)) for n, problem in self._problems.items()}

    def is_personal(self, names: str) -> bool:
        problem = self._holding(names)
        return bool(problem.given) and not isinstance(problem.parts[names], Function)

    def judge(
        self,
        names: str,
        values: Mapping[str, Any],
        cells: Iterable[str],
        further: Iterable[tuple[Cases, str]] = (),
    ) -> Verdict:
        """Judge the values of these names, which the code in `cells` made."""
        problem = self._holding(names)
        exercise, answer = problem.parts[names], [values.get(name, ...) for name in split(names)]
        if not problem.fitters_allowed and (tool := shortcut(split(names), cells)):
            return Verdict("wrong", refusal(tool))
        verdict = exercise.check(*answer, reveal=False)
        for cases, about in further:
            if not (verdict.passed and cases and isinstance(exercise, Function)):
                continue
            if not replace(exercise, cases=cases).check(*answer).passed:
                message = "Your function passes the notebook's check, but fails a further test"
                return Verdict("wrong", f"{message}: {about or 'other inputs'}.")
        return verdict

    def _holding(self, names: str) -> Problem:
        for problem in self._problems.values():
            if names in problem.parts:
                return problem
        raise ValueError(f"No problem asks for {names!r}. Run all the cells again, from the top.")


def split(names: str) -> list[str]:
    return names.replace(",", " ").split()


def refusal(tool: str) -> str:
    if tool.startswith("lessons_lib.explore"):
        return "This is read from an explorer, which is not saved. Put the numbers in the cell."
    return f"This answer comes from `{tool}`, so it earns nothing. Work it out yourself."


def latex(value: Any) -> str:
    entries = np.asarray(value)
    if entries.size > 20:
        return rf"\text{{an array of shape {entries.shape}}}"
    if entries.ndim == 2:
        rows = r" \\ ".join(" & ".join(map(latex, row)) for row in entries)
        return rf"\begin{{pmatrix}} {rows} \end{{pmatrix}}"
    return "(" + r",\; ".join(map(latex, entries)) + ")" if entries.ndim else f"{entries:.12g}"
