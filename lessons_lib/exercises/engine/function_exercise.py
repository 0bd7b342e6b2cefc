"""The exercise in which a student writes a function."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

import numpy as np

from lessons_lib.exercises.engine import slips
from lessons_lib.exercises.engine.answers import (
    Floats,
    attempt,
    call,
    fits,
    numbers,
    remark_on_form,
    wrong_shape,
)
from lessons_lib.exercises.engine.kinds import Exercise, best_match, sentences, table, together
from lessons_lib.exercises.engine.repairs import one_edit
from lessons_lib.exercises.engine.slips import Pairs, agree
from lessons_lib.exercises.engine.verdict import WRONG_CASE, Mistake

Cases = Sequence[tuple[Any, ...]]


@dataclass
class Function(Exercise):
    """Write a function. It must agree with `solution` on each case, listed smallest first.

    `mistakes` maps a message to a function that makes that mistake.
    """

    solution: Callable[..., Any]
    cases: Cases
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    tolerance: float = 1e-7

    def count_parts(self) -> int:
        result = self.solution(*self.cases[0])
        return len(result) if isinstance(result, tuple) and np.ndim(result) == 1 else 0

    def examine(self, answer: tuple[Any, ...], reveal: bool) -> str | None:
        function = together(answer)
        rights = [np.asarray(self.solution(*case), dtype=float) for case in self.cases]
        pairs: list[tuple[Floats, Floats]] = []
        for case, right in zip(self.cases, rights, strict=True):
            try:
                result = call(function, *case)
                pairs.append((numbers(result), right))
            except Mistake as stopped:
                if stopped.verdict.status == "unwritten" or not callable(function):
                    raise
                # A slip that shows on the smaller cases says more than a failure on this one.
                message = (
                    self.known_mistake(pairs)
                    or self.repair(function, rights, reveal)
                    or stopped.verdict.message
                )
                detail = f"{stopped.verdict.detail}\n{table(self.named(case))}".strip()
                raise Mistake(message, detail) from None
        if self.all_agree(pairs):
            return remark_on_form(result, rights[-1].shape)
        matches = self.matches(pairs)
        parts = matches.tolist() if self.count_parts() and matches.ndim == 1 else ()
        if message := self.known_mistake(pairs):
            raise Mistake(message, parts=parts)
        message = self.repair(function, rights, reveal) or self.pattern(pairs, reveal)
        first = next(i for i, pair in enumerate(pairs) if not agree(*pair, self.tolerance))
        shown = {**self.named(self.cases[first]), "yours": pairs[first][0]}
        if reveal:
            shown["expected"] = rights[first]
        raise Mistake(sentences(slips.what_is_right(matches), message), table(shown), parts=parts)

    def all_agree(self, pairs: Pairs) -> bool:
        return all(agree(yours, right, self.tolerance) for yours, right in pairs)

    def matches(self, pairs: Pairs) -> Any:
        """Which entries are right in every case, if all results have one shape."""
        shape = pairs[0][1].shape
        if not all(right.shape == shape and fits(yours, shape) for yours, right in pairs):
            return np.array(False)
        return np.all([slips.matching(*pair, self.tolerance) for pair in pairs], axis=0)

    def known_mistake(self, pairs: Pairs) -> str:
        """The exercise's own mistake, or else the common slip, that gives these results."""
        if self.all_agree(pairs):
            return ""
        yours = [result for result, _ in pairs]
        wrong = {}
        for message, mistaken in self.mistakes.items():
            # A mistake that raises where the student's function did not is not the student's.
            with (
                suppress(ArithmeticError, IndexError, TypeError, ValueError),
                np.errstate(all="ignore"),
            ):
                wrong[message] = [mistaken(*case) for case in self.cases[: len(pairs)]]
        if message := best_match(yours, wrong, self.tolerance):
            return message
        # A wrong shape has many causes, which an edit or an error tells apart better.
        shapes_fit = all(fits(result, right.shape) for result, right in pairs)
        return slips.common_slip(pairs, self.tolerance) if shapes_fit else ""

    def repair(self, function: Any, rights: list[Floats], reveal: bool) -> str:
        """The one change to the function that would make it right, if there is one."""

        def is_right(changed: Callable[..., Any]) -> bool:
            with suppress(Mistake):
                cases = zip(self.cases, rights, strict=True)
                return all(agree(attempt(changed, *c), right, self.tolerance) for c, right in cases)
            return False

        return one_edit(function, is_right, reveal)

    def pattern(self, pairs: Pairs, reveal: bool) -> str:
        """What can still be said of results that no known mistake explains."""
        if slips.is_rounded(pairs):
            return "Your function rounds its result. Return it with all its digits."
        if (
            message := slips.common_slip(pairs, self.tolerance)
            or self.swapped_inputs(pairs)
            or self.sum_or_mean(pairs)
        ):
            return message
        for yours, right in pairs:
            if not fits(yours, right.shape):
                return wrong_shape(yours.shape, right.shape)
        if len(pairs) > 1 and self.all_agree([(yours, pairs[0][0]) for yours, _ in pairs]):
            return (
                "Your function gives the same result for every input. "
                "Does it use its own inputs, or other names from the notebook?"
            )
        return slips.constant_factor(pairs, self.tolerance, reveal) or WRONG_CASE

    def swapped_inputs(self, pairs: Pairs) -> str:
        for one, other in combinations(self.named(self.cases[0]), 2):
            inputs = [self.named(case) for case in self.cases]
            swapped = [{**named, one: named[other], other: named[one]} for named in inputs]
            with suppress(Mistake):
                wrong = [attempt(self.solution, *named.values()) for named in swapped]
                if self.all_agree([(yours, w) for (yours, _), w in zip(pairs, wrong, strict=True)]):
                    return f"`{one}` and `{other}` have changed places."
        return ""

    def sum_or_mean(self, pairs: Pairs) -> str:
        sizes = [next((len(a) for a in case if np.ndim(a)), 1) for case in self.cases]
        for power, message in [
            (1, "Your result is n times the right one. Is a sum used where a mean belongs?"),
            (-1, "Your result is the right one divided by n. Is a mean used where a sum belongs?"),
        ]:
            scaled = zip(pairs, sizes, strict=True)
            if self.all_agree([(yours, right * n**power) for (yours, right), n in scaled]):
                return message
        return ""

    def named(self, case: tuple[Any, ...]) -> dict[str, Any]:
        return dict(inspect.signature(self.solution).bind(*case).arguments)
