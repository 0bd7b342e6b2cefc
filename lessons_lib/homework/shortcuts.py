"""Tell whether an answer was taken from a ready-made fitter, by following it through the code.

Only what flows into the answer counts, so comparing one's own result with `fit` is harmless.
"""

import ast
from collections import ChainMap
from collections.abc import Iterable
from contextlib import suppress

LIBRARIES = {"lessons_lib", "sklearn", "statsmodels"}
HARMLESS = {"datasets", "homework", "read_table"}
FITTERS = {
    *("fit", "fit_l1", "polyfit", "lstsq", "pinv", "linregress", "linear_regression"),
    *("curve_fit", "least_squares", "leastsq", "lsq_linear", "minimize", "minimize_scalar"),
}
DISGUISES = {"eval", "getattr", "import_module", "__import__"}  # these hide what is called

# For each name: the tool that its value came from, the function that it is, or None.
Scope = ChainMap[str, str | ast.FunctionDef | None]


def shortcut(names: Iterable[str], cells: Iterable[str]) -> str | None:
    """The ready-made tool behind any of these names once the cells have run, if there is one."""
    tracer, scope = Tracer(), Scope()
    for cell in cells:
        tracer.read(cell, scope)
    with suppress(RecursionError):
        return tracer.origin(ast.Tuple([ast.Name(name, ast.Load()) for name in names]), scope)
    return None


class Tracer:
    def __init__(self) -> None:
        self.results: dict[ast.FunctionDef, str | None] = {}

    def read(self, cell: str, scope: Scope) -> None:
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            for statement in ast.parse(cell).body:
                self.follow(statement, scope)
                self.results.clear()  # the next statement may redefine what a function calls

    def follow(self, node: ast.AST, scope: Scope) -> None:
        """Record where the names that a statement sets get their values."""
        match node:
            case ast.Import(aliases) | ast.ImportFrom(_, aliases):
                for alias in aliases:
                    path = f"{getattr(node, 'module', '')}.{alias.name}".lstrip(".")
                    scope[alias.asname or alias.name.partition(".")[0]] = imported(path)
            case ast.FunctionDef(name):
                scope[name] = node
            case ast.Return(ast.expr() as value):
                scope["return"] = scope.get("return") or self.origin(value, scope)
            case ast.Assign(targets, value):
                for target in targets:
                    self.assign(target, value, scope)
            case ast.AnnAssign(target, _, ast.expr() as value) | ast.NamedExpr(target, value):
                self.assign(target, value, scope)
            case ast.AugAssign(target, _, value):
                self.assign(target, ast.BinOp(target, ast.Add(), value), scope)
            case ast.Call(ast.Attribute(target, "append" | "extend"), [value]):
                self.assign(target, ast.BinOp(target, ast.Add(), value), scope)
            case ast.Call(
                ast.Attribute(_, "run_cell_magic" | "run_line_magic"), [*_, ast.Constant(str(code))]
            ):
                self.read(code, scope)  # as under %%time
            case _:
                if isinstance(node, ast.For):
                    self.assign(node.target, node.iter, scope)
                for child in ast.iter_child_nodes(node):
                    self.follow(child, scope)

    def assign(self, target: ast.expr, value: ast.expr, scope: Scope) -> None:
        match target, value:
            case ast.Tuple(targets), ast.Tuple(values) if len(targets) == len(values):
                for pair in zip(targets, values, strict=True):
                    self.assign(*pair, scope)
            case ast.Tuple(targets) | ast.List(targets), _:
                for part in targets:
                    self.assign(part, value, scope)
            case ast.Name(name), _:
                scope[name] = self.origin(value, scope)
            case ast.Subscript(whole) | ast.Starred(whole), _:
                self.assign(whole, ast.BinOp(whole, ast.Add(), value), scope)

    def origin(self, expression: ast.expr, scope: Scope) -> str | None:
        """The tool that an expression draws on."""
        nodes = list(ast.walk(expression))
        loops = [node.target for node in nodes if isinstance(node, ast.comprehension)]
        own = {node.arg for node in nodes if isinstance(node, ast.arg)}
        own |= {name.id for loop in loops for name in ast.walk(loop) if isinstance(name, ast.Name)}
        for node in nodes:
            if isinstance(node, ast.Attribute) and node.attr in FITTERS | {"import_module"}:
                return node.attr
            if isinstance(node, ast.Name) and node.id not in own:
                found = scope.get(node.id, node.id if node.id in FITTERS | DISGUISES else None)
                if tool := self.result(found, scope) if isinstance(found, ast.AST) else found:
                    return tool
        return None

    def result(self, function: ast.FunctionDef, scope: Scope) -> str | None:
        """The tool that a function's result draws on."""
        if function not in self.results:
            self.results[function] = None  # in case it calls itself
            parameters = [node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)]
            inner = scope.new_child(dict.fromkeys([*parameters, "return"]))
            for statement in function.body:
                self.follow(statement, inner)
            self.results[function] = self.origin(ast.Name("return", ast.Load()), inner)
        return self.results[function]


def imported(path: str) -> str | None:
    """The dotted name itself, if importing it brings a ready-made tool."""
    parts = path.split(".")
    from_library = parts[0] in LIBRARIES and HARMLESS.isdisjoint(parts)
    return path if from_library or parts[-1] in FITTERS | DISGUISES else None
