"""Small edits to a formula, each with the mistake that it would undo."""

import ast
import re
from collections.abc import Iterator
from itertools import combinations, product

# Code to put in an expression's place, in which `_np` is numpy, and the mistake.
Edits = Iterator[tuple[str, str]]

SYMBOLS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.MatMult: "@", ast.Pow: "**"}
CONFUSED_NAMES = [
    *[("sum", "mean"), ("sin", "cos"), ("min", "max"), ("argmin", "argmax"), ("any", "all")],
    *[("log", "log10"), ("var", "std"), ("ones", "zeros"), ("ones_like", "zeros_like")],
    *[("minimum", "maximum"), ("dot", "outer"), ("mean", "median"), ("a", "b")],
    *[("hstack", "column_stack"), ("vstack", "column_stack"), ("concatenate", "column_stack")],
]
# What may be missing round an expression, which stands at {}.
MISSING_STEPS = {
    "_np.sum({})": "A sum is missing: add up the entries of `{}` with `.sum()`.",
    "_np.mean({})": "A mean is missing: `{}` is still a whole array.",
    "_np.max({})": "`{}` is a whole array, and only its largest entry is needed.",
    "_np.min({})": "`{}` is a whole array, and only its smallest entry is needed.",
    "_np.all({})": "`{}` holds several tests. Ask whether all of them hold, with `all`.",
    "_np.ravel({})": "`{}` is a column. With a plain vector it makes a matrix: use `np.ravel`.",
    "({}).T": "A transpose is missing: look at `{}`.",
    "abs({})": "An absolute value is missing: `{}` can be negative.",
    "({}) ** 2": "A square is missing: look at `{}`.",
    "_np.sqrt({})": "A square root is missing: look at `{}`.",
    "_np.linalg.inv({})": "An inverse is missing: look at `{}`.",
    "_np.diag({})": "Only the diagonal of `{}` is needed. Take it with `np.diag`.",
    "({0}) - _np.mean({0})": "The mean has not been subtracted from `{}`.",
    "-({})": "A sign is wrong: look at `{}`.",
    "2 * ({})": "A factor 2 is missing: look at `{}`.",
    "_np.logical_not({})": "The test `{}` is the wrong way round. `~` reverses an array of tests.",
    "({}) + 1": "`{}` is 1 too small.",
    "({}) - 1": "`{}` is 1 too large.",
    "({})[0]": "`{}` gives several things, and only the first is needed. Add `[0]`.",
}
# The same, where what is missing holds one of the function's inputs.
MISSING_INPUTS = {
    "({code}) / len({name})": "`{code}` has not been divided by the number of points.",
    "({code}) * len({name})": "`{code}` lacks a factor n. Is it a mean, where a sum belongs?",
    "{name}.T @ ({code})": "The factor `{name}.T` is missing in front of `{code}`.",
    "{name} @ ({code})": "The factor `{name}` is missing in front of `{code}`.",
    "({code}) * {name}": "`{code}` lacks the factor `{name}`.",
    "({code}) / {name}": "`{code}` has not been divided by `{name}`.",
    "({code}) + {name}": "The term `{name}` is missing after `{code}`.",
    "({code}) - {name}": "`{name}` has not been subtracted from `{code}`.",
}


def notation(node: ast.expr) -> Edits:
    """Right on paper, but not what Python reads."""
    here = f"Look at `{ast.unparse(node)}`."
    match node:
        case ast.BinOp(left, ast.Mult(), right):
            message = "`*` multiplies entry by entry. A matrix product or a dot product is `@`."
            yield joined(left, "@", right), f"{message} {here}"
            if ast.unparse(right) in ("2", "3"):
                yield joined(left, "**", right), f"A power is written `**`, not `*`. {here}"
        case ast.BinOp(left, ast.MatMult(), right):
            yield joined(left, "*", right), f"This product is entry by entry: use `*`. {here}"
        case ast.BinOp(left, ast.FloorDiv(), right):
            yield joined(left, "/", right), f"`//` rounds down. Divide with `/`. {here}"
        case ast.BinOp(matrix, ast.Pow(), ast.UnaryOp()) | ast.BinOp(
            ast.Constant(1), ast.Div(), matrix
        ):
            message = "This inverts each entry. The inverse of a matrix is `np.linalg.inv`."
            yield f"_np.linalg.inv({ast.unparse(matrix)})", f"{message} {here}"
        case ast.Call(maker, [_, _, *_] as entries, []):
            code = f"{ast.unparse(maker)}([{', '.join(map(ast.unparse, entries))}])"
            yield code, f"`{ast.unparse(maker)}` takes one list: put `[` and `]` round its entries."
        case ast.Attribute():
            yield f"{ast.unparse(node)}()", f"A function is not called: add `()`. {here}"


def brackets(node: ast.expr) -> Edits:
    if not isinstance(node, ast.BinOp) or not (outer := SYMBOLS.get(type(node.op))):
        return
    message = (
        f"Python groups `{ast.unparse(node)}` in another way than you mean. Check the brackets."
    )
    left, right = node.left, node.right
    if isinstance(left, ast.BinOp) and (inner := SYMBOLS.get(type(left.op))):
        if inner == "-" and outer in "+-":  # a − b + c may as well be a wrong sign
            message = f"A sign is wrong in `{ast.unparse(node)}`, or brackets are missing."
        yield f"({ast.unparse(left.left)}) {inner} ({joined(left.right, outer, right)})", message
    if isinstance(right, ast.BinOp) and (inner := SYMBOLS.get(type(right.op))):
        yield f"({joined(left, outer, right.left)}) {inner} ({ast.unparse(right.right)})", message


def squares(node: ast.expr) -> Edits:
    """The square of a sum for a sum of squares, and the reverse."""
    match node:
        case ast.BinOp(ast.Call(total, [terms], []), ast.Pow(), power):
            code = f"{ast.unparse(total)}({joined(terms, '**', power)})"
        case ast.BinOp(ast.Call(ast.Attribute(terms, method), [], []), ast.Pow(), power):
            code = f"({joined(terms, '**', power)}).{method}()"
        case ast.Call(total, [ast.BinOp(terms, ast.Pow(), power)], []):
            code = joined(ast.Call(total, [terms], []), "**", power)
        case ast.Call(ast.Attribute(ast.BinOp(terms, ast.Pow(), power), method), [], []):
            code = f"({ast.unparse(terms)}).{method}() ** ({ast.unparse(power)})"
        case _:
            return
    where = "inside" if isinstance(node, ast.BinOp) else "outside"
    yield code, f"In `{ast.unparse(node)}`, the power belongs {where} the brackets."


def counting(node: ast.expr) -> Edits:
    if not isinstance(node, ast.Call) or not ast.unparse(node.func).endswith("range"):
        return
    message = (
        f"`{ast.unparse(node)}` starts or stops one place off. "
        "Python counts from 0, and `range(n)` stops at n − 1."
    )
    ends = [ast.unparse(end) for end in node.args]
    for index, change in product(range(len(ends)), ("+ 1", "- 1")):
        moved = [f"({end}) {change}" if i == index else end for i, end in enumerate(ends)]
        yield f"{ast.unparse(node.func)}({', '.join(moved)})", message


def indices(node: ast.expr) -> Edits:
    match node:
        case ast.Subscript(entries, ast.Constant(int()) | ast.UnaryOp()):
            message = "takes the wrong entry. The first is `[0]`, and the last is `[-1]`."
            for index in (0, 1, -1):
                yield f"({ast.unparse(entries)})[{index}]", f"`{ast.unparse(node)}` {message}"


def operators(node: ast.expr) -> Edits:
    here = f"`{ast.unparse(node)}`"
    match node:
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
            other = "-" if isinstance(sign, ast.Add) else "+"
            yield joined(left, other, right), f"A sign is wrong in {here}."
            yield joined(right, "-", left), f"The subtraction {here} is the wrong way round."
            if ast.unparse(right) != "1":
                yield joined(left, "*", right), f"In {here} the two should be multiplied."
        case ast.BinOp(left, ast.Mult(), right):
            yield joined(left, "/", right), f"In {here} you multiply, where you should divide."
        case ast.BinOp(left, ast.Div(), right):
            yield joined(left, "*", right), f"In {here} you divide, where you should multiply."
            yield joined(right, "/", left), f"The fraction {here} is upside down."
        case ast.BinOp(left, ast.MatMult(), right):
            yield (
                f"({ast.unparse(left)}).T @ ({ast.unparse(right)})",
                f"A transpose is missing in {here}.",
            )
            yield joined(right, "@", left), f"The factors of {here} are in the wrong order."
        case ast.BinOp(left, ast.BitAnd() | ast.BitOr() as logic, right):
            other = "|" if isinstance(logic, ast.BitAnd) else "&"
            yield joined(left, other, right), f"`&` means both, and `|` either. Look at {here}."
        case ast.Compare(left, [_], [right]):
            for other in ("<", "<=", ">", ">=", "==", "!="):
                yield joined(left, other, right), f"The comparison in {here} is not the right one."


def diagonals(node: ast.expr) -> Edits:
    code = ast.unparse(node)
    for name in dict.fromkeys(re.findall(r"@ (\w+) @", code)):
        message = f"`{name}` is a vector. Between two `@` it must be the matrix `np.diag({name})`."
        yield code.replace(f"@ {name} @", f"@ _np.diag({name}) @"), message


def confusions(node: ast.expr) -> Edits:
    """One function in place of a similar one."""
    if isinstance(node, ast.Call):
        unclosed = ast.unparse(node).removesuffix(")") + (", " if node.args else "")
        message = "`np.cov` divides by n − 1, but `np.var` and `np.std` by n. Use one divisor."
        if ast.unparse(node.func).endswith(("cov", "var", "std")):
            yield from ((f"{unclosed}ddof={lost})", message) for lost in (0, 1))
        return
    if isinstance(node, ast.Attribute):
        name, owner = node.attr, f"({ast.unparse(node.value)})."
    elif isinstance(node, ast.Name):
        name, owner = node.id, "" if node.id in ("any", "all") else "_np."
    else:
        return
    for pair in CONFUSED_NAMES:
        if name in pair:
            other = pair[1 - pair.index(name)]
            yield owner + other, f"You use `{name}` where `{other}` belongs."


def other_names(node: ast.expr, names: list[str], inputs: list[str]) -> Edits:
    code = ast.unparse(node)
    if isinstance(node, ast.Name):
        for name in names:
            yield name, f"In one place you use `{code}` where `{name}` belongs."
    elif isinstance(node, ast.Constant):
        for name in inputs:
            for other in (name, f"len({name})"):
                yield other, f"You use the fixed number {code} where `{other}` belongs."
    elif isinstance(node, ast.BinOp | ast.Call):
        words = re.split(r"(\w+)", code)
        for one, other in combinations([name for name in names if name in words], 2):
            swapped = "".join({one: other, other: one}.get(word, word) for word in words)
            yield swapped, f"In `{code}`, `{one}` and `{other}` have changed places."


def extra_steps(node: ast.expr) -> Edits:
    code = ast.unparse(node)
    match node:
        case ast.BinOp(base, ast.Pow()):
            yield ast.unparse(base), f"In `{code}`, the last power does not belong."
        case ast.BinOp(left, _, right):
            for kept, extra in ((left, right), (right, left)):
                yield ast.unparse(kept), f"In `{code}`, `{ast.unparse(extra)}` does not belong."
        case ast.Attribute(matrix, "T"):
            yield ast.unparse(matrix), f"`{code}` should not be transposed."
        case ast.Call(outer, [inside, *_]) | ast.Call(ast.Attribute(inside) as outer, []):
            name = ast.unparse(outer).rpartition(".")[2]
            yield ast.unparse(inside), f"In `{code}`, `{name}` does not belong."


def missing_steps(node: ast.expr) -> Edits:
    code = ast.unparse(node)
    for step, message in MISSING_STEPS.items():
        if isinstance(node, ast.Constant) and "**" in step:  # 2 for 4 is no missing square
            continue
        yield step.format(code), message.format(code)


def missing_inputs(node: ast.expr, inputs: list[str]) -> Edits:
    for (step, message), name in product(MISSING_INPUTS.items(), inputs):
        filled = {"code": ast.unparse(node), "name": name}
        yield step.format_map(filled), message.format_map(filled)


def joined(left: ast.expr, symbol: str, right: ast.expr) -> str:
    return f"({ast.unparse(left)}) {symbol} ({ast.unparse(right)})"
