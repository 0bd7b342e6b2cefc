"""Run a lesson as the site is built, for the outputs that its page shows before Python starts."""

import copy
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from lessons_lib.course.site.course_notebook import CourseNotebook, copy_files, tags

CELL_SECONDS = 300
PRELUDE = """%config InlineBackend.figure_formats = ["retina"]
import lessons_lib.course.site.first_frames"""
UNNAMED_FILE = (
    " A file goes to the site if a cell holds its path as a string, from the lesson's folder."
)


def run_lesson(lesson: CourseNotebook, root: Path) -> list[NotebookNode]:
    """Its cells with their outputs. Those that its page leaves out are not run."""
    notebook: Any = copy.deepcopy(lesson.notebook)
    cells: list[NotebookNode] = notebook.cells
    notebook.cells = [new_code_cell(PRELUDE), *(c for c in cells if "jupyter-only" not in tags(c))]
    with TemporaryDirectory() as folder:  # it holds only what the page will have
        copy_files(lesson, root, Path(folder))
        client = NotebookClient(
            notebook, timeout=CELL_SECONDS, kernel_name="python3", store_widget_state=False
        )
        try:
            client.execute(cwd=folder, stderr=subprocess.DEVNULL)
        except CellExecutionError as error:
            advice = UNNAMED_FILE if error.ename == "FileNotFoundError" else ""
            cause = f"{error.ename}: {error.evalue}{advice}"
            raise ValueError(f"{lesson.path} stops with {cause}") from None
        except (CellTimeoutError, DeadKernelError) as error:
            raise ValueError(f"{lesson.path} did not run to its end: {error}") from None
    return cells
