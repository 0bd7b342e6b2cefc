"""What lesson 10 says, and the complaints of its checks."""

import math

import numpy as np
import pytest

from lessons_lib import datasets, fit, fit_l1
from lessons_lib.exercises.lesson10 import SAMPLES, check
from lessons_lib.explore.kinks import has_ties
from lessons_lib.maths.formulas import absolute_error

SQUARE = [0, 0, 1, 1], [0, 1, 0, 1]


def test_the_three_points():
    x, y = SAMPLES[0]
    assert fit_l1(x, y).beta == pytest.approx([1.5, 0.5])
    assert [fit_l1(x, y).absolute_error, fit(x, y).absolute_error] == pytest.approx([1.5, 2])


def test_the_search_has_one_right_answer_on_each_sample():
    assert not any(has_ties(x, fit_l1(x, y).residuals) for x, y in SAMPLES)
    assert check("pairs", lambda x, y: fit_l1(x, y).beta[::-1]).passed


@pytest.mark.parametrize("seed", range(5))
def test_distance_from_the_line_does_not_matter(seed):
    x, y = np.random.default_rng(seed).normal(size=(2, 9))
    line = fit_l1(x, y)
    assert fit_l1(x, y + 5 * line.residuals).beta == pytest.approx(line.beta)


def test_engels_richest_household():
    engel = datasets.engel()
    x, y = engel.income, engel.food_expenditure
    rest = x < x.max()
    squares, absolute = (f(x[rest], y[rest]).a - f(x, y).a for f in (fit, fit_l1))
    assert round(squares / absolute) == 5
    assert (len(x), math.comb(len(x), 2)) == (235, 27_495)


def test_the_outlier_carries_the_line_a_short_way():
    x = [8.6, 0.5, 1.3, 2.4, 3.1, 4.2, 5.0, 6.1, 6.8, 7.9, 9.7]
    rest = [2.1, 2.2, 3.5, 3.4, 4.6, 4.7, 5.9, 5.8, 7.1, 8.0]
    far, below, carried, above, high = (fit_l1(x, [y, *rest]).a for y in (1, 7.2, 7.4, 7.6, 9))
    assert (far, high) == pytest.approx((below, above))
    assert below < carried < above


@pytest.mark.parametrize("height", [7.9, 4, 0, -100])
def test_a_long_lever_turns_the_line_about_the_second_point(height):
    line = fit_l1([8, 0, 1, 2, 3], [height, 0, 1, 2, 3])
    assert line.predict([1, 8]) == pytest.approx([1, height])


def test_the_levers_balance_at_five():
    y = np.array([0, 0, 1, 2, 3])
    assert [fit_l1([x, 0, 1, 2, 3], y).a for x in (2.5, 4.99)] == [1, 1]
    assert fit_l1([5.01, 0, 1, 2, 3], y).a < 0
    balanced = np.array([5, 0, 1, 2, 3])
    assert has_ties(balanced, fit_l1(balanced, y).residuals)
    x = np.array([100, 0, 1, 2, 3])
    assert fit_l1(x, y).a == pytest.approx(-1 / 99)
    assert (round(fit_l1(x, y).absolute_error), absolute_error(x, y, 1, 0)) == (4, 100)


def test_the_temperatures_and_the_loaves():
    typed, meant = [22, 19, 114, 24, 21], [22, 19, 24, 24, 21]
    assert check("mistyped", np.mean(typed), np.median(typed)).passed
    assert np.mean(meant) == np.median(meant) == 22
    wanted = np.array([28, 33, 32, 38, 60, 42, 47])

    def cheapest(over, short):
        return min(
            range(70), key=lambda b: np.maximum(over * (b - wanted), short * (wanted - b)).sum()
        )

    assert check("loaves", cheapest(1, 3)).passed
    assert "swapped" in check("loaves", cheapest(3, 1)).message
    assert "median" in check("loaves", cheapest(1, 1)).message
    assert "mean" in check("loaves", wanted.mean()).message


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (("tie", [1, 1], [0, 1], (0, 0), (0, 1)), "two different x"),
        (("tie", *SQUARE, (1, 0), (1, 0)), "same line"),
        (("tie", *SQUARE, (0, 2), (1, 0)), "than your first"),
        (("tie", *SQUARE, (1, 0), (0, 2)), "second has a larger"),
        (("tie", *SQUARE, (0, 0.3), (0.1, 0.7)), "Both are best"),
        (("lever", 2, -1000), "still does not fall"),
        (("lever", -50, 9), "outvoted"),
    ],
)
def test_each_example_gets_its_own_reply(answer, words):
    assert words in check(*answer).message
