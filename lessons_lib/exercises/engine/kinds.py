"""The three kinds of exercise: write a function, work out a value, find an example."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from lessons_lib.exercises.engine.answers import Shape, call, numbers, require_shape, unwritten
from lessons_lib.exercises.engine.verdict import Mistake, Verdict

Cases = Sequence[tuple[Any, ...]]

# Slips that any exercise can suffer, each as what it does to the right answer.
SLIPS: dict[str, Callable[[Any], Any]] = {
    "The sign is wrong: your answer is minus the right one.": lambda right: -right,
    "Your answer is half the right one. Did a factor 2 get lost?": lambda right: right / 2,
    "Your answer is twice the right one: there is a factor 2 too many.": lambda right: right * 2,
    "The two numbers are right, but swapped. Check the order that the question asks for.": (
        lambda right: right[::-1] if right.shape == (2,) else right
    ),
    "Rows and columns are swapped: this is the transpose.": lambda right: right.T,
}


@dataclass(kw_only=True)
class Exercise(ABC):
    praise: str = ""  # said after "Right": what the student has just shown

    def check(self, *answer: Any, reveal: bool = True) -> Verdict:
        """Judge an answer. With `reveal=False` the verdict never shows an expected value."""
        try:
            self.examine(answer, reveal)
        except Mistake as mistake:
            return mistake.verdict
        return Verdict("right", self.praise)

    @abstractmethod
    def examine(self, answer: tuple[Any, ...], reveal: bool) -> None:
        """Raise a Mistake unless the answer is right."""


@dataclass
class Function(Exercise):
    """Write a function. It must agree with `solution` on each case, listed smallest first.

    `mistakes` maps a message to a function that makes that mistake.
    """

    solution: Callable[..., Any]
    cases: Cases
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    tolerance: float = 1e-7

    def examine(self, answer: tuple[Any, ...], reveal: bool) -> None:
        right = [self.solution(*case) for case in self.cases]
        yours: list[Any] = []
        try:
            for case, expected in zip(self.cases, right, strict=True):
                yours.append(self.result(together(answer), case, expected))
        except Mistake:
            # A wrong result on a smaller case says more than a failure on this one.
            self.compare(self.cases[: len(yours)], yours, right[: len(yours)], reveal)
            raise
        self.compare(self.cases, yours, right, reveal)

    def compare(self, cases: Cases, yours: list[Any], right: list[Any], reveal: bool) -> None:
        for case, actual, expected in zip(cases, yours, right, strict=True):
            if agree(actual, expected, self.tolerance):
                continue
            for message, mistaken in self.mistakes.items():
                if self.explains(yours, [mistaken(*case) for case in cases]):
                    raise Mistake(message)
            name_slip(yours, right, self.tolerance)
            shown = {**self.named(case), "yours": actual}
            if reveal:
                shown["expected"] = expected
            raise Mistake("Here is the smallest input that your function gets wrong.", table(shown))

    def result(self, function: Any, case: tuple[Any, ...], expected: Any) -> Any:
        try:
            return read(call(function, *case), like=expected)
        except Mistake as mistake:
            if mistake.verdict.status == "unwritten" or not callable(function):
                raise
            detail = f"{mistake.verdict.detail}\n{table(self.named(case))}".strip()
            raise Mistake(mistake.verdict.message, detail) from None

    def explains(self, yours: list[Any], wrong: list[Any]) -> bool:
        return all(agree(*pair, self.tolerance) for pair in zip(yours, wrong, strict=True))

    def named(self, case: tuple[Any, ...]) -> dict[str, Any]:
        return dict(inspect.signature(self.solution).bind(*case).arguments)


@dataclass
class Value(Exercise):
    """Work out a number, an array or a word. `mistakes` maps a message to a wrong value."""

    solution: Any
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    tolerance: float = 1e-3  # four significant digits are enough

    def check(self, *answer: Any, reveal: bool = True) -> Verdict:
        verdict = super().check(*answer, reveal=reveal)
        given = np.array(together(answer), dtype=object)
        if np.ndim(self.solution) != 1 or given.shape != np.shape(self.solution):
            return verdict
        parts = tuple(
            Value(right, tolerance=self.tolerance).check(yours).passed or verdict.passed
            for yours, right in zip(given, self.solution, strict=True)
        )
        if verdict.passed or verdict.message in self.mistakes or not any(parts):
            return replace(verdict, parts=parts)
        right = ", ".join(str(number) for number, good in enumerate(parts, 1) if good)
        return Verdict("wrong", f"Right so far: entry {right}. {verdict.message}", "", parts)

    def examine(self, answer: tuple[Any, ...], reveal: bool) -> None:
        yours = read(together(answer), like=self.solution)
        if agree(yours, self.solution, self.tolerance):
            return
        for message, wrong in self.mistakes.items():
            if agree(yours, wrong, self.tolerance):
                raise Mistake(message)
        name_slip([yours], [self.solution], self.tolerance)
        if agree(yours, self.solution, 10 * self.tolerance):
            raise Mistake("That is close. If you rounded, keep more digits, or write a fraction.")
        raise Mistake("That is not it. Go through your working once more.", table({"yours": yours}))


@dataclass
class Condition(Exercise):
    """Find an example. `requirements` maps a complaint to a test that the example must pass.

    The tests run in order, on float arrays of the given `shapes`, where "n" is any one length.
    """

    shapes: Sequence[tuple[int | str, ...]]
    requirements: Mapping[str, Callable[..., Any]]

    def examine(self, answer: tuple[Any, ...], reveal: bool) -> None:
        parts = [numbers(part) for part in answer]
        if len(parts) != len(self.shapes):
            raise Mistake(f"This check takes {len(self.shapes)} answers, not {len(parts)}.")
        lengths: dict[str, int] = {}
        for part, pattern in zip(parts, self.shapes, strict=True):
            found = (*part.shape, *[1] * len(pattern))
            shape: Shape = tuple(
                lengths.setdefault(size, max(length, 1)) if isinstance(size, str) else size
                for size, length in zip(pattern, found, strict=False)
            )
            require_shape(part, shape)
        for complaint, holds in self.requirements.items():
            try:
                with np.errstate(all="ignore"):
                    met = holds(*parts)
            except ValueError as error:  # such as points that determine no fit
                raise Mistake("That example cannot be used.", str(error)) from None
            if not met:
                raise Mistake(complaint)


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


def read(answer: Any, like: Any) -> Any:
    """The answer as a word or as numbers, whichever the right one is."""
    if not isinstance(like, str):
        return numbers(answer)
    if answer is ... or (isinstance(answer, str) and answer == "..."):
        raise unwritten()
    if not isinstance(answer, str):
        raise Mistake("That should be a word, in quotes.")
    return answer.strip()


def agree(yours: Any, right: Any, tolerance: float) -> bool:
    if isinstance(right, str):
        return bool(yours.casefold() == right.casefold())
    right = np.asarray(right, dtype=float)
    dust = 1e-10 * (np.abs(right).max(initial=0) or 10)  # what rounding leaves of an exact 0
    return yours.shape == right.shape and np.allclose(yours, right, rtol=tolerance, atol=dust)


def name_slip(yours: list[Any], right: list[Any], tolerance: float) -> None:
    """Raise the common slip, or the wrong shape, that accounts for these results, if one does."""
    if isinstance(right[0], str):
        return
    pairs = [(ours, np.asarray(true, dtype=float)) for ours, true in zip(yours, right, strict=True)]
    for message, slip in SLIPS.items():
        if all(agree(actual, slip(expected), tolerance) for actual, expected in pairs):
            raise Mistake(message)
    for actual, expected in pairs:
        require_shape(actual, expected.shape)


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
