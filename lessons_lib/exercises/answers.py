"""Call a student's function and read its result, for checks and explorers alike."""

import copy
import traceback
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lessons_lib.exercises.verdict import Mistake

Shape = tuple[int, ...]

COLUMN = (
    "That is a column, of shape (n, 1), where a plain vector of shape (n,) belongs. Beside a "
    "vector, numpy would stretch it into an n × n table. Flatten it with `.ravel()`."
)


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
        if "bitwise_xor" in str(error) or "for ^" in str(error):
            raise Mistake("In Python a power is written `x**2`, not `x^2`.") from None
        frames = traceback.extract_tb(error.__traceback__)[1:]
        line = f"\nin the line: {frames[0].line}" if frames and frames[0].line else ""
        raise Mistake(
            f"Your function raised {type(error).__name__}.", f"{str(error)[:300]}{line}"
        ) from None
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
