"""Copies of a student's function that can only calculate, and only with small values.

The search for a repair runs hundreds of edited copies that nobody has read. So a copy gets its own
copies of the notebook's arrays, reaches only the names listed here, and has each value measured
before it is used. This prevents accidents. It is no defence against code that means harm.
"""

import ast
import builtins
import copy
import inspect
import linecache
import math
import operator
from collections.abc import Callable
from functools import partial
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

Definition = ast.FunctionDef | ast.Lambda

MAX_INTEGER = 1000  # a larger one becomes a float, which is no size and cannot grow for ever
MAX_ENTRIES = 2500  # of one value. One operation on two such values gives 50 MB at most.
MAX_WORK = 200_000  # entries that one copy may use, over all the cases

LIBRARY = ("lessons_lib.fitting", "lessons_lib.maths")
BUILTIN_NAMES = """
    abs all any bool complex dict enumerate float int isinstance len list max min pow range
    reversed round set sorted sum tuple zip Exception ValueError ZeroDivisionError __import__
"""
ATTRIBUTE_NAMES = """
    T all allclose angle any append arange argmax argmin argsort array asarray astype average c_
    cholesky clip column_stack concatenate cond copy corrcoef cov cumprod cumsum delete det diag
    diagonal diff dot e eig eigh eigvals eigvalsh empty empty_like extend eye flatten flip fliplr
    float64 fsum full full_like hstack identity index inf inner insert inv isclose item linalg
    LinAlgError linspace lstsq matrix_rank max mean median min nan ndim newaxis norm ones ones_like
    outer pi pinv polyfit polyval prod ptp qr quantile r_ ravel real reshape round shape size solve
    sort squeeze stack std sum svd tau tolist trace transpose unique vander var vstack where zeros
    zeros_like acos asin atan atan2 dist pow
    a b absolute_error beta factors fitted leverage line matrix polynomial predict r_squared
    residual_sd residuals rmse rss seasonal std_errors
"""
BUILTINS = {name: getattr(builtins, name) for name in BUILTIN_NAMES.split()}
UFUNCS = {name for name, value in vars(np).items() if isinstance(value, np.ufunc)}
ATTRIBUTES = {*ATTRIBUTE_NAMES.split(), *UFUNCS}
MEASURED = (
    ast.BinOp,
    ast.Call,
    ast.Constant,
    ast.List,
    ast.ListComp,
    ast.Name,
    ast.Subscript,
    ast.Attribute,
    ast.Tuple,
)
ANYWHERE: dict[str, Any] = {"lineno": 1, "col_offset": 0}


class TrialCopies:
    """Makes the copies of one function. What a copy may not use has no value in it."""

    def __init__(self, function: FunctionType, source: Definition, *callers: Any) -> None:
        known = {**function.__globals__, **inspect.getclosurevars(function).nonlocals}
        names = {node.id for node in ast.walk(source) if isinstance(node, ast.Name)}
        used = {name: known[name] for name in names if name in known}
        self.tools = {name: value for name, value in used.items() if only_calculates(value)}
        self.data = {name: value for name, value in used.items() if is_small_data(value)}
        self.helpers = {
            name: (TrialCopies(value, helper, function, *callers), compiled(helper))
            for name, value in used.items()
            if name not in self.tools
            and (helper := source_of(value))
            and value not in (function, *callers)
            and is_allowed(helper)
        }

    def of(self, definition: Definition) -> Any:
        return self.define(compiled(definition), Limits())

    def define(self, code: CodeType, limits: "Limits") -> Any:
        namespace = {
            "__builtins__": {**BUILTINS, "print": lambda *_, **__: None},
            **self.tools,
            **copy.deepcopy(self.data),
            **{name: copies.define(own, limits) for name, (copies, own) in self.helpers.items()},
            **{"_np": np, "_limited": limits.apply, "_index": operator.index},
        }
        exec(code, namespace)
        return namespace["_copy"]


class Limits:
    """Every value in a copy passes through `apply`, which also ends every long loop."""

    def __init__(self) -> None:
        self.work = 0

    def apply(self, value: Any) -> Any:
        self.work += size_of(value) + 1
        if self.work > MAX_WORK:
            raise TimeoutError
        if isinstance(value, int | np.integer):
            return float(value) if abs(int(value)) > MAX_INTEGER else value
        if isinstance(value, np.ndarray) and value.dtype.kind in "iu":
            return value.astype(float) if (abs(value) > MAX_INTEGER).any() else value
        if callable(value) and value in (np.arange, np.empty, np.full, np.ones, np.zeros):
            return partial(small_array, value)
        return value


def size_of(value: Any) -> int:
    """The number of entries, or a MemoryError if they are too many."""
    size = 1
    if isinstance(value, np.ndarray):
        size = value.size if value.ndim <= 2 and value.dtype.kind != "O" else MAX_ENTRIES + 1
    elif isinstance(value, list | tuple):
        for entry in value:
            if (size := size + size_of(entry)) > MAX_ENTRIES:
                break
    elif isinstance(value, str):
        size = len(value)
    if size > MAX_ENTRIES:
        raise MemoryError
    return size


def small_array(make: Callable[..., Any], *sizes: Any, dtype: Any = None) -> Any:
    """These functions can make a huge array from small numbers, so they are measured first."""
    if make is np.arange:
        steps = slice(*sizes)
        size = (steps.stop - (steps.start or 0)) / (steps.step or 1)
    else:
        size = np.prod(sizes[0], dtype=float)
    if size > MAX_ENTRIES:
        raise MemoryError
    return make(*sizes, dtype=dtype)


def is_small_data(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return len(value) <= MAX_ENTRIES and all(isinstance(v, int | float) for v in value)
    return isinstance(value, int | float | np.number) or (
        type(value) is np.ndarray and value.size <= MAX_ENTRIES and value.dtype.kind != "O"
    )


def only_calculates(value: Any) -> bool:
    if isinstance(value, ModuleType):
        return value in (np, np.linalg, math) or value.__name__.startswith(LIBRARY)
    if isinstance(value, FunctionType) and str(value.__module__).startswith(LIBRARY):
        return True
    name = getattr(value, "__name__", None) if callable(value) else None
    return name in ATTRIBUTES and any(value is vars(m).get(name) for m in (np, np.linalg, math))


def is_allowed(definition: Definition) -> bool:
    """Whether it imports nothing, and only reads attributes that calculate."""
    nodes = list(ast.walk(definition))
    indexed = [node.value for node in nodes if isinstance(node, ast.Subscript)]
    for node in nodes:
        match node:
            case ast.Import() | ast.ImportFrom() | ast.Name("__import__"):
                return False
            case ast.Attribute(_, name, use) if name not in ATTRIBUTES or type(use) is not ast.Load:
                return False
            case ast.Attribute() if is_indexer(node) and node not in indexed:
                return False
    return True


def is_indexer(node: ast.AST) -> bool:
    """These accept every index, so `np.sum(np.c_)` never ends. They may only stand before a `[`."""
    return isinstance(node, ast.Attribute) and node.attr in ("c_", "r_")


def compiled(definition: Definition) -> CodeType:
    """Code that gives the function, with its limits, the name `_copy`."""
    function: Any = limited(definition)
    body: list[ast.stmt] = []
    if isinstance(definition, ast.FunctionDef):
        body.append(function)
        function = ast.Name(definition.name, ast.Load(), **ANYWHERE)
    body.append(ast.Assign([ast.Name("_copy", ast.Store(), **ANYWHERE)], function, **ANYWHERE))
    return compile(ast.Module(body, []), "<edited>", "exec")


def limited(node: Any) -> Any:
    """A copy of a syntax tree, with `_limited(...)` round each value."""
    if isinstance(node, list):
        return [limited(child) for child in node]
    if not getattr(node, "_fields", None):
        return node
    new = type(node)(**vars(node))
    for field in node._fields:
        setattr(new, field, limited(getattr(node, field, None)))
    match node:
        case ast.AugAssign(target):  # `n **= n` reads n with no expression to measure
            read = limited(ast.parse(ast.unparse(target), mode="eval").body)
            store = ast.Assign([new.target], read, **ANYWHERE)
            return ast.If(ast.Constant(True, **ANYWHERE), [store, new], [], **ANYWHERE)
        case ast.Slice():  # np.r_[0:1:1e-9] is a range
            ends = (end and passed_to("_index", end) for end in (new.lower, new.upper, new.step))
            return ast.Slice(*ends, **ANYWHERE)
    is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    is_value = isinstance(node, MEASURED)
    return passed_to("_limited", new) if is_value and is_read else new


def passed_to(name: str, value: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load(), **ANYWHERE), [value], [], **ANYWHERE)


def source_of(function: Any) -> Definition | None:
    """The function's syntax tree, where Python has kept the text of its cell or file."""
    if not isinstance(function, FunctionType):
        return None
    code = function.__code__
    try:
        tree = ast.parse("".join(linecache.getlines(code.co_filename)))
    except SyntaxError:
        return None
    definitions = (node for node in ast.walk(tree) if isinstance(node, Definition))
    found = [node for node in definitions if node.lineno == code.co_firstlineno]
    return found[0] if found and getattr(found[0], "name", "<lambda>") == code.co_name else None
