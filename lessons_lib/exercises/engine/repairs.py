"""Name the mistake in a function by finding the one small edit that would make it right.

Each edit is made to a copy, and is reported only if that copy passes every test. The student's
own function is never changed, and never passes because of an edit.
"""

import ast
import inspect
import io
import linecache
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from functools import partial
from itertools import chain, count, product
from operator import setitem
from types import FrameType, FunctionType
from typing import Any

import numpy as np

from lessons_lib.exercises.engine import edits

Definition = ast.FunctionDef | ast.Lambda

FORMULAS = (
    ast.BinOp,
    ast.UnaryOp,
    ast.Call,
    ast.Compare,
    ast.ListComp,
    ast.Subscript,
    ast.Attribute,
    ast.Name,
    ast.Constant,
)
MODULES = ("np", "np.linalg", "math")

SECONDS = 2  # after which a slow function gets the ordinary message
MAX_LINES = 200_000  # that one edited copy may run, over all the cases
# An edited copy runs hundreds of times, so it may only calculate: no plots, files or endless loops.
CALCULATING = ("numpy", "math", "lessons_lib.fitting", "lessons_lib.maths")
UNSAFE_BUILTINS = {"open", "input", "exec", "eval", "display", "breakpoint", "exit", "quit"}
UNSAFE_SYNTAX = (ast.While, ast.Global, ast.Nonlocal, ast.Import, ast.ImportFrom)
# These accept every index, so `np.sum(np.c_)` never ends. They may only stand before a `[`.
INDEXERS = ("c_", "r_", "s_", "index_exp", "mgrid", "ogrid")


def one_edit(function: Any, is_right: Callable[[Any], bool], reveal: bool) -> str:
    """The mistake, if one edit repairs it. Without `reveal`, only slips of notation are named."""
    definition = source_of(function)
    if definition is None or not only_calculates(function):
        return ""
    loops = (node for node in ast.walk(definition) if isinstance(node, ast.For))
    if any(always_returns(loop.body) for loop in loops):
        return "`return` is inside the loop, so the loop stops in its first round."
    namespace = {**function.__globals__, **inspect.getclosurevars(function).nonlocals, "_np": np}
    deadline = time.process_time() + SECONDS
    with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        for message in chain(edited_loops(definition), edited_formulas(definition, reveal)):
            if time.process_time() > deadline:
                break
            # An edit need not even be valid Python.
            with suppress(Exception), line_limit(namespace.get("__name__")):
                if is_right(compiled(definition, namespace)):
                    return message
    return ""


@contextmanager
def line_limit(module: str | None) -> Iterator[None]:
    """Stop the student's code after MAX_LINES, because an edit can make a loop very long."""
    lines = count()

    def watch(frame: FrameType, event: str, argument: Any) -> Any:
        if frame.f_globals.get("__name__") != module:
            return None
        if next(lines) > MAX_LINES:
            raise TimeoutError
        return watch

    earlier = sys.gettrace()
    sys.settrace(watch)
    try:
        yield
    finally:
        sys.settrace(earlier)


def always_returns(block: list[ast.stmt]) -> bool:
    match block:
        case [*_, ast.If(_, then, otherwise)]:
            return always_returns(then) and always_returns(otherwise)
        case [*_, ast.Return()]:
            return True
    return False


def edited_loops(definition: Definition) -> Iterator[str]:
    """Make each edit in turn, in place, and undo it when the next is asked for."""
    statements = definition.body if isinstance(definition, ast.FunctionDef) else []
    for loop in [statement for statement in statements if isinstance(statement, ast.For)]:
        for index, line in enumerate(loop.body):
            if isinstance(line, ast.Assign) and isinstance(line.targets[0], ast.Name):
                name = line.targets[0].id
                adding = ast.AugAssign(line.targets[0], ast.Add(), line.value)
                loop.body[index] = ast.copy_location(adding, line)
                message = f"The loop replaces `{name}` each time. To add to it, use `+=`."
                yield message
                statements.insert(0, ast.parse(f"{name} = 0").body[0])
                yield f"{message} Start with `{name} = 0` before the loop."
                del statements[0]
                loop.body[index] = line


def edited_formulas(definition: Definition, reveal: bool) -> Iterator[str]:
    """The same for the formulas, with the likeliest mistakes first."""
    inputs = [argument.arg for argument in definition.args.args]
    named = (node for node in ast.walk(definition) if isinstance(node, ast.Name))
    names = list(dict.fromkeys(inputs + [n.id for n in named if isinstance(n.ctx, ast.Store)]))
    rules: list[Callable[[ast.expr], edits.Edits]] = [edits.notation, edits.brackets]
    if reveal:
        rules += [edits.squares, edits.counting, edits.indices, edits.operators]
        rules += [edits.confusions, edits.extra_steps]
        rules += [partial(edits.other_names, names=names, inputs=inputs), edits.missing_steps]
        rules += [partial(edits.missing_inputs, inputs=inputs)]
    for rule, (node, put) in product(rules, expressions(definition)):
        for code, message in rule(node):
            try:
                put(ast.parse(code, mode="eval").body)
            except SyntaxError:
                continue
            yield message
            put(node)


def expressions(parent: ast.AST) -> Iterator[tuple[ast.expr, Callable[[ast.expr], None]]]:
    """Each formula and each part of one, innermost first, with a way to replace it."""
    for field, value in ast.iter_fields(parent):
        for index, child in enumerate(value if isinstance(value, list) else [value]):
            if not isinstance(child, ast.AST) or isinstance(child, ast.JoinedStr | ast.arguments):
                continue
            if is_indexer(child):
                continue
            yield from expressions(child)
            is_assigned = isinstance(getattr(child, "ctx", None), ast.Store)
            if not isinstance(child, FORMULAS) or is_assigned or ast.unparse(child) in MODULES:
                continue
            if isinstance(value, list):
                yield child, partial(setitem, value, index)
            else:
                yield child, partial(setattr, parent, field)


def is_indexer(node: ast.AST) -> bool:
    return isinstance(node, ast.Attribute) and node.attr in INDEXERS


def compiled(definition: Definition, namespace: dict[str, Any]) -> Any:
    if isinstance(definition, ast.Lambda):
        return eval(compile(ast.Expression(definition), "<edited>", "eval"), namespace)
    exec(compile(ast.Module([definition], []), "<edited>", "exec"), namespace)
    return namespace[definition.name]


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


def only_calculates(function: FunctionType, callers: tuple[Any, ...] = ()) -> bool:
    definition = source_of(function)
    if definition is None or function in callers:
        return False
    nodes = list(ast.walk(definition))
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    if names & UNSAFE_BUILTINS or any(isinstance(node, UNSAFE_SYNTAX) for node in nodes):
        return False
    known = {**function.__globals__, **inspect.getclosurevars(function).nonlocals}
    outside = [known[name] for name in names - set(function.__code__.co_varnames) if name in known]
    indexed = [node.value for node in nodes if isinstance(node, ast.Subscript)]
    if any(is_indexer(node) and node not in indexed for node in nodes) or any(
        value is getattr(np, name) for value, name in product(outside, INDEXERS)
    ):
        return False
    return all(
        isinstance(value, int | float | np.ndarray | np.ufunc)
        or getattr(inspect.getmodule(value), "__name__", "").startswith(CALCULATING)
        or (isinstance(value, FunctionType) and only_calculates(value, (*callers, function)))
        for value in outside
    )
