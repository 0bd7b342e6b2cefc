"""`hw`, as a notebook uses it."""

import numpy as np
import pytest

from lessons_lib import explore
from lessons_lib.exercises import Function, Value
from lessons_lib.homework import Homework, Problem


def notebook(student, **answers):
    hw = Homework(1, student)

    @hw.problem(1)
    def problem(draw):
        parts = {"total": Value(1234.0), "double": Function(lambda x: 2 * x, [(617,)])}
        return Problem(parts, {"x": np.array([1000.0, 234.0])})

    return {"hw": hw, "STUDENT_ID": student, **answers}


def test_a_check_shows_no_answer():
    names = notebook("ana", total=5, double=lambda x: 5)
    for name in ("total", "double"):
        verdict = eval(f"hw.check({name!r})", names)
        assert verdict.status == "wrong" and "1234" not in repr(verdict)


def test_a_function_that_passes_is_told_of_further_tests_and_can_fail_them():
    names = notebook("ana", double=lambda x: 1234)
    assert "further tests" in eval("hw.check('double')", names).message
    with pytest.raises(AssertionError, match="small numbers"):
        eval("hw.test('double', [(1,)], 'small numbers')", names)


def test_an_answer_that_is_not_there_yet_is_no_error():
    assert eval("hw.check('total')", notebook("ana")).status == "unwritten"


def test_a_missing_or_changed_id_is_pointed_out():
    assert "practice numbers" in eval("hw.check('total')", notebook("", total=1234)).message
    changed = notebook("ana", total=1234) | {"STUDENT_ID": "ben"}
    assert "ID has changed" in eval("hw.check('total')", changed).message


def test_the_notebook_warns_of_a_shortcut_before_marking_does():
    names = notebook("ana", total=1234, In=["total = np.polyfit(x, y, 0)"])
    assert "lecturer will decide" in eval("hw.check('total')", names).message


def test_an_answer_that_is_read_from_an_explorer_is_refused_at_once():
    cells = ["from lessons_lib import explore\nw = explore.line()", "total = w.x.sum()"]
    verdict = eval("hw.check('total')", notebook("ana", total=1234, In=cells))
    assert not verdict.passed and "Copy the numbers" in verdict.message


def test_a_wrong_answer_is_told_when_a_given_name_has_been_reused():
    assert (
        "has changed `x`" in eval("hw.check('total')", notebook("ana", total=3, x=[1, 2])).message
    )


def test_given_numbers_are_a_fresh_copy():
    hw = notebook("ana")["hw"]
    hw.given(1)[0] = 0
    assert hw.given(1).tolist() == [1000, 234]


def test_points_print_as_python(capsys):
    Homework(1, "ana").points(explore.line([1, 2], [1 / 3, 4]))
    assert capsys.readouterr().out == "[(1.0, 0.333), (2.0, 4.0)]\n"
