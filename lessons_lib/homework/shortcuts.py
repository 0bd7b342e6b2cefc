"""Whether the statements behind an answer mention a ready-made fitter, or an explorer.

This reads names and runs nothing, so it can be wrong either way. It therefore takes no marks:
it warns the student, and the lecturer decides.
"""

import ast
from collections.abc import Iterable, Iterator
from contextlib import suppress

LIBRARIES = {"lessons_lib", "sklearn", "statsmodels"}
HARMLESS = {"datasets", "homework", "read_table"}
FITTERS = {
    *("fit", "fit_l1", "polyfit", "lstsq", "pinv", "linregress", "linear_regression"),
    *("curve_fit", "least_squares", "leastsq", "lsq_linear", "minimize", "minimize_scalar"),
}
EXPLORER = "lessons_lib.explore"


def shortcut(names: Iterable[str], cells: Iterable[str]) -> str:
    """A tool named by a statement that sets these names, or sets a name that they use."""
    mentions: dict[str, set[str]] = {}  # for each name; an attribute is written ".name"
    own = set()  # the student's functions and methods
    for statement in statements(cells):
        nodes = list(ast.walk(statement))
        own |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
        words = words_in(nodes)
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            local = {node.arg for node in nodes if isinstance(node, ast.arg)} | names_set(nodes)
            mentions[statement.name] = (words - local) | set(imports(nodes).values())
            continue
        loops = [node.target for node in nodes if isinstance(node, ast.For | ast.comprehension)]
        counters = names_set([node for target in loops for node in ast.walk(target)])
        words -= counters
        for name in names_set(nodes) - counters:
            # Only a plain assignment is sure to leave nothing of the name's old value.
            is_new = isinstance(statement, ast.Assign) and name not in words
            mentions[name] = words if is_new else words | mentions.get(name, set())
        mentions |= {name: {path} for name, path in imports(nodes).items()}
    reached = list(names)
    for word in reached:
        reached += sorted(mentions.get(word, set()).difference(reached))
    tools = (word for word in reached if word not in mentions and is_tool(word, own))
    return next(tools, "").lstrip(".")


def statements(cells: Iterable[str]) -> Iterator[ast.stmt]:
    for cell in cells:
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            for statement in ast.parse(cell).body:
                match statement:
                    case ast.Expr(
                        ast.Call(ast.Attribute(_, "run_cell_magic"), [*_, ast.Constant(str(code))])
                    ):
                        yield from statements([code])  # as under %%time
                    case _:
                        yield statement


def words_in(nodes: list[ast.AST]) -> set[str]:
    read = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
    return read | {f".{node.attr}" for node in nodes if isinstance(node, ast.Attribute)}


def names_set(nodes: list[ast.AST]) -> set[str]:
    found = set()
    for node in nodes:
        match node:
            case (
                ast.Name(name, ast.Store())
                | ast.Subscript(ast.Name(name), _, ast.Store())
                | ast.Attribute(ast.Name(name), "append" | "extend")
                | ast.FunctionDef(name)
            ):
                found.add(name)
    return found


def imports(nodes: list[ast.AST]) -> dict[str, str]:
    """The dotted path behind each imported name. Its first dot tells it from a variable."""
    paths = {}
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = f".{node.module}" if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                paths[alias.asname or alias.name.partition(".")[0]] = f"{module}.{alias.name}"
    return paths


def is_tool(word: str, own: set[str]) -> bool:
    path = word.lstrip(".").split(".")
    if path[0] in LIBRARIES:
        return HARMLESS.isdisjoint(path)
    return path[-1] in FITTERS and (len(path) > 1 or path[-1] not in own)
