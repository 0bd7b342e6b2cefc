"""Every lesson, in a fresh kernel: as a student first runs it, and with its solutions put in."""

import ast
import re
from importlib import import_module
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from lessons_lib.course.notebooks import NOTEBOOKS, lessons
from lessons_lib.exercises import Function, Value
from tests.lesson_length import part_minutes

pytestmark = pytest.mark.parametrize("path", lessons(), ids=lambda path: path.stem)

SOLUTION = re.compile(r"<summary>Solution</summary>.*?```python\n(.*?)```", re.DOTALL)
PART = re.compile(
    r"## Part (\d) · .+\n\n\*About (\d+) minutes\. (Core: on the theory sheet|Beyond the sheet)\.\*"
)
# Each of these once stood for a standard term, which a student would then not know in an exam.
# The name of an exercise, in `check("lever")` or `lever=`, is exempt: students' notebooks hold it.
PRIVATE_WORDS = re.compile(r'(?i)\b(?:spots?|mix(?:es)?|upright|levers?|creases?)\b(?!["=])')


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


def code(notebook):
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")


def checks_module(path):
    return import_module(f"lessons_lib.exercises.lesson{path.name[:2]}")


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
    for exercise in checks_module(path).check.exercises.values():
        if isinstance(exercise, Function | Value):
            for message, mistake in exercise.mistakes.items():
                assert exercise.check(mistake).message == message


def test_sets_every_exercise_that_is_not_retired(path):
    module = checks_module(path)
    names = re.findall(r'\bcheck\(\s*"(\w+)"', code(read(path)))
    assert sorted([*names, *getattr(module, "RETIRED", ())]) == sorted(module.check.exercises)


def test_has_exercises_and_a_plot(path):
    notebook = read(path)
    assert all(c.metadata.slideshow.slide_type == "skip" for c in tagged(notebook, "exercise"))
    if path != lessons()[0]:
        assert len(tagged(notebook, "exercise")) >= 4
        assert "plt." in code(notebook)


def test_asks_every_prediction_and_holds_no_answer(path):
    notebook, predictions = read(path), checks_module(path).ask.predictions
    asked = [ast.unparse(ast.parse(cell.source)) for cell in tagged(notebook, "prediction")]
    assert asked
    assert sorted(asked) == sorted(f"ask({name!r})" for name in predictions)
    assert not re.search(r"(?<![.\w])(?:predict|right|wrong)\(", code(notebook))
    text = "\n".join(cell.source for cell in notebook.cells)
    for prediction in predictions.values():
        assert [choice for choice in prediction.choices if choice.explanation in text] == []


def test_states_its_length_by_the_rule(path):
    notebook = read(path)
    minutes, about = part_minutes(notebook), notebook.metadata.lesson
    assert set(about) == {"question", "needs", "minutes", "core_minutes"}
    assert about.minutes == sum(minutes)
    assert max(minutes) <= 40
    parts = [PART.match(c.source) for c in notebook.cells if c.source.startswith("## Part ")]
    if not parts:
        assert about.core_minutes in (0, about.minutes)
        return
    assert all(parts), "A part's heading or its line of minutes has another form."
    assert [(int(part[1]), int(part[2])) for part in parts] == list(enumerate(minutes, 1))
    assert min(minutes) >= 20
    assert about.core_minutes == sum(int(part[2]) for part in parts if part[3].startswith("Core"))


def test_uses_the_standard_terms(path):
    text = "\n".join(cell.source for cell in read(path).cells)
    messages = Path(checks_module(path).__file__).read_text(encoding="utf-8")
    assert PRIVATE_WORDS.findall(text + messages) == []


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
