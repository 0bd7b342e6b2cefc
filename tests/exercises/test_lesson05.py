"""The numbers in lesson 05's prose and predictions, and its checks."""

import numpy as np
import pytest

from lessons_lib import datasets
from lessons_lib.exercises.lesson05 import ask, check
from tests.exercises.prose import Prose

prose = Prose("05")


def test_the_worked_table():
    row = "| | @ | @ | @ | @ |"
    x, y, xy, xx = np.array(prose.numbers("tiny", 3 * row), dtype=float).reshape(3, 4).T
    assert (list(xy), list(xx)) == (list(x * y), list(x * x))
    means = r"\mu_x = @$ | $\mu_y = @$ | $\rho = @$ | $s^2 = @$"
    prose.says("tiny", means, *np.mean([x, y, xy, xx], axis=1))
    prose.says("tiny", "**sum** | @ | @ | @ | @ |", *np.sum([x, y, xy, xx], axis=1))
    a, b = np.polyfit(x, y, 1)
    residuals = y - a * x - b
    prose.says("tiny-numpy", "$@$, $@$ and $@$, so $R = @$", *residuals, residuals @ residuals)
    prose.says("tiny-result", r"{2/3} = @, \\", a)
    prose.says("tiny-result", r"\cdot 2 = @ .", b)
    (Sxx, Sxy), (_, Syy) = 2 * np.cov(x, y)
    prose.says("forms-meaning", "0 + 0 = @$ and $S_{xx} = 1 + 0 + 1 = @$", Sxy, Sxx)
    prose.says("ex8", "S_{xy} = @$, $S_{xx} = @$ and $S_{yy} = @$", Sxy, Sxx, Syy)
    r = np.corrcoef(x, y)[0, 1]
    prose.says("ex8", "So $r = @$ and $R^2 = @$", r, r**2)


def test_galton_both_ways():
    galton = datasets.galton()
    x, y = galton.midparent_in, galton.child_in
    forward, backward = np.polyfit(x, y, 1)[0], np.polyfit(y, x, 1)[0]
    prose.says("galton-title", "heights of @ adult", len(x))
    prose.says("galton-title", "slope $@$", forward)
    summary = r"$r = @$, with $\sigma_x = @$ for the parents and $\sigma_y = @$"
    prose.says("correlation-example", summary, np.corrcoef(x, y)[0, 1], np.std(x), np.std(y))
    prose.says("correlation-example", "/ 1.79 = @$", forward)
    prose.says("correlation-example", "/ 2.52 = @$", backward)
    inverse, _, other = ask("galton").choices
    assert f"1 / {forward:.2f} = {1 / round(forward, 2):.2f}" in inverse.text
    assert f"It is {backward:.2f}." in other.explanation


def test_anscombes_sets_agree_to_two_decimals():
    table = datasets.anscombe()
    sets = [(table.x[table.set == name], table.y[table.set == name]) for name in set(table.set)]
    figures = {(*np.polyfit(*xy, 1).round(2), round(np.corrcoef(*xy)[0, 1] ** 2, 2)) for xy in sets}
    assert (len(sets), len(figures)) == (4, 1)


def test_other_figures():
    x = np.arange(1, 11)
    prose.says("anscombe-meaning", "10$ have $R^2 = @$", np.corrcoef(x, x**2)[0, 1] ** 2)
    hubble = datasets.hubble()
    slope = np.linalg.lstsq(np.c_[hubble.distance_mpc], hubble.velocity_km_s)[0]
    prose.says("ex7-help", "give $@$ km/s", *slope)


def test_answers_agree_with_numpy():
    points = prose.numbers("ex1", ", ".join(4 * ["$(@, @)$"]))
    x, y = np.array(points, dtype=float).reshape(4, 2).T
    assert check("by_hand", np.polyfit(x, y, 1)).passed
    sx, sy, r = map(float, prose.numbers("ex8", r"\sigma_x = @$, $\sigma_y = @$ and $r = @$"))
    u, v = np.array([[1, 1, -1, -1], [1, -1, 1, -1]])  # uncorrelated, each with variance 1
    x, y = sx * u, sy * (r * u + np.sqrt(1 - r**2) * v)
    (a, _), (R,), *_ = np.polyfit(x, y, 1, full=True)
    assert check("correlation", a, np.polyfit(y, x, 1)[0], 1 - R / (y @ y)).passed


@pytest.mark.parametrize(
    ("name", "answer", "complaint"),
    [
        ("plus_sign", ([-1, 0, 1], [1, 2, 3]), "does give"),
        ("plus_sign", ([2, 2], [1, 3]), "cannot be used"),
        ("flat_hessian", ([2, 2],), "at least three"),
        ("flat_hessian", ([2, 2, 3],), "is positive"),
        ("hidden_relation", ([-1, 0, 1], [1, 0, 1]), "at least five"),
        ("hidden_relation", ([0, 0, 1, 2, 2], [1, 2, 0, 1, 2]), "its own x"),
        ("hidden_relation", (range(5), [1] * 5), "are equal"),
        ("hidden_relation", (range(5), range(5)), "not 0 yet"),
    ],
)
def test_each_complaint(name, answer, complaint):
    assert complaint in check(name, *answer).message
