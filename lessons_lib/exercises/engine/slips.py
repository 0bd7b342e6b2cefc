"""Compare numbers with the right ones, and name the slips that any exercise can suffer."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from lessons_lib.exercises.engine.answers import Floats, fits, flattened

Pairs = Sequence[tuple[Floats, Floats]]  # the student's result and the right one, for each case

DECIMAL_COMMA = "Write a decimal point, not a comma: Python reads `1,5` as two numbers, 1 and 5."
SIMPLE_FACTORS = (*range(2, 13), 100, 1000)
ORDINALS = "first second third fourth fifth sixth seventh eighth".split()  # noqa: SIM905

# Each slip gives two arrays that agree if the slip was made. The first that fits is named.
SLIPS: dict[str, Callable[[Any, Any], tuple[Any, Any]]] = {
    "The sign is wrong: your answer is minus the right one.": lambda yours, right: (yours, -right),
    "Your answer is half the right one. Did a factor 2 get lost?": (
        lambda yours, right: (yours, right / 2)
    ),
    "Your answer is twice the right one: there is a factor 2 too many.": (
        lambda yours, right: (yours, right * 2)
    ),
    "The two numbers are right, but swapped. Check the order that the question asks for.": (
        lambda yours, right: (yours, right[::-1] if right.shape == (2,) else right)
    ),
    "Rows and columns are swapped: this is the transpose.": lambda yours, right: (yours, right.T),
    "The numbers are right, but their order is not. Check the order that the question asks for.": (
        lambda yours, right: (np.sort(yours), np.unique(right))
    ),
    "The columns are right, but their order is not.": (
        lambda yours, right: (sorted_columns(yours), sorted_columns(right))
    ),
    "The sizes are right, but a sign is wrong.": lambda yours, right: (abs(yours), abs(right)),
    "These are the separate terms. Add them up with `.sum()`.": (
        lambda yours, right: (yours.sum(), right)
    ),
    "These are the separate terms. Take their mean with `.mean()`.": (
        lambda yours, right: (yours.sum() / yours.size, right)
    ),
    "`*` multiplies entry by entry. A matrix times a vector is written with `@`.": (
        lambda yours, right: (yours.sum(axis=1), right)
    ),
    "You have added up the entries. The answer keeps them apart.": (
        lambda yours, right: (yours, right.sum())
    ),
    "The diagonal of your matrix is right, and it is all that is asked for. Take it with "
    "`np.diag`. If you did not expect a matrix, look for a column added to a plain vector.": (
        lambda yours, right: (yours.diagonal(), right)
    ),
    "The entries are right, but in one long list. Give a matrix as a list of its rows, "
    "as in `[[1, 2], [3, 4]]`.": lambda yours, right: (yours, right.ravel()),
    "The first column is missing.": lambda yours, right: (yours, right[:, 1:]),
    "The last column is missing.": lambda yours, right: (yours, right[:, :-1]),
    "There is a column too many, at the start.": lambda yours, right: (yours[:, 1:], right),
    "There is a column too many, at the end.": lambda yours, right: (yours[:, :-1], right),
    "The last entry or row is missing.": lambda yours, right: (yours, right[:-1]),
    "The first entry or row is missing.": lambda yours, right: (yours, right[1:]),
    "There is an entry or a row too many, at the end.": lambda yours, right: (yours[:-1], right),
    "There is an entry or a row too many, at the start.": lambda yours, right: (yours[1:], right),
    "Your answer is the square of the right one. Is a square root missing?": (
        lambda yours, right: (yours, right**2)
    ),
    "Your answer is the square root of the right one. Is a square missing?": (
        lambda yours, right: (yours, np.sqrt(right))
    ),
    "Your answer is 1 divided by the right one. Is a fraction upside down?": (
        lambda yours, right: (yours, 1 / right)
    ),
    "Your answer is 100 times the right one. Give a share, not a percentage.": (
        lambda yours, right: (yours, np.where((right >= 0) & (right <= 1), 100 * right, np.nan))
    ),
}


def sorted_columns(matrix: Floats) -> Floats:
    return matrix[:, np.lexsort(matrix.round(6))]


def agree(yours: Any, right: Any, tolerance: float) -> bool:
    yours, right = np.asarray(yours), np.asarray(right, dtype=float)
    return fits(yours, right.shape) and bool(matching(yours, right, tolerance).all())


def matching(yours: Floats, right: Floats, tolerance: float) -> Any:
    """Which entries agree. The tolerance is relative, but an exact 0 may be left as 10⁻¹⁶."""
    rounding_error = 1e-10 * (np.abs(right[np.isfinite(right)]).max(initial=0) or 10)
    return np.isclose(yours.reshape(right.shape), right, rtol=tolerance, atol=rounding_error)


def rounding_of(typed: Floats) -> Floats:
    """How far each entry may be from what is meant. With fewer than two decimals it is exact."""
    rounding = np.where(typed.round(1) == typed, 0, np.minimum(0.005, 0.02 * abs(typed)))
    return rounding + 1e-9 * abs(typed)


def solves(typed: Floats, coefficients: Any, right_side: float) -> bool:
    """Whether a student's example solves a linear equation, if 1.67 may stand for 5/3."""
    slack = rounding_of(typed) @ np.abs(coefficients)
    return bool(abs(typed @ coefficients - right_side) <= slack)


def common_slip(pairs: Pairs, tolerance: float) -> str:
    """The slip that accounts for every one of these results, if one does."""
    for message, slip in SLIPS.items():
        # A slip about columns, say, cannot be tried on a number.
        with suppress(IndexError, TypeError, ValueError), np.errstate(all="ignore"):
            if all(agree(*slip(yours, right), tolerance) for yours, right in pairs):
                return message
    return ""


def is_rounded(pairs: Pairs) -> bool:
    """Whether the results are the right ones, rounded to a few decimals."""
    return all(agree(yours, right, 0.1) for yours, right in pairs) and any(
        all(agree(yours, right.round(decimals), 1e-12) for yours, right in pairs)
        for decimals in range(8)
    )


def constant_factor(pairs: Pairs, tolerance: float, reveal: bool) -> str:
    yours, right = (np.concatenate([pair[side].ravel() for pair in pairs]) for side in (0, 1))
    if yours.size != right.size or not yours.any() or not right.any():
        return ""
    with np.errstate(all="ignore"):
        factor = yours @ right / (right @ right)
        simple = any(agree(max(abs(factor), abs(1 / factor)), k, tolerance) for k in SIMPLE_FACTORS)
        # One number is always some multiple of another, and to say which would give it away.
        is_telling = len(np.unique(right[right != 0])) > 1 or (simple and reveal)
        if not is_telling or not agree(yours, factor * right, tolerance):
            return ""
    size = f"{factor:.4g}" if abs(factor) >= 1 else f"1/{1 / factor:.4g}"
    return (
        f"Your answer is {size + ' times' if reveal else 'a multiple of'} the right one. "
        "Look for a factor or a division that is missing, or that should not be there."
    )


def has_decimal_comma(answer: Any, right: Floats, tolerance: float) -> bool:
    """Whether joining neighbours, as 1, 5 into 1.5, gives the right numbers."""

    def joins(typed: list[Any], wanted: list[float]) -> bool:
        if not typed or not wanted:
            return not typed and not wanted
        if is_comma_pair(tuple(typed[:2])):
            joined = float(f"{abs(typed[0])}.{typed[1]}")  # -0,5 has lost its sign
            if agree(joined, abs(wanted[0]), 10 * tolerance) and joins(typed[2:], wanted[1:]):
                return True
        return agree(typed[0], wanted[0], 10 * tolerance) and joins(typed[1:], wanted[1:])

    typed = flattened(answer)
    if not right.size < len(typed) <= min(2 * right.size, 24):
        return False
    return all(isinstance(entry, int | float) for entry in typed) and joins(typed, [*right.flat])


def is_comma_pair(answer: Any) -> bool:
    """What `a = 1,5` makes."""
    is_pair = isinstance(answer, tuple) and [type(entry) for entry in answer] == [int, int]
    return is_pair and answer[1] > 0


def what_is_right(matches: Any) -> str:
    """In words, the part of a vector or a matrix that is right, if there is one."""
    matches = np.asarray(matches)
    if matches.all() or not matches.any():
        return ""
    if matches.ndim == 1 and len(matches) <= len(ORDINALS):
        good, bad = ([ORDINALS[i] for i in np.flatnonzero(m)] for m in (matches, ~matches))
        return f"The {subject(good)} right, but the {subject(bad)} not."
    if matches.ndim != 2:
        return f"{matches.sum()} of the {matches.size} entries are right."
    rows, columns = (np.unique(places) + 1 for places in np.nonzero(~matches))
    if len(rows) == len(columns) == 1:
        return f"Only the entry in row {rows[0]}, column {columns[0]} is wrong."
    if len(columns) == 1 or len(rows) == 1:
        place = f"column {columns[0]}" if len(columns) == 1 else f"row {rows[0]}"
        return f"Everything is right except {place}, counted from 1."
    if len(matches) == len(matches.T) and matches.diagonal().all():
        return "The diagonal is right, but some entries off it are not."
    if (~matches).sum() == (~matches).diagonal().sum():
        return "The entries off the diagonal are right, but the diagonal is not."
    return f"{matches.sum()} of the {matches.size} entries are right."


def subject(names: Sequence[str]) -> str:
    """The names with their verb, as in: first, second and fourth are."""
    *most, last = names
    return f"{', '.join(most)} and {last} are" if most else f"{last} is"
