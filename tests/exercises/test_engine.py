import json
import math
import sys
from dataclasses import asdict
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import sympy

from lessons_lib.exercises import (
    Checks,
    Condition,
    Function,
    Parts,
    Value,
    Verdict,
    attempt,
    predict,
    right,
    wrong,
)
from tests.benchmarks.fairness import outcome, read_answers, run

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
        (lambda v: np.outer(v, v), "wrong shape"),
        (lambda v: v[:, None] + v, "is a column"),
        (lambda v: ..., "Not written yet"),
        (lambda v: ... * v, "Not written yet"),
        (lambda v: (..., ...), "Not written yet"),
        (lambda v: print(v), "gives nothing back"),
        (lambda v: v ^ 2, "x**2"),
        (lambda v: v if v > 0 else 0, "np.where"),
        (lambda v: math.cos(v), "np.cos"),
        (lambda v: np.column_stack([1, v]), "np.ones"),
        (lambda v: -2 * v.reshape(2), "sign is wrong"),  # and it raises on the second case
        (lambda v: 2 * v.reshape(2), "fixed number 2"),
        (lambda v: v.reshape(7) ** 3, "cannot change the number of entries"),
        (lambda v: v / 0, "nan or inf"),
        (lambda v: v[7], "past the end"),
        (lambda: 0, "wrong number of inputs"),
        (lambda v: sys.exit(), "raised SystemExit"),
        (lambda v: "two", "real numbers"),
        (lambda v: v**3 * 1j, "real numbers"),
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


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "odd", [[], 10**400, [[1, 2], [3]], np.zeros((2, 2, 2)), [1e308, -1e308], len]
)
def test_no_answer_makes_a_check_raise_or_warn(odd):
    for name in check.exercises:
        assert check(name, odd).status == "wrong"
    assert check("double", lambda v: odd).status == "wrong"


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


def test_a_function_has_a_part_for_each_thing_that_it_returns():
    ends = Function(lambda v: (v[0], v[-1]), [([1, 2],), ([1, 5, 7],)])
    assert ends.check(lambda v: (v[0], v[1])).parts == (True, False)
    assert ends.check(lambda v: (v[0], v[-1])).parts == (True, True)


def test_unlike_parts_are_judged_one_by_one():
    both = Parts({"H": Value([[2, 1], [1, 3]]), "kind": Value("bowl")})
    assert both.check([[2, 1], [1, 3]], "a bowl").parts == (True, True)
    verdict = both.check([[4, 2], [2, 6]], "bowl")
    assert verdict.parts == (False, True)
    assert verdict.message.startswith("`kind` is right. `H`: Your answer is twice")
    assert both.check(..., "...").status == "unwritten"
    assert "takes 2 answers" in both.check(1).message


FORMS = [
    list,
    iter,
    pd.Series,
    pd.DataFrame,
    sympy.Matrix,
    lambda v: v[:, None],
    lambda v: v[None, :],
    lambda v: v + 0j,
    lambda v: [*map(Fraction, v)],
    lambda v: [*map(str, v)],
    lambda v: (v[:1], *v[1:]),
]


@pytest.mark.parametrize("form", FORMS)
def test_a_form_changes_no_verdict_and_drives_a_picture_too(form):
    def double(v):
        return form(2 * v)

    assert check("double", double).passed
    assert attempt(double, np.array([1.0, 2, 4]), shape=(3,)).tolist() == [2, 4, 8]
    random = np.random.default_rng(0)
    for _ in range(30):
        right = random.integers(-2000, 2000, random.integers(2, 5)).astype(float)
        assert Value(right).check(form(right)).passed
        wrong = right.copy()
        wrong[-1] += 3
        assert Value(right).check(form(wrong)).parts == (*[True] * (len(right) - 1), False)


def test_a_column_gets_a_remark_but_is_no_row_of_a_matrix():
    assert "np.ravel" in check("pair", [[2], [1]]).message
    assert check("pair", [2, 1]).message == ""
    assert "transpose" in Value([[2, 1]]).check([[2], [1]]).message
    assert not Value([[1, 2], [3, 4]]).check([1, 2, 3, 4]).passed


def test_a_whole_number_may_be_rounded_but_not_off_by_one():
    assert Value(12346).check(12350).passed
    assert not Value(1234).check(1235).passed


def test_homework_is_told_slips_of_notation_but_no_mathematics():
    product = Function(lambda A, x: A @ A @ x + x, [(np.array([[1.0, 2], [0, 3]]), np.ones(2))])

    def entrywise(A, x):
        return (A * A) @ x + x

    def minus(A, x):
        return A @ A @ x - x

    assert "`@`" in product.check(entrywise, reveal=False).message
    assert "sign" in product.check(minus).message
    assert not product.check(minus, reveal=False).named
    assert "7" not in Value([7, 14, 35]).check([1, 2, 5], reveal=False).message


def test_a_function_with_effects_is_run_only_as_it_was_written():
    calls = []

    def logged(v):
        calls.append(v)
        return v + 2

    assert not check("double", logged).named
    assert len(calls) == 2


STACK = np.r_


def with_indexer(v):
    return np.r_[v[:1], v[1:]] * np.pi


def with_local_indexer(v):
    stack = np.r_
    return stack[v] ** 3


def with_global_indexer(v):
    return STACK[v] ** 3


def with_long_loop(v):
    count = 50_000
    for _ in range(count):  # an edit makes this `count ** 2`
        pass
    return v**3


@pytest.mark.parametrize(
    "function", [with_indexer, with_local_indexer, with_global_indexer, with_long_loop]
)
def test_the_search_for_a_repair_ends(function):
    assert check("double", function).status == "wrong"


def test_a_wrong_index_is_not_called_a_wrong_sign():
    last = Function(lambda v: v[-1], [([1, 4],), ([1, 5, 7],)])
    assert "wrong entry" in last.check(lambda v: v[1]).message


def test_a_wrong_part_alone_names_no_mistake():
    verdict = check("pair", 2, 8.3)
    assert verdict.message.startswith("The first is right")
    assert not verdict.named


ANSWERS = read_answers(Path(__file__).with_name("answers.txt"))


def test_varied_answers_to_the_lessons_are_accepted_or_have_their_mistake_named():
    verdicts = [(answer, run(answer)) for answer in ANSWERS]
    unfair = [(a.cell, v) for a, v in verdicts if outcome(a, v) not in ("accepted", "named")]
    assert len(verdicts) > 100
    assert unfair == []


def test_a_mistake_may_raise_on_a_later_case():
    cases = [(np.array([[1.0, 2], [0, 1]]),), (np.ones((3, 2)),)]
    gram = Function(lambda A: A.T @ A, cases, {"No transpose.": lambda A: A @ A})
    assert gram.check(lambda A: A @ A).message == "No transpose."
    assert "twice" in gram.check(lambda A: 2 * A.T @ A).message
