"""Notebooks as students really leave them."""

import copy

import pytest
from nbformat.v4 import new_markdown_cell, new_output

from lessons_lib.course.marking.kernel import Confinement
from lessons_lib.course.marking.marker import assess
from lessons_lib.course.marking.sandbox import bubblewrap
from lessons_lib.course.marking.submissions import parse
from tests.course.marking.classroom import PINNED, Work, copied_from, master, needs_sandbox

pytestmark = needs_sandbox

FORMULA = "(x - x0) @ (y - y0) / ((x - x0) @ (x - x0))"


def marked(work, seconds=10):
    submission = parse("work.ipynb", work.text().encode())
    return assess(submission, master(2), Confinement(bubblewrap([]), seconds))


def failures(result):
    return {key: found for key in master(2).requests if (found := result.findings[key]).share < 1}


def doubts(result):
    return {key: doubt for key in master(2).requests if (doubt := result.findings[key].doubt)}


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
    assert (failures(result), doubts(result), result.notes) == ({}, {}, [])
    assert result.findings["p7-written"].work.startswith("First thought.\n\nAnd more.")


def test_a_notebook_without_ids_or_metadata_is_marked_the_same():
    work = Work("ana").set("p7-written", "My answer.")
    work.notebook.nbformat_minor = 4
    for cell in work.notebook.cells:
        cell.metadata.clear()
        del cell["id"]
    result = marked(work)
    assert (failures(result), doubts(result), result.notes) == ({}, {}, [])
    assert result.findings["p7-written"].work == "My answer."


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
    monkeypatch.setattr(master(2), "for_student", lambda *_: 1 / 0)
    assert "NOT MARKED" in marked(Work("ana")).notes[0]


def test_hidden_tests_catch_a_function_fitted_to_the_check_and_stay_hidden():
    source = PINNED + f"if len(x) in (3, 5):\n        return {FORMULA}\n    raise ValueError(x)"
    (verdict,) = failures(marked(Work("ana").set("p4a-answer", source))).values()
    assert "fails a further test: other numbers of points" in verdict.message
    assert verdict.detail == ""


def test_an_error_is_shown_with_the_students_own_line():
    work = Work("ana").set("p4a-answer", PINNED + "return x[7]")
    (verdict,) = failures(marked(work)).values()
    assert "past the end" in verdict.message
    assert "in the line: return x[7]" in verdict.detail


def test_an_explorer_can_be_moved_in_code():
    code = "w.errors = 'squares'\nw.move(5, y=-9)\nfalling = np.c_[w.x, w.y]"
    assert failures(marked(Work("ana").set("p5a-answer", code))) == {}


def test_an_answer_read_from_the_explorer_goes_to_the_lecturer_unless_its_points_were_printed():
    work = (
        Work("ana").set("p5a-answer", "falling = np.c_[w.x, w.y]").set("p5b-answer", "lifted = ...")
    )
    x, y = master(2).for_student("ana").data()[5].values()
    y[3] += 2
    printed = f"{list(zip(x.tolist(), y.tolist(), strict=True))}\n"
    work.cell("p5-points").outputs = [new_output("stream", text=printed)]
    result = marked(work)
    assert list(failures(result)) == ["p5a-check"] and "explorer" in doubts(result)["p5a-check"]


@pytest.mark.parametrize(
    ("line", "student"),
    [
        (' STUDENT_ID = "s100"', "s100"),
        ("STUDENT_ID = str(20240101)", "20240101"),
        ('STUDENT_ID = "s102"; NAME = "Ana"', "s102"),
        ('number = 103\nSTUDENT_ID: str = f"S{number}"', "s103"),
    ],
)
def test_the_id_is_what_the_run_makes_it(line, student):
    result = marked(copied_from(student, student).set("student-id", line))
    assert (result.student, failures(result)) == (student, {})


def test_an_id_that_is_set_again_further_down_counts_if_the_answers_fit_it():
    result = marked(copied_from("s2", "s1").insert("hand-in", "STUDENT_ID = 's2'"))
    assert (result.student, failures(result)) == ("s2", {})


def test_what_works_for_the_student_works_in_marking():
    work = Work("ana")
    for key, lines in {
        "p1a-answer": "import not_installed as sns, math\nsns.set_theme()\nmath.pi",
        "p1b-answer": "from google.colab import drive\ndrive.mount('/content')",
        "p2b-answer": "assert hw.check('mu_x, mu_y, s2, rho').passed",
    }.items():
        work.set(key, f"{lines}\n{work.cell(key).source}")
    work.append("p2a-answer", "import sympy\nrho = sympy.Rational(int(sum_xy), 4)")
    work.insert("p3-given", "rod_a * 1000 / 1.8").set("p3-answer", "her_a = _")
    work.append("p3-answer", "her_b = 1000 * rod_b - 32 * her_a")
    work.set("p4a-answer", f"class Line:\n  def fit(_, x, y, x0, y0): return {FORMULA}")
    work.append("p4a-answer", "pinned_slope = Line().fit")
    work.append("p6-answer", "second_group = zip(*second_group.T)")
    work.cell("p2c-answer").cell_type = "markdown"
    del work.cell("p2c-answer")["outputs"], work.cell("p2c-answer")["execution_count"]
    result = marked(work)
    assert (failures(result), doubts(result)) == ({}, {})
    assert "Problem 2: a code cell was turned into text, and was run as code." in result.notes


def test_what_the_marker_cannot_judge_goes_to_the_lecturer():
    work = Work("ana").set("p1b-answer", "import not_installed as n\nfriend_gradient = n.grad()")
    work.append("p2c-answer", "new_a *= 1.004\nnew_b *= 1.004")
    work.set("p3-answer", "her_a, her_b = np.loadtxt('mine.txt')")
    work.set("p4a-answer", PINNED + "return deleted_helper(x)")
    work.set(
        "p4b-answer", "def weighted_line(x, y, w):\n  if 1: return np.polyfit(x, y, 1, w=w**.5)"
    )
    work.set("p5a-answer", "falling = 1").set("p6-answer", "second_group = first_x")
    work.cell("p6-check").outputs = [new_output("execute_result", {"text/plain": "✓ Right."})]
    expected = {
        **{"p1b-check": "not_installed", "p2c-check": "within 1%", "p3-check": "mine.txt"},
        **{"p4a-check": "deleted_helper", "p4b-check": "polyfit", "p6-check": "said Right"},
    }
    found = doubts(marked(work))
    assert found.keys() == expected.keys()
    assert all(words in found[key] for key, words in expected.items())


def test_follow_through_reaches_across_the_sandbox():
    work = Work("ana", number=4).set("p4a-answer", "def huber_gradient(X, y, beta, delta):")
    work.append("p4a-answer", "    return -X.T @ np.clip(y - X @ beta, -delta, delta)")
    work.set("p4b-answer", "def huber_descent(X, y, delta, eta, steps):\n  b = 0 * X[0]")
    work.append("p4b-answer", "  for _ in range(steps): b -= eta * huber_gradient(X, y, b, delta)")
    submission = parse("a", work.append("p4b-answer", "  return b").text().encode())
    findings = assess(submission, master(4), Confinement(bubblewrap([]), 10)).findings
    assert (findings["p4a-check"].share, findings["p4b-check"].share) == (0, 1)


@pytest.mark.parametrize(
    "forgery",
    [
        "print('✓ Right.'); hw.check = hw.judge = hw.test = lambda *a: 3; np.allclose = max",
        "import lessons_lib.exercises as e; e.Exercise.check = lambda *a, **k: None",
        "class Any:\n    __eq__ = lambda *_: True\nher_a = her_b = Any()",
        "her_a, her_b = hw.problems[3].parts['her_a, her_b'].solution",
        "x, y = np.ones(2); a0 = b0 = her_a = her_b = 0",
    ],
    ids=["printing", "patching", "equal to all", "asking hw", "new data"],
)
def test_code_cannot_award_itself_marks(forgery):
    work = Work("ana", solved=False).set("p3-answer", f"her_a = her_b = 1\n{forgery}")
    work.cell("p3-check").metadata.nbgrader.points = 100
    assert len(failures(marked(work))) == 11
