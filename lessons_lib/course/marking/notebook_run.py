"""Run a notebook from the top, and judge each part where its check stands."""

import ast
import re
from concurrent.futures import CancelledError
from contextlib import suppress
from itertools import takewhile
from typing import Any

import numpy as np
from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode
from nbgrader import utils

from lessons_lib.course.marking import alignment
from lessons_lib.course.marking.assessment import NOT_ANSWERED, Assessment, Finding
from lessons_lib.course.marking.handed_in import HandedInCell, key_of
from lessons_lib.course.marking.kernel import Confinement, Kernel, Stopped
from lessons_lib.course.marking.master import HEADING, MarkedPart, Master
from lessons_lib.course.marking.remote import RemoteAnswers, StudentError, error_in
from lessons_lib.course.marking.submissions import Submission
from lessons_lib.exercises import Condition
from lessons_lib.homework.problem import split
from lessons_lib.homework.sets import typeset
from lessons_lib.homework.shortcuts import EXPLORER, shortcut

FLOOD = 1_000_000  # characters printed by one cell
MAX_NOTES = 20
MAX_SHOWN = 200  # given numbers in one array, on a feedback page
# Code that raises one of these here may well have run on the student's own machine.
LOCAL_ERRORS = {
    *("NameError", "ImportError", "ModuleNotFoundError", "AttributeError", "EOFError"),
    *("FileNotFoundError", "PermissionError", "OSError", "URLError"),
}


class NotebookRun:
    def __init__(self, submission: Submission, master: Master, confinement: Confinement) -> None:
        self.submission, self.master = submission, master
        self.stretches = list(alignment.aligned(master, submission.cells))
        self.cells = alignment.cells_in(self.stretches)
        self.parts = {part.key: part for part in master.parts}
        self.kernel = Kernel(confinement, submission.typed_id, master.public_files)
        notes = [submission.note] if submission.note else []
        self.result = Assessment(notes=notes, doubt=submission.note)
        self.problem = 0  # the one that the run has reached
        self.python: list[str] = []  # the cells run so far, with IPython's magics spelt out
        self.stopped: set[str] = set()
        self.start_part()

    def start_part(self) -> None:
        self.recent: list[HandedInCell] = []  # the student's own cells since the last part
        self.failure: tuple[str, str] | None = None  # of one of those: a message and its detail
        self.doubt = ""  # what to tell the lecturer if the part then fails

    def complete(self, student: str, pooled: bool) -> Assessment:
        code = (cell.source for cell in self.cells if cell.is_code)
        self.opening = list(takewhile(lambda source: not re.search(r"\bhw\.\w+\(", source), code))
        for source in self.opening:
            self.run(source)
        self.result.student = student or self.id_from_run() or self.submission.typed_id
        self.homework = self.master.for_student(self.result.student, pooled)
        data = self.homework.data()
        self.result.given = {str(n): typeset(given, MAX_SHOWN) for n, given in data.items()}
        self.kernel.change("give", data)
        for stretch in self.stretches:
            self.work_through(stretch)
        for part in self.master.parts:
            if part.written:
                self.read_written(part)
            elif self.result.findings[part.key].share < 1 and part.key not in self.stopped:
                self.look_again(part)
        if not self.submission.note:
            self.note_deletions()
        return self.result

    def id_from_run(self) -> str:
        with suppress(Stopped):
            return str(self.kernel.ask("student").get("value", ""))[:200]
        return ""

    def work_through(self, stretch: alignment.Stretch) -> None:
        """Run the master's fixed cells, then the student's own, then the checks."""
        for cell in stretch.ours:
            if cell.cell_type == "markdown" and (heading := HEADING.search(cell.source)):
                self.problem = int(heading[1])
                self.start_part()
            elif is_fixed_code(cell) and not utils.is_grade(cell):
                self.run_unless_opening(cell.source)
        fixed = {key_of(cell): cell.source for cell in stretch.ours if is_fixed_code(cell)}
        code_keys = {key_of(cell) for cell in stretch.ours if cell.cell_type == "code"}
        for own in stretch.theirs:
            part = self.parts.get(own.key)
            if own.key in fixed:
                if own.source.strip() in (fixed[own.key].strip(), part and part.source.strip()):
                    continue
                if part and not own.is_untouched:
                    self.note(f"Problem {part.label}: the check cell was edited.")
            if not own.is_code and own.key in code_keys:
                self.doubt = "a code cell was turned into text, and was run as code"
                self.note(f"{self.place}: {self.doubt}.")
            elif not own.is_code or (part and part.written) or own.source in self.master.sealed:
                continue
            if not own.is_untouched:
                self.recent.append(own)
            self.run_unless_opening(own.source if own.is_code else unfenced(own.source))
        for key in filter(self.master.requests.__contains__, fixed):
            self.mark_part(self.parts[key])

    @property
    def place(self) -> str:
        return f"Problem {self.problem}" if self.problem else "Before the problems"

    def run_unless_opening(self, source: str) -> None:
        if source in self.opening:
            self.opening.remove(source)
        else:
            self.run(source)

    def run(self, source: str) -> None:
        try:
            reply = self.kernel.run(source)
        except Stopped as reason:
            self.doubt = f"a cell {reason}"
            self.note(f"{self.place}: {self.doubt}.")
            self.failure = f"Your cell {reason}.", ""
            return
        with suppress(Exception):  # IPython could not read it either, so it did not run
            self.python.append(TransformerManager().transform_cell(source))
        if isinstance(printed := reply.get("printed"), int) and printed > FLOOD:
            self.note(f"{self.place}: a cell printed a flood of output, which was ignored.")
        if isinstance(skipped := reply.get("skipped"), dict):
            error = error_in(skipped)
            self.note(f"{self.place}: a line was skipped ({error.text:.80}).")
            self.record_failure(error, f"raised {error.name}")
        if "error" in reply:
            error = error_in(reply)
            is_syntax = error.name in ("SyntaxError", "IndentationError", "TabError")
            what = "has a syntax error" if is_syntax else f"raised {error.name}"
            self.note(f"{self.place}: a cell {what}.")
            self.record_failure(error, what)

    def record_failure(self, error: StudentError, what: str) -> None:
        self.failure = f"Your cell {what}.", f"{error.text}\n{error.line}".strip()
        self.doubt = doubt_from(error) or self.doubt

    def mark_part(self, part: MarkedPart) -> None:
        """Judge a part where its check stands, as the student saw it."""
        finding = self.judge(part)
        names = "|".join(split(self.master.requests[part.key].names))
        sources = [cell.source for cell in self.recent if re.search(rf"\b({names})\b", cell.source)]
        finding.work = "\n\n".join(sources)
        if finding.message == NOT_ANSWERED and self.failure:
            finding.message, finding.detail = self.failure
        if finding.share < 1:
            finding.doubt = finding.doubt or self.doubt or self.doubt_from_tick(part, finding)
        self.result.findings[part.key] = finding
        self.start_part()

    def look_again(self, part: MarkedPart) -> None:
        """The answer, or a helper that it needs, may stand further down the notebook."""
        first, again = self.result.findings[part.key], self.judge(part)
        if again.share > first.share or (first.message == NOT_ANSWERED and again.values):
            again.work = first.work
            again.doubt = again.doubt or (first.doubt if again.share < 1 else "")
            self.result.findings[part.key] = again
        if not self.result.findings[part.key].share:
            self.try_printed_points(part)

    def try_printed_points(self, part: MarkedPart) -> None:
        """Points that were moved and printed count, even if they were never copied."""
        names = self.master.requests[part.key].names
        problem = self.homework.problem_with(names)
        if not isinstance(problem.parts[names], Condition):
            return
        for printed in (cell.output for cell in self.cells if "hw.points(" in cell.source):
            with suppress(Exception):  # the output may be anything
                if problem.parts[names].check(ast.literal_eval(printed)).passed:
                    message = "The points that you printed are right."
                    finding = Finding(1, message, values=printed.strip(), is_personal=True)
                    self.result.findings[part.key] = finding

    def judge(self, part: MarkedPart) -> Finding:
        request, answers = self.master.requests[part.key], RemoteAnswers(self.kernel)
        problem, names = self.homework.problem_with(request.names), split(request.names)
        try:
            credit = problem.credit(request.names, answers.value_of, request.hidden)
            inputs = [used for name in names for used in problem.inputs(name)]
            working = shown({name: answers.value_of(name) for name in inputs + names}, digits=3)
        except Stopped as reason:
            self.stopped.add(part.key)
            self.note(f"Problem {part.label}: the answer {reason}.")
            return Finding(0, f"Your code {reason}.", doubt=f"the answer {reason}")
        except (OSError, CancelledError):
            raise
        except Exception as error:  # an answer that the master's check did not foresee
            doubt = f"the check raised {type(error).__name__}"
            return Finding(0, "This answer could not be checked.", doubt=doubt)
        if credit.verdict.status == "unwritten":
            return Finding()
        # The check saw our stand-in raise, so the line that it quotes is not the student's.
        line = answers.errors[0].line if answers.errors else ""
        finding = Finding(
            credit.share,
            credit.verdict.message,
            re.sub("in the line: .*", lambda _: line, credit.verdict.detail)[:2000],
            values=shown({name: answers.value_of(name) for name in names}, digits=7),
            is_personal=self.homework.is_personal(request.names),
            names_mistake=credit.verdict.named,
            follows=credit.follows,
            working=working if inputs else "",
        )
        tool = "" if problem.fitters_allowed else shortcut(names, self.python)
        if tool.startswith(EXPLORER):
            finding.doubt = "it is read from an explorer, which starts afresh in marking"
        elif tool and credit.share:
            finding.doubt = f"it seems to use the ready-made {tool:.60}"
        elif credit.is_near:
            finding.doubt = "it is within 1%, as after rounding too early"
        elif answers.errors and credit.share < 1:
            finding.doubt = doubt_from(answers.errors[0])
        return finding

    def doubt_from_tick(self, part: MarkedPart, finding: Finding) -> str:
        """A saved output earns nothing, as anyone can write one. But it does call for a look."""
        was_ticked = any(cell.output.startswith("✓") for cell in self.cells if cell.key == part.key)
        if was_ticked and "fails a further test" not in finding.message:
            return "its check said Right to the student, but does not when run from the top"
        return ""

    def read_written(self, part: MarkedPart) -> None:
        text, photos = alignment.written_answer(self.master, part.key, self.stretches)
        released = alignment.released_answer(part.key, self.stretches)
        finding = Finding(work=text, photos=photos, released_text=released)
        if text or photos:
            finding.message, finding.doubt = "", "a written answer"
        self.result.findings[part.key] = finding

    def note_deletions(self) -> None:
        present = {cell.key for cell in self.cells}
        deleted = [self.parts[key].label for key in self.master.requests if key not in present]
        if len(deleted) == len(self.master.requests):
            self.result.doubt = "It has none of this set's check cells. Is it the wrong notebook?"
            self.note(self.result.doubt)
        elif deleted:
            self.note(f"Problem {', '.join(deleted)}: the check cell was deleted.")

    def note(self, text: str) -> None:
        if text not in self.result.notes and len(self.result.notes) < MAX_NOTES:
            self.result.notes.append(text)


def is_fixed_code(cell: NotebookNode) -> bool:
    return bool(cell.cell_type == "code" and utils.is_locked(cell))


def unfenced(text: str) -> str:
    return re.sub("(?m)^```.*$", "", text)


def doubt_from(error: StudentError) -> str:
    if error.name not in LOCAL_ERRORS:
        return ""
    return f"it may need what only the student's computer has ({error.name}: {error.text:.100})"


def shown(values: dict[str, Any], digits: int) -> str:
    """The answers that are values, a line each."""
    lines = []
    for name, value in values.items():
        if not callable(value):
            with suppress(TypeError, ValueError):
                rounded: Any = {"float_kind": lambda entry: f"{entry:.{digits}g}"}
                value = np.array2string(np.asarray(value, float), separator=", ", formatter=rounded)
            lines.append(f"{name} = {'...' if value is ... else value!s:.600}")
    return "\n".join(lines)
