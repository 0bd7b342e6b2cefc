"""A master with its solutions, hidden tests and outputs taken out by nbgrader."""

import copy
import hashlib
import logging
import re

import nbformat
from nbformat import NotebookNode
from nbgrader import preprocessors, utils

from lessons_lib.course.marking.handed_in import key_of
from lessons_lib.course.marking.submissions import set_number

DELIMITER = re.compile("(BEGIN|END) +(SOLUTION|HIDDEN TEST|MARK SCHEME)", re.IGNORECASE)
CODE_STUB = "return ...  # your code here"
TEXT_STUB = "Click below this line and type. For a photo, add a Markdown cell and paste it there."
SEALED_KEY = "sealed-checks"


def student_copy(master: NotebookNode, loader: str) -> NotebookNode:
    """One folded cell, which runs the code in `loader`, takes the place of the sealed cells."""
    notebook = copy.deepcopy(master)
    notebook.cells = [cell for cell in notebook.cells if not is_sealed(cell)]
    set_up = next(i for i, cell in enumerate(notebook.cells) if set_number([cell.source]))
    notebook.cells.insert(set_up + 1, sealed_cell(loader))
    notebook.metadata.pop("widgets", None)
    quiet = logging.Logger("nbgrader", logging.CRITICAL)  # it logs each error that it raises
    for step in (
        preprocessors.LockCells(),
        preprocessors.ClearSolutions(
            code_stub={"python": CODE_STUB}, text_stub=TEXT_STUB, log=quiet
        ),
        preprocessors.ClearHiddenTests(),
        preprocessors.ClearOutput(),
    ):
        notebook, _ = step.preprocess(notebook, {})
    for cell in notebook.cells:
        if stray := DELIMITER.search(cell.source):
            raise ValueError(f"`{stray[0]}` in cell {key_of(cell)} is misspelt or out of place.")
        # Outside a function the lines `name = ...` are the stub. The lecturer's trial ID goes too.
        cell.source = re.sub(f"(?m)^{re.escape(CODE_STUB)}\n?", "", cell.source).rstrip()
        cell.source = re.sub("(?m)^STUDENT_ID = ([\"']).*?\\1", 'STUDENT_ID = ""', cell.source)
        if cell.cell_type == "markdown" and utils.is_solution(cell):
            # A raw cell is always open. Typing on rendered Markdown runs Jupyter's shortcuts.
            cell.cell_type, cell.source = "raw", f"{cell.source}\n\n\n"
            cell.pop("attachments", None)  # of the model answer
    preprocessors.ComputeChecksums().preprocess(notebook, {})
    notebook.metadata["homework"] = {"released": fingerprint(notebook)}
    return notebook


def is_sealed(cell: NotebookNode) -> bool:
    return "sealed" in cell.metadata.get("tags", [])


def sealed_cell(loader: str) -> NotebookNode:
    source = f"# Your numbers and the checks. Just run this cell.\n{loader}"
    metadata = {"jupyter": {"source_hidden": True}, "editable": False, "deletable": False}
    cell: NotebookNode = nbformat.v4.new_code_cell(source, id=SEALED_KEY, metadata=metadata)
    return cell


def fingerprint(notebook: NotebookNode) -> str:
    return hashlib.sha256("\0".join(cell.source for cell in notebook.cells).encode()).hexdigest()
