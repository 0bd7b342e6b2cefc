"""Deal problems by topic, and check each answer against the problem that is on show."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lessons_lib.exercises import Verdict
from lessons_lib.exercises.engine.answers import unwritten
from lessons_lib.exercises.engine.draws import Draws
from lessons_lib.exercises.practice import derivatives, regression
from lessons_lib.exercises.practice.worked import WorkedProblem

LAST_NUMBER = 9999
TOPICS: dict[str, Callable[[Draws], WorkedProblem]] = {
    "gradient": derivatives.gradient_problem,
    "chain": derivatives.chain_problem,
    "quadratic": derivatives.quadratic_problem,
    "line": regression.line_problem,
    "normal": regression.normal_problem,
    "parabola": regression.parabola_problem,
    "basis": regression.basis_problem,
}
NO_SUCH_TOPIC = f"Start with the name of a topic, in quotes: {', '.join(TOPICS)}."


@dataclass(frozen=True)
class NumberedProblem:
    """A topic and a number give the same problem on every machine."""

    topic: str
    number: int
    problem: WorkedProblem

    def __repr__(self) -> str:
        return f"Problem {self.number}. {self.problem.question}".strip()

    def _repr_markdown_(self) -> str:
        """The working is folded under its own problem, so the two can never be out of step."""
        steps = enumerate(self.problem.steps.items(), 1)
        working = "".join(folded(f"Step {k}: {title}", text) for k, (title, text) in steps)
        question = f"**Problem {self.number}.** {self.problem.question}"
        return f"{question}\n\n{folded('Show the working', working)}"


def folded(summary: str, text: str) -> str:
    return f"<details><summary>{summary}</summary>\n\n{text.strip()}\n\n</details>\n\n"


def numbered_problem(topic: str, number: int) -> NumberedProblem:
    with np.errstate(all="ignore"):  # a mistaken formula may divide by 0; it then matches nothing
        problem = TOPICS[topic](Draws(f"practice/{topic}/{number}"))
    return NumberedProblem(topic, number, problem)


class Practice:
    """`practice.deal("line")` shows a new problem, and `practice.check("line", ...)` judges it."""

    def __init__(self) -> None:
        self._on_show: dict[str, NumberedProblem] = {}
        self._last_checked: dict[str, tuple[int, str]] = {}  # a problem's number, and the answer

    def __repr__(self) -> str:
        return f"Practice problems on: {', '.join(TOPICS)}"

    def deal(self, topic: str, number: int | None = None) -> NumberedProblem | Verdict:
        """A new problem, or the one with this number."""
        if not isinstance(topic, str) or topic not in TOPICS:
            return Verdict("wrong", NO_SUCH_TOPIC)
        if number is None:
            number = random.randint(1, LAST_NUMBER)
        if not str(number).isdecimal():
            return Verdict("wrong", f'Give a problem\'s number, as in `deal("{topic}", 482)`.')
        self._on_show[topic] = numbered_problem(topic, int(number))
        return self._on_show[topic]

    def check(self, topic: str, *answer: Any) -> Verdict:
        """Judge an answer to the problem that was dealt last on this topic."""
        if not isinstance(topic, str) or topic not in TOPICS:
            return Verdict("wrong", NO_SUCH_TOPIC)
        if topic not in self._on_show:
            return Verdict(
                "unwritten",
                "No problem on this topic has been dealt since Python started, so nothing was "
                "checked. Run the cell above for a new one. To go on with a problem that is still "
                f'shown there, first put in its number, as in `practice.deal("{topic}", 482)`.',
            )
        shown = self._on_show[topic]
        verdict = shown.problem.exercise.check(*answer)
        earlier_number, earlier_answer = self._last_checked.get(topic, (None, None))
        self._last_checked[topic] = shown.number, repr(answer)
        message = f"Problem {shown.number}. {verdict.message}"
        if verdict.message.endswith(unwritten().verdict.message):  # no written part is wrong
            verdict = replace(verdict, status="unwritten")
        elif verdict.passed:
            message += " You can get a new problem above."
        elif earlier_number is None and not any(verdict.parts[:1]):
            message += " (If you wrote this answer on an earlier day, it was for other numbers.)"
        elif (
            verdict.status == "wrong"
            and earlier_number != shown.number
            and earlier_answer == repr(answer)
        ):
            return Verdict(
                "unwritten",
                f"This is still your answer to problem {earlier_number}. Replace it with your "
                f"answer to problem {shown.number}, or go back with "
                f'`practice.deal("{topic}", {earlier_number})` in the cell above.',
            )
        return replace(verdict, message=" ".join(message.split()))
