"""Call a student's function and read its result, for checks and explorers alike."""

import copy
import math
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping, Set, ValuesView
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lessons_lib.exercises.engine.python_errors import meaning
from lessons_lib.exercises.engine.verdict import Mistake
from lessons_lib.fitting import FitError

Shape = tuple[int, ...]
Floats = NDArray[np.float64]

MAX_GENERATED = 1_000_000  # a generator may never end
TRUTH_VALUES = {"true": 1.0, "false": 0.0}


def unwritten() -> Mistake:
    return Mistake("Not written yet: replace each `...` and run the cell again.", "", "unwritten")


def attempt(function: Callable[..., Any], *arguments: Any, shape: Shape | None = None) -> Floats:
    """The function's result as finite floats of the given shape, or a Mistake."""
    values = numbers(call(function, *arguments))
    return values if shape is None else require_shape(values, shape)


def call(function: object, *arguments: Any) -> Any:
    """The function's result on copies of the arguments, or a Mistake that says what it raised."""
    if function is ...:
        raise unwritten()
    if not callable(function):
        raise Mistake("Give the function itself: its name, with no brackets after it.")
    copies = [a.copy() if isinstance(a, np.ndarray) else copy.deepcopy(a) for a in arguments]
    try:
        with warnings.catch_warnings(action="ignore"):
            result = listed(function(*copies))
    except (Exception, SystemExit) as error:
        raise failure(error) from None
    if result is None:
        raise Mistake(
            "Your function gives nothing back. Every way through it must end with `return`; "
            "`print` only shows a value."
        )
    return result


def failure(error: BaseException) -> Mistake:
    """Why a student's function stopped, and in which of its lines."""
    if isinstance(error, NotImplementedError) or "ellipsis" in str(error):
        return unwritten()
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [frame.line for frame in frames if frame.filename == frames[0].filename]
    line = f"in the line: {own[-1]}" if own and own[-1] else ""
    if isinstance(error, FitError):
        return Mistake(f"Your function asks for a fit that cannot be made. {error}", line)
    if words := meaning(error):
        return Mistake(words, line)
    # With no translation, the error's own words are all that there is to search for.
    return Mistake(f"Your function raised {type(error).__name__}.", f"{error!s:.300}\n{line}")


def listed(answer: Any) -> Any:
    """A generator's entries, which it would give only once. Anything else stays as it is."""
    lazy = isinstance(answer, Iterator | ValuesView)
    return list(islice(answer, MAX_GENERATED)) if lazy else answer


def numbers(answer: Any) -> Floats:
    """An answer as finite floats: from lists, arrays, fractions, sympy, pandas or text."""
    values = floats(answer)
    if not np.isfinite(values).all():
        raise Mistake(
            "Your answer holds nan or inf. Look for a division by 0, "
            "or the root or logarithm of a negative number."
        )
    return values


def floats(answer: Any) -> Floats:
    try:
        entries = np.asarray(answer)
    except ValueError:  # the parts differ in shape, if only as a number and a 1 × 1 array do
        parts = [floats(part).squeeze() for part in answer]
        if len({part.shape for part in parts}) > 1:
            shapes = "; ".join(in_words(part.shape) for part in parts[:6])
            raise Mistake(f"The parts of your answer have different shapes: {shapes}.") from None
        return np.array(parts)
    if entries.dtype.kind in "biuf":
        return entries.astype(float)
    if any(is_blank(entry) for entry in entries.flat):
        raise unwritten()
    return np.array([number(entry) for entry in entries.flat]).reshape(entries.shape)


def is_blank(entry: Any) -> bool:
    return entry is ... or entry is None or (isinstance(entry, str) and entry.strip() == "...")


def number(entry: Any) -> float:
    try:
        value = from_text(entry) if isinstance(entry, str) else complex(entry)
    except ArithmeticError:
        return math.nan
    except (TypeError, ValueError):
        if str(entry) in ("True", "False"):  # sympy has its own, which are no numbers
            return float(bool(entry))
        raise Mistake(f"That should be real numbers. {instead(entry)}") from None
    if abs(value.imag) > 1e-12 * abs(value.real):
        raise Mistake("That should be real numbers. Is there a root of a negative number?")
    return value.real


def from_text(text: str) -> complex:
    """A number in quotes, such as "0.5", "1/2" or "True"."""
    text = text.strip().casefold().replace("−", "-")
    if text in TRUTH_VALUES:
        return TRUTH_VALUES[text]
    top, slash, bottom = text.partition("/")
    return float(top) / float(bottom) if slash else float(top)


def instead(entry: Any) -> str:
    """What the student gave in place of a number, and what to do about it."""
    if isinstance(entry, str):
        if entry.strip("-− ").replace(",", "", 1).isdecimal():
            return "Write a decimal point, not a comma, and no quotes: `1.5`."
        return "This is text. Write the numbers alone, or True or False, with no quotes."
    if isinstance(entry, Mapping):
        return "This is a dictionary. Give its values alone, in the order that is asked for."
    if isinstance(entry, Set):
        return "Curly brackets make a set, which has no order and no repeats. Use `[` and `]`."
    if symbols := getattr(entry, "free_symbols", None):
        names = ", ".join(sorted(map(str, symbols)))
        return f"This is still a formula in {names}. Put in the numbers, with `.subs`."
    if callable(entry):
        return "This is a function that has not been called. Add brackets, as in `x.mean()`."
    return f"This is a whole `{type(entry).__name__}`. Take from it the numbers that are asked for."


def fits(values: Floats, shape: Shape) -> bool:
    """A column or a row will do for a vector, and a 1 × 1 array for a number."""
    if values.ndim == len(shape):
        return values.shape == shape
    return values.squeeze().shape == tuple(size for size in shape if size != 1)


def require_shape(values: Floats, shape: Shape) -> Floats:
    if not fits(values, shape):
        raise Mistake(wrong_shape(values.shape, shape))
    return values.reshape(shape)


def wrong_shape(found: Shape, shape: Shape) -> str:
    said = f"Your answer has the wrong shape: it should be {in_words(shape)}, but is"
    said = f"{said} {in_words(found)}."
    if len(shape) == 2 and found == shape[::-1]:
        return f"{said} Rows and columns are swapped."
    if len(shape) == 1 and len(found) == 2 and shape[0] in found:
        return f"{said} Look for `*` in place of `@`, or a column added to a plain vector."
    if not shape and len(found) == 1:
        return f"{said} Is a last step missing, such as `.sum()`, `.mean()` or `.max()`?"
    if len(shape) == 2 and found == (math.prod(shape),):
        return f"{said} The entries are in one long list. A matrix is a list of its rows."
    return said


def in_words(shape: Shape) -> str:
    if len(shape) == 1:
        return f"a vector of length {shape[0]}"
    return f"a {' × '.join(map(str, shape))} array" if shape else "one number"


def remark_on_form(answer: Any, shape: Shape) -> str:
    """A warning for a right answer whose form would cause trouble in a later calculation."""
    if any(isinstance(entry, str) for entry in flattened(answer)):
        return "Leave out the quotes next time: Python cannot calculate with text."
    found = floats(answer).shape
    if found == shape or len(shape) > 1:
        return ""
    if not shape:
        return "Your number is inside an array or a list. `np.ravel(...)[0]` takes it out."
    return (
        f"You gave {in_words(found)}, which is the same vector. In numpy, prefer a plain vector, "
        "as `np.ravel` makes: a column minus a plain vector gives a whole matrix, with no warning."
    )


def flattened(answer: Any) -> list[Any]:
    """The entries of nested lists and tuples, as they were typed."""
    if isinstance(answer, list | tuple):
        return [entry for part in answer for entry in flattened(part)]
    return [answer]
