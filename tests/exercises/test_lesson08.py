"""What lesson 08 says, and the complaints of its checks."""

import numpy as np
import pytest
import sympy as sp

from lessons_lib.exercises.lesson08 import check
from tests.exercises.prose import Prose

LESSON = Prose("08")


def wave(x, period):
    return [np.cos(2 * np.pi * x / period), np.sin(2 * np.pi * x / period)]


def solve(y, *columns):
    """The coefficients and R of the fit by a constant and these columns."""
    beta, (R,), *_ = np.linalg.lstsq(np.column_stack([np.ones(len(y)), *columns]), y)
    return beta, R


def test_what_each_function_does_for_co2():
    data = LESSON.run("first")
    t, ppm = data.t, data.ppm
    yearly, both = [t, *wave(t, 1)], [t, *wave(t, 1), *wave(t, 0.5)]
    LESSON.says("reading", "from $@$ to $@$", solve(ppm, t)[1], solve(ppm, *yearly)[1])
    LESSON.says("reading", "falls to $@$", solve(ppm, *both)[1])
    (jump,) = LESSON.numbers("break-meaning", "before $x = @$")
    beta, R = solve(ppm, *both, t > float(jump))
    LESSON.says("yours-try", "from $@$ to $@$", solve(ppm, *both)[1], R)
    LESSON.says("yours-try", "the jump, $@$", beta[-1])
    LESSON.says("combine", "for @ months", len(data.co2))


def test_the_example_design_matrix():
    x = LESSON.numbers("any-example", "$x = @, @, @, @$")
    assert LESSON.matrices("any-example") == [sp.Matrix([[1, sp.sqrt(t), 1 / t] for t in x])]


def test_the_season_by_hand():
    y = sp.Matrix(LESSON.numbers("hand", "y = (@, @, @, @)"))
    X = sp.Matrix([[1, sp.cos(sp.pi * x / 2), sp.sin(sp.pi * x / 2)] for x in range(4)])
    assert LESSON.matrices("hand") + LESSON.matrices("hand-solve") == [X, X.T * X, X.T * y]
    beta = X.solve_least_squares(y)
    LESSON.says("hand-result", "= (@, @, @)", *beta)
    x = np.linspace(0, 4, 40_001)
    curve = float(beta[0]) + np.array(beta[1:], dtype=float) @ wave(x, 4)
    LESSON.says("hand-result", "between $@$ and $@$", curve.min(), curve.max())
    LESSON.says("hand-peak", r"\approx @$ radians", np.pi / 2 * x[curve.argmax()])
    LESSON.says("hand-peak", r"x \approx @", x[curve.argmax()])


def test_the_sea_needs_the_sine():
    data = LESSON.run("first", "sea-explore")
    month, sea = data.month, data.sea
    LESSON.says("sea", "over @ years", len(set(data.nino.year)))
    LESSON.says("sea", "March ($x = @$)", month[sea.argmax()])
    LESSON.says("sea", "September ($x = @$)", month[sea.argmin()])
    assert solve(sea, wave(month, 12)[0], wave(month, 6)[0])[1] > 0.98 * solve(sea)[1]
    beta, _ = solve(sea, *wave(month, 12))
    LESSON.says("ex5", "my_peak(@, @, 12)", *beta[1:])
    x = np.linspace(0, 12, 12_001)
    season = beta[1:] @ wave(x, 12)
    LESSON.says("ex5-help", "is $@$ °C and the peak is at $x = @$", max(season), x[season.argmax()])


@pytest.mark.parametrize(
    "x, y, said",
    [
        ([0, 1], [1, 2], "three points"),
        ([1, 2, 3], [2, 4, 3], "exactly on a line"),
        ([1, 2, 3], [0.1, 0.2, 0.3], "origin"),
    ],
)
def test_complaints(x, y, said):
    assert said in check("from_one", x, y).message


def test_rounded_and_searched_answers_pass():
    def by_search(beta_cos, beta_sin, T):
        angle = np.linspace(0, 2 * np.pi, 100_000)
        wave = beta_cos * np.cos(angle) + beta_sin * np.sin(angle)
        return wave.max(), angle[wave.argmax()] * T / (2 * np.pi)

    def with_short_pi(x, T):
        return np.column_stack([x**0, np.cos(2 * 3.1416 * x / T), np.sin(2 * 3.1416 * x / T)])

    assert check("peak", by_search).passed
    assert check("season_matrix", with_short_pi).passed
    assert check("period", 1.9).passed and not check("period", 2).passed
