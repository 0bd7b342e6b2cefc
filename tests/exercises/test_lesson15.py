"""Lesson 15's prose and answers, against statsmodels and sympy."""

import re

import numpy as np
import statsmodels.api as sm
import sympy as sp

from lessons_lib.data import datasets
from lessons_lib.exercises.lesson15 import check
from tests.exercises.prose import Prose

lesson = Prose("15")
X, Y, D, H = np.array(lesson.table("hand"), dtype=float)


def wls(x, y, weights=1.0):
    return sm.WLS(np.array(y, float), sm.add_constant(np.array(x, float)), weights=weights).fit()


def influence(x, y):
    return sm.OLS(y, sm.add_constant(np.array(x, float))).fit().get_influence()


def test_leverage_and_influence_by_hand():
    found, others = influence(X, Y), wls(X[:-1], Y[:-1])
    assert np.allclose([D, H], [X - X.mean(), found.hat_matrix_diag])
    x = lesson.numbers("ex1", "x = @, @, @, @, @$")
    assert check("leverages", influence(x, Y).hat_matrix_diag).passed
    lesson.says("shortcut-hand", r"\varepsilon = @$ and $h = @", found.resid[-1], H[-1])
    lesson.says("shortcut-hand", "/ 0.4 = @", Y[-1] - others.predict([1, X[-1]])[0])
    lesson.says("shortcut-hand", "y = @x + @", *others.params[::-1])
    lesson.says("cook-hand", "1.2) = @", found.cooks_distance[0][-1])


def test_left_out_residuals_are_those_of_fitting_again():
    def by_refitting(x, y):
        return [
            y[i] - np.polyval(np.polyfit(np.delete(x, i), np.delete(y, i), 1), x[i])
            for i in range(len(x))
        ]

    assert check("left_out", by_refitting).passed
    assert not check("small_residual", X, Y).passed
    assert "leverage 1" in check("small_residual", *lesson.arguments("one", 2)).message


def test_a_mistyped_far_point_has_a_residual_like_the_others():
    x, y = lesson.arguments("hidden", 2)
    residuals = abs(wls(x, [*y[:-1], 0]).resid)
    assert residuals[-1] < np.median(residuals[:-1])


def test_engel():
    d = datasets.engel()
    cook = influence(d.income, d.food_expenditure).cooks_distance[0]
    assert np.allclose(lesson.run("first", "engel").cook, cook)
    assert cook.argmax() == d.income.argmax()
    others = d.income < d.income.max()
    whole, without = (
        wls(d.income, d.food_expenditure),
        wls(d.income[others], d.food_expenditure[others]),
    )
    before, after = whole.params[1], without.params[1]
    lesson.says("engel-meaning", "D = @", cook.max())
    lesson.says(
        "engel-meaning",
        "from $@$ to $@$. That is a change of @%",
        before,
        after,
        100 * (after / before - 1),
    )


def test_weighted_lines_by_hand():
    *points, w1, w2, w3 = lesson.numbers(
        "weighted-hand", "$(@, @)$, $(@, @)$ and $(@, @)$ the weights $@$, $@$ and $@$"
    )
    A, W = sp.Matrix([[1, x] for x in points[::2]]), sp.diag(w1, w2, w3)
    system = A.T * W * A.row_join(sp.Matrix(points[1::2]))
    lesson.says("weighted-hand", "$@b + @a = @$ and $@b + @a = @$", *system)
    lesson.says("weighted-hand", "@ + @ + @ = @$. In", *(W * A[:, 1]), system[0, 1])
    lesson.says("weighted-hand", "a = @$ and $b = @", *system.rref()[0][:, 2][::-1])
    *points, s1, s2, s3 = lesson.numbers(
        "ex5",
        "$(@, @)$, $(@, @)$ and $(@, @)$ were measured with the standard deviations "
        "$@$, $@$ and $@$",
    )
    line = wls(points[::2], points[1::2], np.array([s1, s2, s3], float) ** -2)
    assert check("weighted_line", *line.params[::-1]).passed


def test_the_simulation_shows_what_the_text_says(capsys):
    exec(lesson.cells["simulation"], vars(lesson.run("first", "engel", "weighted-engel")))
    ordinary, weighted = np.array(
        re.findall(r"(\d\.\d+), .* (\d\.\d+)\n +(\d+)%", capsys.readouterr().out), float
    )
    assert ordinary[0] == weighted[0] == 0.5
    assert ordinary[1] > 2 * weighted[1]
    assert 45 < ordinary[2] < 60 and 92 <= weighted[2] <= 98
