import json
import math
import sys
from dataclasses import asdict

import numpy as np
import pytest

from lessons_lib.exercises import Checks, Condition, Function, Value, Verdict, predict, right, wrong

check = Checks(
    double=Function(lambda v: 2 * v, [(np.array([1.0, 3]),), (np.array([1.0, 2, 5]),)]),
    pair=Value((2, 1)),
    third=Value(1 / 3),
    word=Value("bowl", {"Look at the signs again.": "dome"}),
    example=Condition([("n",), ("n",)], {"Too small.": lambda x, y: x @ y > 10}),
)


@pytest.mark.parametrize(
    ("function", "said"),
    [
        (lambda v: -2 * v, "sign is wrong"),
        (lambda v: v, "factor 2 get lost"),
        (lambda v: 4 * v, "factor 2 too many"),
        (lambda v: 2 * v[:, None], "That is a column"),
        (lambda v: 2 * v.sum(), "wrong shape"),
        (lambda v: ..., "Not written yet"),
        (lambda v: ... * v, "Not written yet"),
        (lambda v: (..., ...), "Not written yet"),
        (lambda v: print(2 * v), "gives nothing back"),
        (lambda v: v ^ 2, "x**2"),
        (lambda v: v if v > 0 else 0, "np.where"),
        (lambda v: math.cos(v), "np.cos"),
        (lambda v: np.column_stack([1, v]), "np.ones"),
        (lambda v: -2 * v.reshape(2), "sign is wrong"),  # and it raises on the second case
        (lambda v: 2 * v.reshape(2), "raised ValueError"),
        (lambda v: v / 0, "nan or inf"),
        (lambda v: v[7], "raised IndexError"),
        (lambda: 0, "raised TypeError"),
        (lambda v: sys.exit(), "raised SystemExit"),
        (lambda v: "two", "real numbers"),
        (lambda v: v * 2j, "real numbers"),
        (lambda v: {"v": v}, "real numbers"),
        (lambda v: [v, 1], "different shapes"),
        (np.array([2.0, 6]), "the function itself"),
    ],
)
def test_names_the_mistake(function, said):
    verdict = check("double", function)
    assert not verdict.passed
    assert said in verdict.message


def test_shows_the_smallest_failing_input_and_can_withhold_the_answer():
    shown = check("double", lambda v: v + 1).detail
    assert shown.split() == "v = [1., 3.] yours = [2., 4.] expected = [2., 6.]".split()  # noqa: SIM905
    assert "expected" not in check.exercises["double"].check(lambda v: v + 1, reveal=False).detail


def test_an_answer_for_one_input_only_fails():
    assert not check("double", lambda v: np.array([2.0, 6])).passed


def test_a_function_that_changes_its_input_spoils_nothing():
    def in_place(v):
        v *= 2
        return v

    assert check("double", in_place).passed
    assert check("double", lambda v: list(2 * v)).passed


def test_values():
    assert check("pair", 2, 1).passed and check("pair", [2.0, 1.0]).passed
    assert "swapped" in check("pair", 1, 2).message
    assert check("third", 0.3333).passed
    assert "close" in check("third", 0.335).message
    assert check("word", " Bowl ").passed
    assert check("word", "dome").message == "Look at the signs again."
    assert check("word", ...).status == "unwritten"


def test_conditions():
    assert check("example", [3, 4], [3, 4]).passed
    assert check("example", [1], [1]).message == "Too small."
    for answer in ([1, 2], [1, 2, 3]), (1, 2), ([], []), ([1],):
        assert check("example", *answer).status == "wrong"


def test_an_unknown_name_lists_the_known_ones():
    assert "double, pair" in check("treble", 1).message


def test_a_students_text_stays_text():
    def shout(v):
        raise ValueError("<img src=x>")

    assert "&lt;img src=x&gt;" in check("double", shout)._repr_html_()


def test_a_prediction_has_one_right_choice_and_keeps_it_out_of_plain_text():
    with pytest.raises(ValueError, match="exactly one"):
        predict("?", wrong("a", "no"))
    assert "because" not in repr(predict("?", right("a", "because"), wrong("b", "because")))


def test_parts_say_which_entries_are_right_and_survive_json():
    assert check("pair", 2, 1).parts == (True, True)
    assert check("pair", 2, ...).parts == (True, False)
    assert check("third", 1).parts == ()
    verdict = check("pair", [7, 1])
    assert verdict.parts == (False, True)
    assert Verdict(**json.loads(json.dumps(asdict(verdict)))) == verdict
