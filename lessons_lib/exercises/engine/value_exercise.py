"""The exercise in which a student works out a number, an array or a word."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

import numpy as np

from lessons_lib.exercises.engine import slips
from lessons_lib.exercises.engine.answers import (
    Floats,
    fits,
    is_blank,
    numbers,
    remark_on_form,
    unwritten,
    wrong_shape,
)
from lessons_lib.exercises.engine.kinds import Exercise, best_match, sentences, table, together
from lessons_lib.exercises.engine.slips import agree
from lessons_lib.exercises.engine.verdict import REWORK, WRONG_VALUE, Mistake

FILLER_WORDS = {"a", "an", "the", "it", "is", "shape", "shaped"}


@dataclass
class Value(Exercise):
    """Work out a number, an array or a word. `mistakes` maps a message to a wrong value.

    `synonyms` maps other words that a student may use to the solution's or a mistake's word.
    """

    solution: Any
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    tolerance: float = 1e-3  # four significant digits are enough
    synonyms: Mapping[str, str] = field(default_factory=dict)

    def count_parts(self) -> int:
        return len(self.solution) if np.ndim(self.solution) == 1 else 0

    def examine(self, answer: tuple[Any, ...], reveal: bool) -> str | None:
        given = together(answer)
        if isinstance(self.solution, str):
            self.examine_word(given)
            return None
        right = np.asarray(self.solution, dtype=float)
        try:
            yours = numbers(given)
        except Mistake as unreadable:
            self.refuse_decimal_comma(given, right)
            parts = self.readable_parts(given, right)
            if not any(parts):
                raise
            message = sentences(slips.what_is_right(parts), unreadable.verdict.message)
            raise Mistake(message, parts=parts) from None
        matches = self.matches(yours, right)
        if matches.all():
            return remark_on_form(given, right.shape)
        parts = matches.tolist() if matches.ndim == 1 else []
        detail = marked(yours, parts) if any(parts) else ""
        wrong = {message: [value] for message, value in self.mistakes.items()}
        if message := best_match([yours], wrong, self.tolerance):
            raise Mistake(message, detail, parts=parts)
        self.refuse_decimal_comma(given, right)
        good, slip = slips.what_is_right(matches), self.slip(yours, right, reveal)
        message = sentences(good, slip) if slip else sentences(good or WRONG_VALUE, REWORK)
        raise Mistake(message, detail or table({"yours": yours}), parts=parts)

    def matches(self, yours: Floats, right: Floats) -> Any:
        if not fits(yours, right.shape):
            return np.array(False)
        yours = yours.reshape(right.shape)
        close = slips.matching(yours, right, self.tolerance)
        if self.tolerance > Value.tolerance:
            return close
        # 1235 is within the tolerance of 1234, but unlike 12350 for 12346 it is no rounding of it.
        whole = (yours % 1 == 0) & (right % 1 == 0)
        return close & ~(whole & (yours != right) & (yours % 10 != 0))

    def readable_parts(self, given: Any, right: Floats) -> list[bool]:
        """Which parts are right, when some other part is not written or is no number."""
        if not isinstance(given, list | tuple) or (len(given),) != right.shape:
            return []
        entries = (Value(entry, tolerance=self.tolerance) for entry in right)
        return [entry.check(part).passed for entry, part in zip(entries, given, strict=True)]

    def refuse_decimal_comma(self, given: Any, right: Floats) -> None:
        one_for_each = isinstance(given, tuple) and (len(given),) == right.shape
        in_a_part = one_for_each and any(map(slips.is_comma_pair, given))
        if in_a_part or slips.has_decimal_comma(given, right, self.tolerance):
            raise Mistake(slips.DECIMAL_COMMA, parts=self.readable_parts(given, right))

    def slip(self, yours: Floats, right: Floats, reveal: bool) -> str:
        pairs = [(yours, right)]
        if message := slips.common_slip(pairs, self.tolerance):
            return message
        if not fits(yours, right.shape):
            return wrong_shape(yours.shape, right.shape)
        if slips.is_rounded(pairs) or agree(yours, right, 10 * self.tolerance):
            return "That is close. If you rounded, keep more digits, or write a fraction."
        return slips.constant_factor(pairs, self.tolerance, reveal)

    def examine_word(self, given: Any) -> None:
        if isinstance(given, list | tuple) and len(given) == 1:
            given = given[0]
        if is_blank(given):
            raise unwritten()
        if not isinstance(given, str):
            raise Mistake("That should be one word, in quotes.")
        messages = {word.casefold(): message for message, word in self.mistakes.items()}
        messages[self.solution.casefold()] = ""
        word = given.strip().casefold()
        if word not in messages:
            word = " ".join(w for w in re.findall(r"[\w']+", word) if w not in FILLER_WORDS)
            word = self.synonyms.get(word, word)
        if word not in messages:
            misspelt = get_close_matches(word, [*messages, *self.synonyms], cutoff=0.75)
            advice = "Check its spelling." if misspelt else "Use a word that the question offers."
            raise Mistake(f"{WRONG_VALUE} {advice}", table({"yours": given}))
        if messages[word]:
            raise Mistake(messages[word])


def marked(yours: Floats, parts: Sequence[bool]) -> str:
    entries = zip(yours.flat, parts, strict=True)
    return "yours = " + ",  ".join(f"{entry:.8g} {'✓' if good else '✗'}" for entry, good in entries)
