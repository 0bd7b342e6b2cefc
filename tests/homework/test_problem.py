"""Partial and follow-through credit."""

import numpy as np
import pytest

from lessons_lib.exercises import Function, Parts, Value
from lessons_lib.homework import Problem
from lessons_lib.homework.four_digits import carried_error, is_rounding

LINE = Problem(
    {"mu_x, mu_y": Value([1 / 3, 100 / 7]), "a, b": Value([42.0, 2 / 7]), "y1": Value(42 + 2 / 7)},
    follow={"b": lambda a, mu_x, mu_y: mu_y - a * mu_x, "y1": lambda a, b: a + b},
)
RIGHT = {"mu_x": 1 / 3, "mu_y": 100 / 7, "a": 42, "b": 2 / 7}


@pytest.mark.parametrize(
    ("names", "answers", "share", "follows"),
    [
        ("a, b", {}, 1, False),
        ("a, b", {"b": 5}, 0.5, False),
        ("a, b", {"b": ...}, 0.5, False),
        ("a, b", {"a": 3, "b": 100 / 7 - 1}, 0.5, True),
        ("a, b", {"a": 3, "b": 5}, 0, False),
        ("a, b", {"mu_y": 20, "b": 6}, 1, True),
        ("a, b", {"mu_x": 0.3333, "mu_y": 14.29, "b": 14.29 - 42 * 0.3333}, 1, False),
        ("a, b", {"b": 14.29 - 42 * 0.3333}, 1, False),
        ("a, b", {"a": 0, "b": 100 / 7}, 0, False),
        ("a, b", {"mu_x": "?", "b": 1}, 0.5, False),
        ("y1", {"a": 3, "b": 5, "y1": 8}, 1, True),
        ("y1", {"a": 3, "b": 5, "y1": 42 + 2 / 7}, 1, False),
        ("y1", {"a": [1, 2], "b": 5, "y1": 6}, 0, False),
    ],
)
def test_each_right_step_earns_its_share(names, answers, share, follows):
    credit = LINE.credit(names, (RIGHT | answers).get)
    assert (credit.share, credit.follows, credit.verdict.passed) == (share, follows, share == 1)


def test_a_vector_among_several_answers_earns_by_its_entries():
    problem = Problem({"v, R": Parts({"v": Value([1, 2, 3, 4]), "R": Value(30)})})
    assert problem.credit("v, R", {"v": [1, 2, 3, 5], "R": 7}.get).share == 3 / 8


def test_follow_through_tells_the_student_to_go_back():
    verdict = LINE.credit("a, b", (RIGHT | {"mu_y": 20, "b": 6}).get).verdict
    assert "your own `mu_y`" in verdict.message and "work this part again" in verdict.message


def test_a_function_may_build_on_the_students_own_wrong_one():
    parts = {"f": Function(np.sin, [(1,)]), "g": Function(lambda x: np.sin(x) + 1, [(1,), (2,)])}
    problem = Problem(parts, follow={"g": lambda f: lambda x: f(x) + 1})
    assert problem.credit("g", {"f": np.cos, "g": lambda x: np.cos(x) + 1}.get).share == 1
    assert problem.credit("g", {"f": np.cos, "g": np.cos}.get).share == 0


def test_a_share_of_a_functions_result_must_hold_in_the_hidden_tests_too():
    problem = Problem({"f": Function(lambda x: (x, 2 * x), [(1,)])})
    hidden = [([(5,)], "five")]
    assert problem.credit("f", lambda _: lambda x: (x, 7), hidden).share == 0.5
    assert problem.credit("f", lambda _: lambda x: (1, 7), hidden).share == 0


def test_a_named_mistake_fails_even_inside_the_tolerance():
    problem = Problem({"v": Value(2.996, {"Half a step.": 2.998})})
    assert problem.credit("v", lambda _: 2.998).verdict.message == "Half a step."
    assert problem.credit("v", lambda _: 2.995).share == 1


def test_a_near_miss_is_told_from_a_wrong_answer():
    assert LINE.credit("y1", (RIGHT | {"y1": 42.5}).get).is_near
    assert not LINE.credit("y1", (RIGHT | {"y1": 45}).get).is_near


def test_a_formula_that_names_no_answer_is_refused():
    with pytest.raises(ValueError, match="names slope"):
        Problem({"b": Value(1)}, follow={"b": lambda slope: slope})


def test_the_bound_on_rounding_holds_for_pythons_own_rounding():
    for x, y in np.random.default_rng(0).lognormal(0, 4, (200, 2)):
        u, v = float(f"{x:.4g}"), float(f"{y:.4g}")
        assert is_rounding(u, x) and not is_rounding(u * 1.002 + 1e-8, x)
        bound = carried_error(np.subtract, [np.array(x), np.array(y)])
        assert abs((u - v) - (x - y)) <= bound * 1.001 <= 6e-4 * (x + y)
