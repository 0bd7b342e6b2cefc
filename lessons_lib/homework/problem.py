"""A homework problem, and the credit that an answer to it earns."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from statistics import fmean
from typing import Any

import numpy as np

from lessons_lib.exercises import Exercise, Function, Mistake, Parts, Value, Verdict, attempt
from lessons_lib.exercises.engine.answers import numbers
from lessons_lib.homework.four_digits import NOISE, carried_error, is_rounding, last_digit

Cases = Sequence[tuple[Any, ...]]
HiddenTests = Iterable[tuple[Cases, str]]  # cases, and what a student who fails them is told
Lookup = Callable[[str], Any]  # the value that the student has given a name


@dataclass(frozen=True)
class Credit:
    verdict: Verdict
    share: float  # of the part's points, from 0 to 1
    follows: bool = False  # some of it is for working rightly from a wrong value
    is_near: bool = False  # wrong, but by so little that early rounding may explain it


@dataclass
class Problem:
    """`parts` maps the names that hold an answer, such as "a, b", to the exercise for it.

    `follow` maps a name to a formula for it, whose parameters name other answers to this problem.
    """

    parts: Mapping[str, Exercise]
    given: Mapping[str, Any] = field(default_factory=dict)
    fitters_allowed: bool = False
    follow: Mapping[str, Callable[..., Any]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        answers = {name for names in self.parts for name in split(names)}
        used = {used for name in self.follow for used in [name, *self.inputs(name)]}
        if unknown := sorted(used - answers):
            raise ValueError(f"`follow` names {unknown[0]}, which is no answer to this problem.")

    def inputs(self, name: str) -> list[str]:
        """The answers that this one is worked out from."""
        return list(inspect.signature(self.follow[name]).parameters) if name in self.follow else []

    def credit(self, names: str, value_of: Lookup, hidden: HiddenTests = ()) -> Credit:
        return StudentWorking(self, value_of).credit(names, hidden)


class StudentWorking:
    """One student's answers to a problem, at one moment."""

    def __init__(self, problem: Problem, value_of: Lookup) -> None:
        self.problem, self.value_of = problem, value_of
        self.verdict, self.is_sound = cache(self._verdict), cache(self._is_sound)

    def credit(self, names: str, hidden: HiddenTests) -> Credit:
        exercise = self.problem.parts[names]
        if isinstance(exercise, Function):
            return self.function_credit(names, exercise, list(hidden))
        verdict, each = self.verdict(names), split(names)
        if verdict.status != "wrong":
            return Credit(verdict, float(verdict.passed))
        wrong = [name for name in each if self.share(name) < 1]
        followed = [name for name in wrong if self.follows(name)]
        causes = [
            cause
            for cause in dict.fromkeys(
                cause for name in followed for cause in self.problem.inputs(name)
            )
            if not self.is_sound(cause)
        ]
        if followed == wrong and not causes:  # they differ only by the rounding that we ask for
            return Credit(Verdict("right", exercise.praise), 1)
        if followed == wrong:
            earlier = [cause for cause in causes if cause not in each] or causes
            return Credit(follow_through(earlier), 1, follows=True)
        if followed:
            remark = (
                f"{quoted(followed)} follows rightly from your own values, and earns its share."
            )
            verdict = replace(verdict, message=f"{verdict.message} {remark}")
        share = fmean(1 if name in followed else self.share(name) for name in each)
        return Credit(
            verdict, share, bool(causes), is_near(exercise, [*map(self.value_of, each)], verdict)
        )

    def function_credit(self, name: str, exercise: Function, hidden: HiddenTests) -> Credit:
        verdict = tested(exercise, self.value_of(name), hidden)
        if verdict.status == "wrong" and name in self.problem.follow:
            with suppress(Exception):  # the student's earlier function may do anything
                theirs = [
                    partial(attempt, self.value_of(used)) for used in self.problem.inputs(name)
                ]
                solution = self.problem.follow[name](*theirs)
                own = replace(exercise, solution=solution, mistakes={})
                if (
                    np.any(solution(*own.cases[-1]))
                    and tested(own, self.value_of(name), hidden).passed
                ):
                    return Credit(follow_through(self.problem.inputs(name)), 1, follows=True)
        return Credit(verdict, share_of(verdict))

    def _verdict(self, names: str) -> Verdict:
        """The exercise's verdict, but a named mistake fails even inside the tolerance."""
        exercise, answer = self.problem.parts[names], [self.value_of(name) for name in split(names)]
        verdict = exercise.check(*answer, reveal=False)
        if not verdict.passed or not isinstance(exercise, Value):
            return verdict
        with suppress(Mistake, ValueError):  # a word
            right = np.asarray(exercise.solution, dtype=float)
            yours = numbers(answer).reshape(right.shape)
            exact = is_rounding(yours, right)
            for message, wrong in exercise.mistakes.items():
                if exact.all() or np.shape(wrong) != right.shape:
                    continue
                if np.abs(yours - wrong).max() < np.abs(yours - right).max():
                    return Verdict(
                        "wrong", message, parts=exact.tolist() if exact.ndim == 1 else ()
                    )
        return verdict

    def share(self, name: str) -> float:
        """How much of one name's value is right."""
        names = next(names for names in self.problem.parts if name in split(names))
        exercise, verdict, each = self.problem.parts[names], self.verdict(names), split(names)
        if isinstance(exercise, Parts) and name in exercise.exercises:
            return share_of(exercise.exercises[name].check(self.value_of(name)))
        if len(verdict.parts) == len(each):
            return verdict.parts[each.index(name)]
        return share_of(verdict)

    def _is_sound(self, name: str) -> bool:
        """Right, or rightly worked out from values that are."""
        if self.share(name) == 1:
            return True
        inputs_are_sound = all(self.is_sound(used) for used in self.problem.inputs(name))
        return inputs_are_sound and self.follows(name)

    def follows(self, name: str) -> bool:
        """Whether the answer is what its formula gives for the student's own values."""
        if name not in self.problem.follow:
            return False
        with suppress(Exception), np.errstate(all="ignore"):  # the values may be anything
            inputs = {
                used: numbers(self.value_of(used)).squeeze() for used in self.problem.inputs(name)
            }
            wrong = [value for used, value in inputs.items() if not self.is_sound(used)]
            if not all(value.any() for value in wrong):  # zeros would leave nothing to work out
                return False
            expected = np.asarray(self.problem.follow[name](*inputs.values()), dtype=float)
            yours = numbers(self.value_of(name)).reshape(expected.shape)
            allowed = Value.tolerance * np.abs(expected) if wrong else last_digit(yours) / 2
            allowed = (
                allowed + carried_error(self.problem.follow[name], list(inputs.values())) + NOISE
            )
            return bool(np.isfinite(expected).all() and (np.abs(yours - expected) <= allowed).all())
        return False


def tested(exercise: Function, function: Any, hidden: HiddenTests) -> Verdict:
    """The verdict on the notebook's cases and the hidden ones, of which it shows nothing."""
    verdict = exercise.check(function, reveal=False)
    for cases, about in hidden:
        if not cases or not share_of(verdict):
            continue
        further = replace(exercise, cases=cases).check(function)
        parts = tuple(map(min, verdict.parts, further.parts))
        if verdict.passed and not further.passed:
            message = "Your function passes the notebook's check, but fails a further test"
            verdict = Verdict("wrong", f"{message}: {about or 'other inputs'}.")
        verdict = replace(verdict, parts=parts)
    return verdict


def share_of(verdict: Verdict) -> float:
    return fmean(verdict.parts or [verdict.passed])


def is_near(exercise: Exercise, answer: list[Any], verdict: Verdict) -> bool:
    if not isinstance(exercise, Value) or verdict.message.startswith(tuple(exercise.mistakes)):
        return False
    return replace(exercise, tolerance=10 * exercise.tolerance).check(*answer).passed


def follow_through(causes: list[str]) -> Verdict:
    return Verdict(
        "right",
        f"It follows from your own {quoted(causes)}, and so earns its marks. But that earlier "
        "work has a mistake: when you correct it, work this part again.",
    )


def split(names: str) -> list[str]:
    return names.replace(",", " ").split()


def quoted(names: Iterable[str]) -> str:
    return " and ".join(f"`{name}`" for name in names)
