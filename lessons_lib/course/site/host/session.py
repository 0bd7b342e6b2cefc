"""A lesson's code cells, run in any order as if from top to bottom.

Each cell keeps the names that it set, and runs with those of the cells above it. So the last
cell's `x` never reaches the first exercise, and no cell needs another to be run by hand.
"""

import ast
import copy
import json
import linecache
import os
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lessons_lib import explore
from lessons_lib.course.site.host.cell_output import CELL_FILE, CellOutput
from lessons_lib.course.site.host.global_names import global_names
from lessons_lib.course.site.host.on_demand import OnDemandFinder, PackageNeeded
from lessons_lib.course.site.host.page_explorer import PageExplorer, to_json
from lessons_lib.explore.controller import Gesture

PLOT_BACKEND = "lessons_lib.course.site.host.plot_backend"

Scope = dict[str, Any]
Result = dict[str, Any]


@dataclass
class RunCell:
    """A cell, and what its latest run left."""

    original: str
    source: str
    bindings: Scope = field(default_factory=dict)  # for the cells below
    postponed: set[str] = field(default_factory=set)  # the names that wait for a package
    scope: Scope = field(default_factory=dict)  # for the functions that its explorers call
    explorers: list[PageExplorer] = field(default_factory=list)


class Session:
    def __init__(self) -> None:
        self.cells: dict[int, RunCell] = {}
        self.globals: Scope = {}  # one dict, as a function sees the names of its caller's time

    def request(self, message: str) -> str:
        """Carry out `[method, arguments]` from the page."""
        method, arguments = json.loads(message)
        try:
            result = getattr(self, method)(**arguments)
        except PackageNeeded as needed:
            result = {"needs": needed.module}
        replies = PageExplorer.outbox.copy()
        PageExplorer.outbox.clear()
        return to_json(result | {"replies": replies})

    def answer(self, number: int, gesture: Gesture) -> Result:
        for cell in self.cells.values():
            for explorer in cell.explorers:
                if explorer._number == number:
                    self.enter(cell.scope)
                    explorer._answer(gesture)
                    return {}
        return {}  # its cell has run again since

    def run(self, index: int, source: str) -> Result:
        """Run a cell, first with the lesson's own source and later perhaps with a student's.

        The result has its `html` and the later cells that it `affects`. Or else the module that
        it `needs`, or the earlier cell that it `waitsFor`, which needs one.
        """
        cell = self.cells.setdefault(index, RunCell(source, source))
        cell.source = source
        readers = self.readers(index)
        for name in global_names(source).reads:
            setter = self.setter(name, index)
            if setter is not None and name in self.cells[setter].postponed:
                cell.postponed = global_names(source).sets
                return {"waitsFor": setter}
        result = self.execute(index, cell)
        return result | {"affects": sorted(readers | self.readers(index))}

    def execute(self, index: int, cell: RunCell) -> Result:
        above = self.scope_above(index)
        if cell.source != cell.original:  # so that `x -= 1` spoils nothing
            above |= {k: copy.copy(v) for k, v in above.items() if isinstance(v, list | np.ndarray)}
        output, needs = CellOutput(), None
        self.enter(above | {"display": lambda *values: sys.stdout.display(*values)})  # type: ignore[union-attr]
        before = dict(self.globals)
        with redirect_stdout(output), redirect_stderr(output):
            try:
                self.evaluate(cell.source, f"{CELL_FILE} {index}>", output)
                cell.bindings = {}  # after a failure the old ones stay, as in Jupyter
            except PackageNeeded as needed:
                needs = needed.module
            except BaseException as error:  # even exit() ends only the cell
                output.fail(error)
        new = {k: v for k, v in self.globals.items() if k not in before or before[k] is not v}
        # A student who tries their function on an `x` of their own leaves the lesson's `x` alone.
        meant = global_names(cell.original).sets | global_names(cell.source).in_functions
        cell.bindings |= {k: v for k, v in new.items() if k in meant or k not in above}
        cell.postponed = global_names(cell.source).sets - set(new) if needs else set()
        if needs:
            return {"needs": needs}
        cell.scope, cell.explorers = dict(self.globals), output.explorers
        return {"html": output.html()}

    def evaluate(self, source: str, file: str, output: CellOutput) -> None:
        """Run the source, and display its last value and its plots."""
        linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
        module = ast.parse(source, file)
        last = module.body[-1] if module.body else None
        if isinstance(last, ast.Expr) and not source.rstrip().endswith(";"):
            exec(compile(ast.Module(module.body[:-1], []), file, "exec"), self.globals)
            value = eval(compile(ast.Expression(last.value), file, "eval"), self.globals)
            if value is not None:
                output.display(value)
        else:
            exec(compile(module, file, "exec"), self.globals)
        if backend := sys.modules.get(PLOT_BACKEND):
            backend.show()

    def enter(self, scope: Scope) -> None:
        self.globals.clear()
        self.globals.update(scope)

    def scope_above(self, index: int) -> Scope:
        scope: Scope = {"__name__": "__main__"}
        for above in sorted(self.cells):
            if above < index:
                scope |= self.cells[above].bindings
        return scope

    def setter(self, name: str, reader: int) -> int | None:
        """The cell from which the cell `reader` gets a name."""
        setters = (i for i, c in self.cells.items() if name in c.bindings or name in c.postponed)
        return max((index for index in setters if index < reader), default=None)

    def readers(self, index: int) -> set[int]:
        return {
            later
            for later, cell in self.cells.items()
            if later > index
            and any(self.setter(name, later) == index for name in global_names(cell.source).reads)
        }


def start(available: set[str]) -> Session:
    """Make the page the host. `available` names the modules that it has yet to fetch."""
    explore.Explorer = PageExplorer  # type: ignore[assignment,misc]
    os.environ["MPLBACKEND"] = f"module://{PLOT_BACKEND}"
    sys.meta_path.append(OnDemandFinder(available))
    return Session()
