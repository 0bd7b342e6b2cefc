"""Name the mistake in a function by finding the one small edit that would make it right.

Each edit is made to a copy, and is reported only if that copy passes every test. The student's
own function is never changed, and never passes because of an edit.
"""

import ast
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, product
from operator import setitem
from typing import Any

from lessons_lib.exercises.engine import edits
from lessons_lib.exercises.engine.trial_copies import (
    Definition,
    TrialCopies,
    is_allowed,
    is_indexer,
    source_of,
)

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


def one_edit(function: Any, is_right: Callable[[Any], bool], reveal: bool) -> str:
    """The mistake, if one edit repairs it. Without `reveal`, only slips of notation are named."""
    definition = source_of(function)
    if definition is None or not is_allowed(definition):
        return ""
    loops = (node for node in ast.walk(definition) if isinstance(node, ast.For))
    if any(always_returns(loop.body) for loop in loops):
        return "`return` is inside the loop, so the loop stops in its first round."
    copies = TrialCopies(function, definition)
    deadline = time.process_time() + SECONDS
    with warnings.catch_warnings(action="ignore"):
        for message in chain(edited_loops(definition), edited_formulas(definition, reveal)):
            if time.process_time() > deadline:
                break
            # An edit need not even be valid Python.
            with suppress(Exception):
                if is_right(copies.of(definition)):
                    return message
    return ""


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
        rules += [edits.diagonals, edits.confusions, edits.extra_steps]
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
