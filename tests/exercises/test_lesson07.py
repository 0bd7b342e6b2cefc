"""Lesson 07's numbers, and the complaints of its checks."""

import numpy as np
import pytest
import sympy

from lessons_lib import bases, datasets, fit
from lessons_lib.exercises.lesson07 import check, held_out_error


def test_degree_nine_is_exact_and_predicts_twice_as_badly_as_the_cubic():
    random, x = np.random.RandomState(11), np.linspace(-1, 1, 10).round(2)
    y = (2 + np.sin(3 * x) + random.normal(0, 0.25, 10)).round(2)
    more = np.random.RandomState(3)
    x_new = more.uniform(-1, 1, 30)
    y_new = 2 + np.sin(3 * x_new) + more.normal(0, 0.25, 30)
    errors = [held_out_error(x, y, x_new, y_new, p) for p in range(10)]
    assert fit(x, y, bases.polynomial(9)).r_squared == 1
    assert errors[3] < 1.02 * min(errors) and round(errors[9] / errors[3]) == 2


def test_the_highest_r_squared_forecasts_negative_co2():
    early = datasets.co2()[datasets.co2().year < 1990]
    fits = [fit(early.decimal_year, early.co2_ppm, bases.polynomial(p)) for p in (1, 2, 8)]
    assert max(fits, key=lambda f: f.r_squared).predict(2001.5) < 0


@pytest.mark.parametrize("x", [(0, 0, 1, 1), (2, 1, 2, 3), (1, 2, 3, 4)])
@pytest.mark.parametrize("p", range(4))
def test_columns_are_independent_with_enough_different_x(x, p):
    X = sympy.Matrix([[value**k for k in range(p + 1)] for value in x])
    assert (X.T * X).is_positive_definite == (len(set(x)) > p)


@pytest.mark.parametrize(
    "exponents, said", [(range, "highest power"), (lambda p: range(1, p + 1), "column of ones")]
)
def test_a_range_that_is_one_short_is_named(exponents, said):
    assert (
        said in check("design", lambda x, p: np.column_stack([x**k for k in exponents(p)])).message
    )


def test_adding_a_steep_line_raises_r_squared_and_multiplying_does_not():
    x = np.arange(6)
    assert "not above" in check("high_r_squared", x, 100 * x**2).message
    assert check("high_r_squared", x, x**2 + 100 * x).passed


@pytest.mark.parametrize(
    "name, answer, said",
    [
        ("singular", [[0, 1]], "four points"),
        ("singular", [[1, 1, 1, 1]], "all x equal"),
        ("singular", [[0, 1, 2, 2]], "three different"),
        ("high_r_squared", [[1, 2, 3], [1, 4, 9]], "six"),
        ("high_r_squared", [range(6), np.arange(6) ** 2], "not above"),
        ("high_r_squared", [range(6), range(6)], "lie on a line"),
        ("high_r_squared", [range(6), [0, 11, 20, 31, 40, 51]], "hundredth"),
    ],
)
def test_complaints(name, answer, said):
    assert said in check(name, *answer).message
