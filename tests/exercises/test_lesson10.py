"""What lesson 10 says, and the complaints of its checks."""

import math
import subprocess
import sys
from itertools import combinations

import numpy as np
import pytest

from lessons_lib import fit, fit_l1
from lessons_lib.exercises.lesson10 import SAMPLES, check
from lessons_lib.explore.kinks import has_ties
from tests.exercises.prose import Prose

LESSON = Prose("10")
SQUARE = [0, 0, 1, 1], [0, 1, 0, 1]


def test_the_three_points_by_hand():
    x, y = np.array(LESSON.arguments("tiny", 2))
    squares = np.polyfit(x, y, 1)
    residuals = y - np.polyval(squares, x)
    LESSON.says("ex1", "$y = @x + @$", *squares)
    LESSON.says("ex1", "$@$, $@$ and $@$, so its $L$ is $@$", *residuals, abs(residuals).sum())
    lines = [np.polyfit(x[[i, j]], y[[i, j]], 1) for i, j in combinations(range(3), 2)]
    losses = [abs(y - np.polyval(line, x)).sum() for line in lines]
    assert [float(L) for (L,) in LESSON.table("tiny-list")] == pytest.approx(losses)
    LESSON.says("tiny-list", "LAD line is $y = @x + @$", fit_l1(x, y).a, fit_l1(x, y).b)


def test_the_search_has_one_right_answer_on_each_sample():
    assert not any(has_ties(x, fit_l1(x, y).residuals) for x, y in SAMPLES)
    assert check("pairs", lambda x, y: fit_l1(x, y).beta[::-1]).passed


def test_engels_richest_household():
    engel = LESSON.run("outlier", "engel-data")
    x, y = engel.income, engel.food
    rest = x < x.max()
    squares, absolute = (f(x[rest], y[rest]).a - f(x, y).a for f in (fit, fit_l1))
    LESSON.says("engel-meaning", "about @ times", squares / absolute)
    LESSON.says("engel-title", "@ households make @ pairs", len(x), math.comb(len(x), 2))


def test_the_outlier_moves_the_line_only_a_short_way():
    data = LESSON.run("outlier")
    slopes = [fit_l1(data.x, [y, *data.y[1:]]).a for y in (1, 7.2, 7.4, 7.6, 9)]
    far, below, carried, above, high = slopes
    assert (far, high) == pytest.approx((below, above))
    assert below < carried < above


def test_where_leverage_starts_to_win():
    x, y = LESSON.arguments("lever", 2)
    (pivot,) = LESSON.numbers("lever-meaning", "points, $x_0 = @$")
    line = fit_l1(x, [0, *y[1:]])
    assert line.predict([float(pivot), x[0]]) == pytest.approx([pivot, 0])
    balance = float(*LESSON.numbers("lever-meaning", "that point is at $x = @$"))
    near, far = (fit_l1([balance + step, *x[1:]], [0, *y[1:]]).a for step in (-0.01, 0.01))
    assert far < 0 < near == 1
    point = LESSON.numbers("ex4-help", "With $(@, @)$")
    line = fit_l1([float(point[0]), *x[1:]], [float(point[1]), *y[1:]])
    LESSON.says("ex4-help", "of about $@$", line.absolute_error)
    LESSON.says("ex4-help", "slope is $@$", line.a)


def test_the_temperatures():
    typed = np.array(LESSON.numbers("ex2", "typed in as $@, @, @, @, @$"), dtype=float)
    assert check("mistyped", np.mean(typed), np.median(typed)).passed


def test_the_loaves():
    wanted = np.array(LESSON.numbers("ex6", "wanted $@, @, @, @, @, @, @$"), dtype=float)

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
        (("lever", 2, -1000), "not negative yet"),
        (("lever", 4.9, -20), "not negative yet"),
        (("lever", 5, -20), "extreme x"),  # one of several best lines falls
        (("lever", -50, 9), "extreme x"),
    ],
)
def test_each_example_gets_its_own_reply(answer, words):
    assert words in check(*answer).message


def test_each_line_of_the_three_points_wins_on_its_own_loss():
    x, y = map(np.array, LESSON.arguments("tiny", 2))
    lad, ols = y - fit_l1(x, y).predict(x), y - np.polyval(np.polyfit(x, y, 1), x)
    LESSON.says("tiny-list", "line's ($@$ against $@$)", abs(lad).sum(), abs(ols).sum())
    LESSON.says("tiny-list", "greater ($@$ against $@$)", lad @ lad, ols @ ols)


def test_the_examples_are_checked_without_scipy():
    code = (
        "import sys; sys.modules['scipy'] = None;"
        "from lessons_lib.exercises.lesson10 import check;"
        f"assert check('lever', 20, -20).passed and check('tie', *{SQUARE}, (1, 0), (0, 1)).passed"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
