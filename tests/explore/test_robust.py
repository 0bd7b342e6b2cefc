from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

from lessons_lib.explore.gallery.robust import TIE, Robust
from tests.scene.reading import named_numbers


def best_lines(x, y):
    """Every line through two points that has the least L, in exact fractions."""
    points = [(Fraction(float(u)), Fraction(float(v))) for u, v in zip(x, y, strict=True)]
    losses = {}
    for (x1, y1), (x2, y2) in combinations(points, 2):
        if x1 != x2:
            a = (y2 - y1) / (x2 - x1)
            losses[a, y1 - a * x1] = sum(abs(v - y1 - a * (u - x1)) for u, v in points)
    least = min(losses.values())
    return [line for line, loss in losses.items() if loss == least], float(least)


@pytest.mark.parametrize("seed", range(5))
def test_both_lines_and_the_rings_of_l_after_a_wild_move(seed):
    x, y = np.random.default_rng(seed).normal(size=(2, 3 + 4 * seed))
    state = Robust(x, y)
    state.move(1, y=30)
    state.settle()
    y[1] = 30
    scene, ([line], least) = state.scene(), best_lines(x, y)
    numbers = named_numbers(scene)
    assert [numbers["a"], numbers["b"]] == pytest.approx(np.polyfit(x, y, 1))
    assert [numbers["L1 a"], numbers["L1 b"], numbers["L"]] == pytest.approx([*line, least])
    valley = scene.panels[2]
    assert all(axis.holds(float(v)) for axis, v in zip(valley.axes, line, strict=True))
    for k, ring in enumerate(valley.marks[1:6], start=1):
        rises = [abs(y - a * x - b).sum() - least for a, b in ring.rows]
        assert rises == pytest.approx([k * 0.6 * len(x) * state.window.gap] * len(rises), rel=0.01)


def test_a_tie_is_announced_exactly_when_there_is_one():
    rng, ties = np.random.default_rng(0), 0
    for _ in range(150):
        x, y = rng.integers(0, 4, (2, 6))
        if np.ptp(x):
            tied = len(best_lines(x, y)[0]) > 1
            assert (Robust(x, y, landscapes=False).scene().notice == TIE) == tied, (x, y)
            ties += tied
    assert 10 < ties < 140


def test_equal_x_get_a_notice_and_recover():
    state = Robust([2, 2, 2], [1, 2, 4])
    state.settle()
    assert "are equal" in state.scene().notice
    state.move(0, x=1)
    assert named_numbers(state.scene())["L"] == pytest.approx(2)


def test_the_students_line_is_scored_or_its_failure_told():
    x, y = [1, 2, 3], [2, 4, 3]
    assert named_numbers(Robust(x, y, your_fit=lambda x, y: (0.5, 2)).scene())["your L"] == 2
    assert "ZeroDivisionError" in Robust(x, y, your_fit=lambda x, y: 1 / 0).scene().notice


def test_many_points_have_lines_but_no_landscapes():
    scene = Robust(*np.random.default_rng(0).normal(size=(2, 1001))).scene()
    assert len(scene.panels) == 2
    assert np.isfinite(named_numbers(scene)["L"])


@pytest.mark.parametrize("offset", [0, 1.7e9])
def test_from_any_earlier_line_it_reaches_a_least_one(offset):
    rng = np.random.default_rng(0)
    state = Robust(offset + np.arange(8), np.arange(8), landscapes=False)
    for _ in range(150):  # on so small a grid, points coincide and line up
        state.move(int(rng.integers(8)), offset + rng.integers(5), float(rng.integers(5)))
        numbers, (lines, least) = named_numbers(state.scene()), best_lines(state.x, state.y)
        assert numbers["L"] == pytest.approx(least)
        assert numbers["L1 a"] in [pytest.approx(float(a)) for a, _ in lines]


def test_it_follows_the_linear_programme_through_many_points():
    state = Robust(*np.random.default_rng(0).standard_t(2, size=(2, 5000)))
    for k in range(4):
        state.move(k, 40.0 * k, -30.0)
        assert named_numbers(state.scene())["L1 a"] == pytest.approx(state.fit_l1.a, rel=1e-9)
