"""Call a student's function and read its result, for checks and explorers alike."""

import copy
import re
import traceback
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lessons_lib.exercises.engine.verdict import Mistake

Shape = tuple[int, ...]

COLUMN = (
    "That is a column, of shape (n, 1), where a plain vector of shape (n,) belongs. Beside a "
    "vector, numpy would stretch it into an n × n table. Flatten it with `.ravel()`."
)
# Words in Python's or numpy's own complaint, and what they mean to a beginner.
PLAIN_WORDS = {
    r"bitwise_xor|for \^": "In Python a power is written `x**2`, not `x^2`.",
    "truth value of an array": (
        "`if`, `and`, `or` and `not` take one True or False, and here they got a whole array. "
        "Use `np.where(test, this, that)`, or `&`, `|` and `~` with brackets round each test."
    ),
    "arrays can be converted to Python scalars": (
        "A function for one number, such as `math.cos` or `float`, got a whole array. "
        "Use numpy's own, such as `np.cos`."
    ),
    "input array dimensions except for the concatenation axis": (
        "The columns that you stack have different lengths. A column of ones is "
        "`np.ones(len(x))`, not the number 1."
    ),
}


def unwritten() -> Mistake:
    return Mistake("Not written yet: replace each `...` and run the cell again.", "", "unwritten")


def call(function: object, *arguments: Any) -> Any:
    """The function's result on copies of the arguments, or a Mistake that says what it raised."""
    if function is ...:
        raise unwritten()
    if not callable(function):
        raise Mistake("Hand over the function itself: its name, with no brackets after it.")
    try:
        with warnings.catch_warnings(action="ignore"):
            result = function(*copy.deepcopy(arguments))
    except (Exception, SystemExit) as error:
        if isinstance(error, NotImplementedError) or "ellipsis" in str(error):
            raise unwritten() from None
        frames = traceback.extract_tb(error.__traceback__)[1:]
        line = f"\nin the line: {frames[0].line}" if frames and frames[0].line else ""
        known = (plain for words, plain in PLAIN_WORDS.items() if re.search(words, str(error)))
        message = next(known, f"Your function raised {type(error).__name__}.")
        raise Mistake(message, f"{str(error)[:300]}{line}") from None
    if result is None:
        raise Mistake("Your function gives nothing back. End it with `return`, not `print`.")
    return result


def numbers(answer: Any) -> NDArray[np.float64]:
    """An answer as finite floats, of whatever shape it has."""
    try:
        entries = np.asarray(answer)
    except ValueError:
        raise Mistake("The parts of your answer have different shapes.") from None
    if entries.dtype == object and any(entry is ... or entry is None for entry in entries.flat):
        raise unwritten()
    try:
        values = entries.astype(float, casting="unsafe" if entries.dtype == object else "same_kind")
    except (TypeError, ValueError, OverflowError):
        raise Mistake("That should be real numbers.", f"yours: {answer!r:.200}") from None
    if not np.isfinite(values).all():
        raise Mistake(
            "Your answer holds nan or inf. Look for a division by 0, "
            "or the root or logarithm of a negative number."
        )
    return values


def require_shape(values: NDArray[np.float64], shape: Shape) -> None:
    if len(shape) == 1 and values.shape == (*shape, 1):
        raise Mistake(COLUMN)
    if values.shape != shape:
        raise Mistake(
            "Your answer has the wrong shape.",
            f"It should be {in_words(shape)}, but is {in_words(values.shape)}.",
        )


def in_words(shape: Shape) -> str:
    if len(shape) == 1:
        return f"a vector of length {shape[0]}"
    return f"a {' × '.join(map(str, shape))} array" if shape else "one number"


def attempt(
    function: Callable[..., Any], *arguments: Any, shape: Shape | None = None
) -> NDArray[np.float64]:
    """The function's result as finite floats of the given shape, or a Mistake."""
    values = numbers(call(function, *arguments))
    if shape is not None:
        require_shape(values, shape)
    return values
