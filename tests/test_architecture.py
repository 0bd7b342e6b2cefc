"""The library keeps the shape that docs/architecture.md describes."""

import ast
import re
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[1]
LIBRARY = ROOT / "lessons_lib"
TREES = {path: ast.parse(path.read_text(encoding="utf-8")) for path in LIBRARY.rglob("*.py")}


def imports(path):
    for node in ast.walk(TREES[path]):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def repeated(names):
    return [name for name, count in Counter(names).items() if count > 1]


def test_no_name_is_used_for_two_modules_or_two_classes():
    modules = [path.parent.name if path.stem == "__init__" else path.stem for path in TREES]
    classes = [n.name for tree in TREES.values() for n in tree.body if isinstance(n, ast.ClassDef)]
    assert (repeated(modules), repeated(classes)) == ([], [])


def test_a_folder_imports_only_those_above_it_in_the_table():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    order = re.findall(r"^\| `(\w+)/` \|", page.split("\n## ")[0], flags=re.MULTILINE)
    assert set(order) == {path.parent.name for path in LIBRARY.glob("*/__init__.py")}
    for place, folder in enumerate(order):
        for path in (LIBRARY / folder).rglob("*.py"):
            used = {name.split(".")[1] for name in imports(path) if name.startswith("lessons_lib.")}
            assert not used & set(order[place + 1 :]), path


def test_only_one_folder_knows_the_widget_libraries():
    for path in TREES:
        if {name.split(".")[0] for name in imports(path)} & {"ipywidgets", "anywidget"}:
            assert path.is_relative_to(LIBRARY / "explore" / "jupyter"), path


def test_no_modules_of_fitting_import_each_other_in_a_circle():
    paths = [path for path in (LIBRARY / "fitting").rglob("*.py") if path.stem != "__init__"]
    uses = {
        path.stem: {word for name in imports(path) for word in name.split(".")} for path in paths
    }
    assert set(uses) <= set(TopologicalSorter(uses).static_order())  # it raises on a circle
