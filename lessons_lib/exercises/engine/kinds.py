"""What all exercises share, and two kinds of them: find an example, and answer in parts."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from lessons_lib.exercises.engine import slips
from lessons_lib.exercises.engine.answers import (
    Floats,
    is_blank,
    listed,
    numbers,
    require_shape,
    unwritten,
)
from lessons_lib.exercises.engine.slips import agree
from lessons_lib.exercises.engine.verdict import Mistake, Verdict
from lessons_lib.fitting import FitError


@dataclass(kw_only=True)
class Exercise(ABC):
    praise: str = ""  # said after "Right": what the student has just shown

    def check(self, *answer: Any, reveal: bool = True) -> Verdict:
        """Judge an answer. With `reveal=False` the verdict never shows an expected value."""
        if not answer:
            return Verdict("unwritten", "Give your answer too, after the name and a comma.")
        try:
            remark = self.examine(tuple(map(listed, answer)), reveal)
        except Mistake as mistake:
            return mistake.verdict
        return Verdict("right", sentences(self.praise, remark), parts=(True,) * self.count_parts())

    @abstractmethod
    def examine(self, answer: tuple[Any, ...], reveal: bool) -> str | None:
        """Raise a Mistake unless the answer is right. May return a remark on its form."""

    def count_parts(self) -> int:
        """How many parts are judged one by one; 0 if the answer is judged as a whole."""
        return 0


@dataclass
class Condition(Exercise):
    """Find an example. `requirements` maps a complaint to a test that the example must pass.

    The tests run in order, on float arrays of the given `shapes`, where "n" is any one length.
    """

    shapes: Sequence[tuple[int | str, ...]]
    requirements: Mapping[str, Callable[..., Any]]

    def examine(self, answer: tuple[Any, ...], reveal: bool) -> str | None:
        example = self.read(split(answer, len(self.shapes)))
        for complaint, holds in self.requirements.items():
            try:
                with np.errstate(all="ignore"):
                    met = holds(*example)
            except FitError as error:
                raise Mistake(f"That example cannot be used. {error}") from None
            except (ArithmeticError, IndexError, ValueError):  # too few points, or huge ones
                met = False
            if not met:
                raise Mistake(complaint)
        return None

    def read(self, given: Sequence[Any]) -> list[Floats]:
        lengths: dict[str, int] = {}
        example = []
        for part, values, pattern in zip(given, [*map(numbers, given)], self.shapes, strict=True):
            if not pattern and slips.is_comma_pair(part):
                raise Mistake(slips.DECIMAL_COMMA)
            found = values.shape if values.ndim == len(pattern) else values.squeeze().shape
            shape = []
            for size, length in zip(pattern, (*found, *[1] * len(pattern)), strict=False):
                if isinstance(size, str) and lengths.setdefault(size, max(length, 1)) != length:
                    raise Mistake(
                        "Your lists must be equally long, with one entry for each point, and not "
                        "empty. Check too that each decimal has a point, not a comma."
                    )
                shape.append(length if isinstance(size, str) else size)
            example.append(require_shape(values, tuple(shape)))
        return example


@dataclass
class Parts(Exercise):
    """Several exercises answered at once, each under the name that the question gives it."""

    exercises: Mapping[str, Exercise]

    def count_parts(self) -> int:
        return len(self.exercises)

    def examine(self, answer: tuple[Any, ...], reveal: bool) -> str | None:
        given = zip(self.exercises.items(), split(answer, len(self.exercises)), strict=True)
        verdicts = {name: exercise.check(part, reveal=reveal) for (name, exercise), part in given}
        if all(verdict.status == "unwritten" for verdict in verdicts.values()):
            raise unwritten()
        if all(verdict.passed for verdict in verdicts.values()):
            return sentences(*dict.fromkeys(verdict.message for verdict in verdicts.values()))
        good = [f"`{name}`" for name, verdict in verdicts.items() if verdict.passed]
        # Later parts usually build on earlier ones, so only the first mistake is worth naming.
        faults = [(name, verdict) for name, verdict in verdicts.items() if not verdict.passed]
        name, first = min(faults, key=lambda fault: fault[1].status == "unwritten")
        raise Mistake(
            sentences(
                f"{slips.subject(good)} right." if good else "", f"`{name}`: {first.message}"
            ),
            first.detail,
            parts=[verdict.passed for verdict in verdicts.values()],
        )


class Checks:
    """A lesson's exercises by name: `check("slope", my_slope)`."""

    def __init__(self, **exercises: Exercise) -> None:
        self.exercises = exercises

    def __call__(self, name: str, *answer: Any) -> Verdict:
        if not isinstance(name, str) or name not in self.exercises:
            names = ", ".join(self.exercises)
            return Verdict("wrong", f"Start with the name of an exercise, in quotes: {names}.")
        return self.exercises[name].check(*answer)


def together(answer: tuple[Any, ...]) -> Any:
    """`check(name, a, b)` means the same as `check(name, (a, b))`."""
    return answer[0] if len(answer) == 1 else answer


def split(answer: tuple[Any, ...], count: int) -> Sequence[Any]:
    """The answer as `count` parts, whether they were given one by one or in one list."""
    if count == 1:
        return [together(answer)]
    given = together(answer)
    if is_blank(given):
        raise unwritten()
    is_list = isinstance(given, list | tuple) or (isinstance(given, np.ndarray) and given.ndim)
    if not is_list or len(given) != count:
        raise Mistake(f"This check takes {count} answers, not {len(answer)}.")
    return list(given)


def best_match(yours: list[Floats], wrong: Mapping[str, list[Any]], tolerance: float) -> str:
    """The message of the mistake with these results. One with the very same shape comes first."""
    found = [
        message
        for message, results in wrong.items()
        if all(agree(*pair, tolerance) for pair in zip(yours, results, strict=True))
    ]
    return min(found, key=lambda message: np.shape(wrong[message][0]) != yours[0].shape, default="")


def sentences(*texts: str | None) -> str:
    return " ".join(filter(None, texts))


def table(values: Mapping[str, Any]) -> str:
    width = max(map(len, values), default=0)
    lines = []
    for name, value in values.items():
        prefix = f"{name:>{width}} = "
        if callable(value):
            text = value.__doc__ or value.__name__
        else:
            text = np.array2string(np.asarray(value), precision=8, separator=", ", prefix=prefix)
        lines.append(prefix + text)
    return "\n".join(lines)
