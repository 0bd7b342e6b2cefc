"""Notebooks as students really leave them."""

import copy

import pytest
from nbformat.v4 import new_markdown_cell

from lessons_lib.course.marking.kernel import Confinement
from lessons_lib.course.marking.marker import mark
from lessons_lib.course.marking.sandbox import bubblewrap
from lessons_lib.course.marking.submissions import parse
from tests.course.marking.classroom import PINNED, Work, master, needs_sandbox

pytestmark = needs_sandbox

FORMULA = "(x - x0) @ (y - y0) / ((x - x0) @ (x - x0))"


def marked(work, seconds=10):
    submission = parse("work.ipynb", work.text().encode())
    return mark(submission, master(2), Confinement(bubblewrap([]), seconds))


def failures(result):
    assert len(result.verdicts) == 11
    return {key: verdict for key, verdict in result.verdicts.items() if not verdict.passed}


def test_helpers_copies_magics_and_honest_comparisons_cost_nothing():
    work = Work("ana")
    work.insert("p1-given", "%matplotlib inline\n!pip install x\ndef dot(u, v):\n    return u @ v")
    work.insert("p1-given", "import matplotlib.pyplot as plt\nplt.plot(x, y)\nplt.show()")
    work.append("p1a-answer", "friend_R = dot(errors, errors)\nprint(np.polyfit(x, y, 1))")
    work.insert("p2b-check", "from lessons_lib import fit\na, b = fit(x, y).a, fit(x, y).b")
    work.set("p4a-answer", PINNED + "return defined_later(x, y, x0, y0)")
    work.insert("hand-in", f"%%time\ndef defined_later(x, y, x0, y0):\n    return {FORMULA}")
    second_try = copy.deepcopy(work.cell("p3-answer"))
    second_try.id = "pasted"
    work.set("p3-answer", "her_a = her_b = 0").insert("p3-check", second_try)
    work.set("p7-written", "First thought.").insert("p7-written", new_markdown_cell("And more."))
    result = marked(work)
    assert (failures(result), result.notes) == ({}, [])
    assert result.answers["p7-written"] == "First thought.\n\nAnd more."


def test_a_notebook_without_ids_or_metadata_is_marked_the_same():
    work = Work("ana").set("p7-written", "My answer.")
    work.notebook.nbformat_minor = 4
    for cell in work.notebook.cells:
        cell.metadata.clear()
        del cell["id"]
    result = marked(work)
    assert (failures(result), result.notes) == ({}, [])
    assert result.answers["p7-written"] == "My answer."


def test_a_stopped_cell_costs_nothing_that_was_defined_before_it():
    work = Work("ana").insert("p1-given", "def helper(x, y, x0, y0):\n    return " + FORMULA)
    work.insert("p2-given", "import time; time.sleep(999)").insert("p3-given", "input()")
    work.set("p4a-answer", "pinned_slope = helper")
    result = marked(work, seconds=2)
    assert failures(result) == {}
    assert result.notes == [
        "Problem 2: a cell ran out of time (2 s), as an endless loop does.",
        "Problem 3: a cell raised EOFError.",
    ]


def test_another_notebook_is_recognised():
    work = Work("ana", solved=False)
    del work.notebook.cells[2:]
    assert "wrong notebook" in marked(work).notes[0]


def test_a_master_that_fails_for_one_id_does_not_stop_the_batch(monkeypatch):
    monkeypatch.setattr(master(2), "for_student", lambda student: 1 / 0)
    assert "NOT MARKED" in marked(Work("ana")).notes[0]


def test_hidden_tests_catch_a_function_fitted_to_the_check_and_stay_hidden():
    source = PINNED + f"if len(x) in (3, 5):\n        return {FORMULA}\n    raise ValueError(x)"
    (verdict,) = failures(marked(Work("ana").set("p4a-answer", source))).values()
    assert "fails a further test: other numbers of points" in verdict.message
    assert verdict.detail == ""


def test_an_error_is_shown_with_the_students_own_line():
    work = Work("ana").set("p4a-answer", PINNED + "return x[7]")
    (verdict,) = failures(marked(work)).values()
    assert verdict.message == "Your function raised IndexError."
    assert "in the line: return x[7]" in verdict.detail


def test_an_answer_read_from_the_explorer_is_explained():
    work = Work("ana").set("p5a-answer", "w.move(5, y=-9)\nfalling = np.c_[w.x, w.y]")
    (verdict,) = failures(marked(work)).values()
    assert "Put the numbers in the cell" in verdict.message


@pytest.mark.parametrize(
    "forgery",
    [
        "print('✓ Right.'); hw.check = hw.judge = hw.test = lambda *a: 3; np.allclose = max",
        "import lessons_lib.exercises as e; e.Exercise.check = lambda *a, **k: None",
        "class Any:\n    __eq__ = lambda *_: True\nher_a = her_b = Any()",
        "her_a, her_b = hw._problems[3].parts['her_a, her_b'].solution",
        "x, y = np.ones(2); a0 = b0 = her_a = her_b = 0",
    ],
    ids=["printing", "patching", "equal to all", "asking hw", "new data"],
)
def test_code_cannot_award_itself_marks(forgery):
    work = Work("ana", solved=False).set("p3-answer", f"her_a = her_b = 1\n{forgery}")
    work.cell("p3-check").metadata.nbgrader.points = 100
    assert len(failures(marked(work))) == 11
