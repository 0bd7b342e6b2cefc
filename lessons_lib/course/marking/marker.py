"""Mark one notebook. Its code runs in the sandbox; the checks run here, out of its reach."""

import re
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from functools import partial
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode
from nbgrader import utils

from lessons_lib.course.marking.kernel import Confinement, Kernel, Stopped
from lessons_lib.course.marking.master import HEADING, SEALED_KEY, TEXT_STUB, Master, Part
from lessons_lib.course.marking.submissions import Cell, Submission, key_of, set_number
from lessons_lib.exercises import Verdict
from lessons_lib.homework.sets import split

FLOOD = 1_000_000  # characters printed by one cell
MAX_NOTES = 20
UNANSWERED = Verdict("unwritten", "Not answered.")
WITHHELD = Verdict("wrong", "Right for the practice numbers, but `STUDENT_ID` was not filled in.")

Run = tuple[list[NotebookNode], list[Cell]]  # cells handed out, and the student's in their place


@dataclass
class Result:
    """What a notebook earned automatically. Both mappings go by the part's key."""

    verdicts: dict[str, Verdict] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)  # the student's code or text
    notes: list[str] = field(default_factory=list)


def mark(submission: Submission, master: Master, confinement: Confinement) -> Result:
    if not submission.cells:
        return Result(notes=[submission.note])
    found = set_number(cell.source for cell in submission.cells if cell.is_code)
    if found not in (None, master.number):
        return Result(notes=[f"This is the wrong set: homework {found}, not {master.number}."])
    try:
        marking = Marking(submission, master, confinement)
        with closing(marking.kernel):
            return marking.complete()
    except (OSError, CancelledError):  # these are about the machine, so they stop the batch
        raise
    except Exception as error:  # such as a master that cannot make numbers for this ID
        return Result(notes=[f"NOT MARKED, through no fault of the student's: {error!r:.200}"])


class Marking:
    def __init__(self, submission: Submission, master: Master, confinement: Confinement) -> None:
        self.submission, self.master = submission, master
        self.homework, self.tests = master.for_student(submission.student)
        self.kernel = Kernel(confinement, submission.student, self.homework.data())
        self.runs = list(aligned(master, submission.cells))
        self.parts = {part.key: part for part in master.parts}
        self.result = Result(notes=[submission.note] if submission.note else [])
        self.problem = 0  # the one that the walk through the notebook has reached
        self.python: list[str] = []  # the cells run so far, with IPython's magics spelt out
        self.recent: list[Cell] = []  # the student's own cells since the last part
        self.failure: Verdict | None = None  # of one of those
        self.stopped: set[str] = set()

    def complete(self) -> Result:
        for ours, theirs in self.runs:
            self.work_through(ours, theirs)
        for part in self.master.parts:
            if part.written:
                self.result.answers[part.key] = written_answer(part, self.runs)
            elif not self.result.verdicts[part.key].passed and part.key not in self.stopped:
                self.look_again(part)
        if not self.submission.note:
            self.note_deletions()
        if not self.submission.student:
            self.withhold_personal_marks()
        return self.result

    def work_through(self, ours: list[NotebookNode], theirs: list[Cell]) -> None:
        """Run the master's fixed cells, then the student's own, then the checks."""
        for cell in ours:
            if cell.cell_type == "markdown" and (heading := HEADING.search(cell.source)):
                self.problem, self.recent, self.failure = int(heading[1]), [], None
            elif is_fixed_code(cell) and not utils.is_grade(cell) and key_of(cell) != SEALED_KEY:
                self.run(cell.source)
        fixed = {key_of(cell): cell.source for cell in ours if is_fixed_code(cell)}
        for own in theirs:
            part = self.parts.get(own.key)
            if own.key in fixed:
                if own.source.strip() in (fixed[own.key].strip(), part and part.source.strip()):
                    continue
                self.note_edit(own.key)
            if own.is_code and not (part and part.written) and own.source not in self.master.sealed:
                self.recent.append(own)
                self.run(own.source)
        for key in filter(self.tests.__contains__, fixed):
            self.settle(self.parts[key])

    def run(self, source: str) -> None:
        where = f"Problem {self.problem}" if self.problem else "Before the problems"
        try:
            reply = self.kernel.run(source)
        except Stopped as reason:
            self.note(f"{where}: a cell {reason}.")
            self.failure = Verdict("wrong", f"Your cell {reason}.")
            return
        with suppress(Exception):  # IPython could not read it either, so it did not run
            self.python.append(TransformerManager().transform_cell(source))
        if isinstance(printed := reply.get("printed"), int) and printed > FLOOD:
            self.note(f"{where}: a cell printed a flood of output, which was ignored.")
        if "error" in reply:
            name, text, line = error_in(reply)
            syntax = name in ("SyntaxError", "IndentationError", "TabError")
            what = "has a syntax error" if syntax else f"raised {name}"
            self.note(f"{where}: a cell {what}.")
            self.failure = Verdict("wrong", f"Your cell {what}.", f"{text}\n{line}".strip())

    def settle(self, part: Part) -> None:
        """Judge a part where its check stands, as the student saw it."""
        verdict = self.judge(part)
        if verdict.status == "unwritten":
            verdict = self.failure or UNANSWERED
        self.result.verdicts[part.key] = verdict
        names = "|".join(split(self.tests[part.key].names))
        sources = [cell.source for cell in self.recent if re.search(rf"\b({names})\b", cell.source)]
        self.result.answers[part.key] = "\n\n".join(sources)
        self.recent, self.failure = [], None

    def look_again(self, part: Part) -> None:
        """The answer, or a helper that it needs, may stand further down the notebook."""
        verdict = self.judge(part)
        if verdict.passed:
            self.result.answers[part.key] = ""
        if verdict.passed or self.result.verdicts[part.key] is UNANSWERED:
            self.result.verdicts[part.key] = (
                UNANSWERED if verdict.status == "unwritten" else verdict
            )

    def judge(self, part: Part) -> Verdict:
        tests = self.tests[part.key]
        lines: list[str] = []
        try:
            values = {name: self.fetch(name, lines) for name in split(tests.names)}
            verdict = self.homework.judge(tests.names, values, self.python, tests.further)
        except Stopped as reason:
            self.stopped.add(part.key)
            self.note(f"Problem {part.label}: the answer {reason}.")
            return Verdict("wrong", f"Your code {reason}.")
        except (OSError, CancelledError):
            raise
        except Exception as error:  # an answer that the master's check did not foresee
            self.note(f"Problem {part.label}: the check raised {type(error).__name__}; look at it.")
            return Verdict("wrong", "This answer could not be checked.")
        # The check saw our stand-in raise, so the line that it quotes is not the student's.
        detail = re.sub("in the line: .*", lambda _: lines[-1] if lines else "", verdict.detail)
        return replace(verdict, detail=detail[:2000])

    def fetch(self, name: str, lines: list[str]) -> Any:
        """A name's value, or for a function a stand-in that calls it in the sandbox."""
        reply = self.kernel.ask("get", name)
        return partial(self.call, name, lines) if "function" in reply else value_in(reply)

    def call(self, name: str, lines: list[str], *arguments: Any) -> Any:
        reply = self.kernel.ask("call", name, arguments)
        if "error" not in reply:
            return value_in(reply)
        kind, text, line = error_in(reply)
        lines.append(line)
        base = NotImplementedError if kind == "NotImplementedError" else Exception
        raise type(kind, (base,), {})(text)

    def withhold_personal_marks(self) -> None:
        """Everyone without an ID has the same numbers, so those prove nothing."""
        withheld = 0.0
        for key, tests in self.tests.items():
            if self.result.verdicts[key].passed and self.homework.is_personal(tests.names):
                withheld += self.parts[key].points
                self.result.verdicts[key] = WITHHELD
        lost = f" Answers worth {withheld:g} fit the practice numbers, and earn nothing."
        self.result.notes.insert(0, f"STUDENT_ID is missing.{lost if withheld else ''}")

    def note_deletions(self) -> None:
        present = {cell.key for _, theirs in self.runs for cell in theirs}
        deleted = [self.parts[key].label for key in self.tests if key not in present]
        if len(deleted) == len(self.tests):
            self.note("It has none of this set's check cells. Is it the wrong notebook?")
        elif deleted:
            self.note(f"Problem {', '.join(deleted)}: the check cell was deleted.")

    def note_edit(self, key: str) -> None:
        if key == SEALED_KEY:
            self.note("It was handed out from another master, or another version of this one.")
        elif key in self.parts:
            self.note(f"Problem {self.parts[key].label}: the check cell was edited.")

    def note(self, text: str) -> None:
        if text not in self.result.notes and len(self.result.notes) < MAX_NOTES:
            self.result.notes.append(text)


def is_fixed_code(cell: NotebookNode) -> bool:
    return key_of(cell) == SEALED_KEY or bool(cell.cell_type == "code" and utils.is_locked(cell))


def aligned(master: Master, cells: list[Cell]) -> Iterator[Run]:
    """The handed-out cells beside the student's: in pairs where they match, else in runs."""
    ours = master.student_copy.cells
    keys = [key_of(cell) for cell in ours]
    by_source = {cell.source: key_of(cell) for cell in ours}
    theirs = [c if c.key in keys else replace(c, key=by_source.get(c.source, "")) for c in cells]
    matcher = SequenceMatcher(None, keys, [cell.key for cell in theirs], autojunk=False)
    for relation, i, i_end, j, j_end in matcher.get_opcodes():
        if relation == "equal":
            pairs = zip(ours[i:i_end], theirs[j:j_end], strict=True)
            yield from (([one], [other]) for one, other in pairs)
        else:
            yield ours[i:i_end], theirs[j:j_end]


def written_answer(part: Part, runs: list[Run]) -> str:
    """The answer cell and its copies, with any text cells that the student put beside it."""
    at = next(i for i, (ours, _) in enumerate(runs) if part.key in map(key_of, ours))
    beside = [cell for _, theirs in runs[max(at - 1, 0) : at + 2] for cell in theirs]
    texts = [
        cell.source.replace(TEXT_STUB, "").strip()
        for _, theirs in runs
        for cell in theirs
        if cell.key == part.key or (not cell.key and not cell.is_code and cell in beside)
    ]
    return "\n\n".join(dict.fromkeys(filter(None, texts)))


def value_in(reply: dict[str, Any]) -> Any:
    def restore(value: Any) -> Any:
        if isinstance(value, list):
            return [restore(entry) for entry in value]
        return ... if isinstance(value, dict) else value

    return restore(reply.get("value", "something that cannot be read as numbers"))


def error_in(reply: dict[str, Any]) -> tuple[str, str, str]:
    """An error's name, text and line. The student's code may have written any of them."""
    name, text, line = (str(reply.get(item, ""))[:300] for item in ("error", "text", "line"))
    is_name = re.fullmatch("[A-Za-z_]{1,40}", name)
    return name if is_name else "an error", text, line and f"in the line: {line}"
