"""The numbers in lesson 04's prose and predictions, and its checks."""

import numpy as np
import sympy as sp

from lessons_lib import datasets
from lessons_lib.exercises.lesson04 import ask, check
from tests.exercises.prose import Prose

prose = Prose("04")
a, b = sp.symbols("a b")
POINTS = np.reshape(prose.numbers("exact", "$(@, @)$, $(@, @)$ and $(@, @)$"), (3, 2))
RESIDUALS = sp.Matrix([y - a * x - b for x, y in POINTS])
R = RESIDUALS.dot(RESIDUALS)


def test_the_bowl_of_the_three_points():
    printed = prose.numbers("bowl-expand", r"@a^2 + @ab + @b^2 \\ & @a @b + @ .")
    assert np.dot(printed, [a**2, a * b, b**2, a, b, 1]) == sp.expand(R)
    H = sp.hessian(R, (a, b))
    prose.says("bowl-rings", "$(@, @)$ and $(@, @)$, and the determinant $@$", *H, H.det())


def test_the_lines_that_are_scored_by_hand():
    prose.says("squares-why", "(-3)^2 = @$", R.subs({a: 2, b: 0}))
    line = dict(zip((a, b), prose.numbers("ex1-help", "$y = @x @$"), strict=True))
    prose.says("ex1-help", "residuals $@$, $@$ and $@$", *RESIDUALS.subs(line))
    prose.says("ex1-help", "squares is $@$", R.subs(line))
    assert check("by_hand", R.subs({a: 1, b: 2})).passed


def test_lines_through_no_point_one_or_two():
    none, one, two = (choice.explanation for choice in ask("hits").choices)
    assert f"R = {float(R.subs(sp.solve([R.diff(a), R.diff(b)]))):g}." in none
    through_one = min(sp.minimum(R.subs(b, y - a * x), a) for x, y in POINTS)
    assert f"R is {float(through_one):g}." in one
    pairs = [float(R.subs(sp.solve([RESIDUALS[i], RESIDUALS[i - 1]]))) for i in range(3)]
    assert "R = {:g}, {:g} and {:g},".format(*sorted(pairs, reverse=True)) in two


def test_hubble_target_and_the_cost_of_searching():
    hubble = datasets.hubble()
    (least,) = np.polyfit(hubble.distance_mpc, hubble.velocity_km_s, 1, full=True)[1]
    *thousands, percent = prose.numbers("goals", r"below $@\,@\,@$, you are within @%")
    assert 1 < np.polyval(thousands, 1000) / least < 1 + percent / 100
    values, unknowns = prose.numbers("grid-limits", "$@^{@}$ trials")
    prose.says("grid-limits", "about @ years", values**unknowns / 1e9 / (365.25 * 86400))


def test_each_complaint():
    assert "is not 0" in check("cancel", 10, 0).message
    assert "not above 50" in check("cancel", 1, 1).message
