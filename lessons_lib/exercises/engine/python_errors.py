"""What Python's and numpy's errors mean, in words for a beginner."""

import re
import traceback
from itertools import product

NO_COLUMNS = "Use `np.column_stack([first, second])` to set vectors side by side as columns."

# A pattern in "ErrorName: its text", and its meaning, in which \1 is the pattern's first group.
# The first pattern that is found decides.
MEANINGS = {
    r"bitwise_xor|for \^": "In Python a power is written `x**2`, not `x^2`.",
    "truth value of": (
        "`if`, `and`, `or`, `not`, `max` and `min` need one True or False, and here they got a "
        "whole array. Use `np.where(test, this, that)` or `np.maximum`, or `&`, `|` and `~` with "
        "brackets round each test."
    ),
    "arrays can be converted to Python scalars": (
        "A function for one number, such as `math.cos` or `float`, got a whole array. "
        "Use numpy's own, such as `np.cos`."
    ),
    "concatenation axis|must have (the )?same (number of dimensions|shape)": (
        "The columns that you stack have different lengths or shapes. A column of ones is "
        f"`np.ones(len(x))`, not the number 1. {NO_COLUMNS}"
    ),
    "inhomogeneous shape|array element with a sequence": (
        "An array needs one number in each place, and rows of equal length. Here a whole vector "
        f"stands beside a single number, or in the place of one. {NO_COLUMNS}"
    ),
    "must be square|expected square matrix|NonSquareMatrix": (
        "Only a square matrix has an inverse, a determinant or eigenvalues, and `solve` needs one "
        "too. This matrix is not square. A design matrix X is usually not square, but XᵀX is."
    ),
    "Array must be at least two-dimensional": (
        "`inv`, `solve` and `det` need a matrix, and here they got a vector or a number. "
        "In `solve(A, b)` the matrix comes first."
    ),
    "Singular matrix": (
        "This matrix has no inverse, because its columns are linearly dependent. "
        "Check the order of its factors: XᵀX and XXᵀ are different matrices."
    ),
    r"solve1?: .*size (\d+) is different from (\d+)": (
        r"In `solve(A, b)`, b needs one entry for each row of A. Here b has \1, and A has \2 rows."
    ),
    r"matmul: .*size (\d+) is different from (\d+)|not aligned": (
        "The sizes in a matrix product do not match. In `A @ B`, A needs as many columns as B has "
        "rows. Is a transpose missing, or are the factors in the wrong order?"
    ),
    "matmul: .*not have enough dimensions|for @: '(int|float|numpy)": (
        "`@` multiplies vectors and matrices. To multiply by a single number, use `*`."
    ),
    r"broadcast together with shapes (\(\d+,\)) (\(\d+,\))": (
        r"Two vectors of different lengths, with shapes \1 and \2, cannot be combined entry by "
        "entry. Does each come from the right input?"
    ),
    r"broadcast together with shapes (\S+) (\S+)": (
        r"Arrays of shapes \1 and \2 cannot be combined entry by entry, as `*`, `/`, `+` and `-` "
        "do. A matrix product is written with `@`, and there is no division by a matrix."
    ),
    "could not broadcast|non-broadcastable": (
        "The values do not fit the place where you store them: the two shapes differ."
    ),
    "cannot reshape": "`reshape` cannot change the number of entries. Is a size fixed in it?",
    "multiply sequence|concatenate (list|tuple)|operand.*'(list|tuple|range)'": (
        "A list is not a vector: Python cannot calculate with it. Put it in `np.array(...)` first."
    ),
    "operand.*'(builtin_function_or_method|method|function)'": (
        "A function is used as if it were a number. Call it, with brackets: `x.mean()`."
    ),
    "NoneType": (
        "Something here has no value. Does a function end with `print` where it needs `return`?"
    ),
    "object is not callable": (
        "Brackets after a value try to call it as a function. Write a product with `*`, as in "
        "`2 * (x + 1)`, and pick an entry with square brackets, as in `x[0]`."
    ),
    "'(builtin_function_or_method|method|function|.*ufunc|.*Dispatcher)' object is not subscr": (
        "A function is called with round brackets, as in `np.array([1, 2])`."
    ),
    "not subscriptable|scalar variable|object is not iterable|has no len|unsized object": (
        "A single number is used as if it were a vector with entries."
    ),
    "too many indices|AxisError|tuple index out of range": (
        "A plain vector has one index, as in `x[0]`. Here it is used as if it were a matrix."
    ),
    "out of bounds|index out of range": (
        "An index is past the end. Python counts from 0, so the last of n entries is `x[n - 1]`."
    ),
    "values to unpack": (
        "The names on the left of `=` are not as many as the values on the right. "
        "Does your function assume a fixed size?"
    ),
    "interpreted as an integer|only integer|indices must be|must be of integer": (
        "A size or an index must be a whole number, such as `len(x)`."
    ),
    "Cannot interpret .* as a data type|Field elements must be": (
        "One more pair of brackets is needed, as in `np.ones((n, 2))` or `np.array([a, b])`."
    ),
    r"(\w+stack)\(\) takes 1 positional": (
        r"`np.\1` takes one list of arrays: `np.\1([first, second])`."
    ),
    r"<lambda>\(\) (takes|missing)": "Your function takes the wrong number of inputs.",
    r"(\w+)\(\) (takes|missing) .*argument": (
        r"`\1` is called with the wrong number of inputs. "
        "If it is your own function, keep its `def` line as the exercise gave it."
    ),
    "name 'np' is not defined": "numpy is not loaded. Run `import numpy as np` first.",
    r"name '(a?(sin|cos|tan|exp|log|log10|sqrt|pi|mean))' is not defined": (
        r"Python does not know `\1` by itself. Write `np.\1`."
    ),
    r"name '(\w+)' is not defined|local variable '(\w+)'": (
        r"The name `\1\2` has no value here. Check its spelling and its capitals, "
        "and that the line or cell that defines it has run."
    ),
    "module 'numpy' has no attribute '(inv|solve|det|norm|qr|eig|eigvals|eigvalsh|lstsq)'": (
        r"That function is called `np.linalg.\1`."
    ),
    r"'(list|tuple)' object has no attribute '(\w+)'": (
        r"A \1 has no `.\2`. Put it in `np.array(...)` first."
    ),
    r"has no attribute '(\w+)'": r"There is no `.\1` here. Check its spelling and its capitals.",
    "Cannot cast ufunc": (
        "An array of whole numbers cannot hold fractions. Make it with `dtype=float`."
    ),
    "negative integer powers": "For a negative power, write the base as a decimal: `2.0**-1`.",
    "ufunc '(invert|bitwise_and|bitwise_or)'|for [&|]:": (
        "`&`, `|` and `~` combine True and False. Put brackets round each test: "
        "`(x > 0) & (y > 0)`."
    ),
    "boolean (negative|subtract)": "To turn True into False and False into True, use `~`.",
    "ZeroDivisionError": "Your function divides by 0.",
    "math domain error|expected a (positive|nonnegative) input": (
        "Your function takes the root or the logarithm of a number that is not positive."
    ),
    "RecursionError": "Your function calls itself without end.",
}


def meaning(error: BaseException) -> str | None:
    """What went wrong, if it is an error that beginners often meet."""
    if isinstance(error, NameError) and (words := missing_product(error)):
        return words
    text = f"{type(error).__name__}: {error!s:.500}"
    for pattern, words in MEANINGS.items():
        if found := re.search(pattern, text):
            return found.expand(words)
    return None


def missing_product(error: NameError) -> str | None:
    """An unknown name that is two known ones side by side, as a product is on paper."""
    for frame, _ in list(traceback.walk_tb(error.__traceback__))[-1:]:
        for one, other in product(frame.f_locals, repeat=2):
            if one + other == error.name:
                return (
                    f"Python reads `{error.name}` as one name. Write the product as "
                    f"`{one} * {other}`, or with `@` if it is a matrix product."
                )
    return None
