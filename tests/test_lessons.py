"""Every lesson, in a fresh kernel: as a student first runs it, and with its solutions put in."""

import re
from functools import cache
from importlib import import_module

import nbformat
import pytest
from nbclient import NotebookClient

from lessons_lib.course.notebooks import NOTEBOOKS, lessons
from lessons_lib.exercises import Function, Value

pytestmark = pytest.mark.parametrize("path", lessons(), ids=lambda path: path.stem)

SOLUTION = re.compile(r"<summary>Solution</summary>.*?```python\n(.*?)```", re.DOTALL)


def read(path):
    return nbformat.read(path, as_version=4)


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", [])]


def run(notebook, folder):
    NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    return [output.get("data", {}) for output in outputs]


def statuses(cell):
    return re.findall(r'data-status=\\?"(\w+)', str(cell.outputs))


@cache
def exercises(path):
    return import_module(f"lessons_lib.exercises.lesson{path.name[:2]}").check.exercises


def test_runs_untouched_and_passes_no_exercise(path, tmp_path):
    notebook = read(path)
    outputs = run(notebook, tmp_path)
    assert any(
        "image/png" in o and "application/vnd.jupyter.widget-view+json" in o for o in outputs
    )
    for cell in tagged(notebook, "exercise"):
        assert statuses(cell) in (["unwritten"], ["wrong"]), cell.id


def test_worked_solutions_pass(path, tmp_path):
    notebook = read(path)
    for cell in tagged(notebook, "exercise"):
        folded = notebook.cells[notebook.cells.index(cell) + 1].source
        assert "<summary>Hint</summary>" in folded, cell.id
        cell.source = SOLUTION.search(folded)[1]
    run(notebook, tmp_path)
    for cell in tagged(notebook, "exercise"):
        assert statuses(cell) == ["right"], (cell.id, cell.outputs)


def test_each_named_mistake_gets_its_own_message(path):
    for exercise in exercises(path).values():
        if isinstance(exercise, Function | Value):
            assert exercise.check(exercise.solution).passed
            for message, mistake in exercise.mistakes.items():
                assert exercise.check(mistake).message == message


def test_has_the_parts_of_a_lesson(path):
    notebook = read(path)
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    assert sorted(re.findall(r'\bcheck\(\s*"(\w+)"', code)) == sorted(exercises(path))
    assert set(notebook.metadata.lesson) == {"question", "minutes", "needs"}
    assert all(c.metadata.slideshow.slide_type == "skip" for c in tagged(notebook, "exercise"))
    assert tagged(notebook, "prediction")
    if path != lessons()[0]:
        assert len(tagged(notebook, "exercise")) >= 4
        assert "plt." in code


def test_is_stored_clean(path):
    notebook = read(path)
    nbformat.validate(notebook)
    assert "widgets" not in notebook.metadata
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)


def test_links_lead_somewhere(path):
    text = "\n".join(cell.source for cell in read(path).cells)
    targets = re.findall(r"\]\(([^)#:]+\.ipynb)", text)
    assert [target for target in targets if not (NOTEBOOKS / target).exists()] == []
    assert {later.name for later in lessons()[lessons().index(path) + 1 :][:1]} <= set(targets)
