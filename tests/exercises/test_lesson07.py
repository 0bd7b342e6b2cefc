"""What lesson 07 says, and the complaints of its checks."""

import numpy as np
import pytest
import sympy as sp
from numpy.polynomial import Polynomial

from lessons_lib import datasets
from lessons_lib.exercises.lesson07 import check
from tests.exercises.prose import Prose

LESSON = Prose("07")


def parabola_matrix(x):
    return sp.Matrix([[1, value, value**2] for value in x])


def test_the_parabola_by_hand():
    *rows, sums = LESSON.table("hand-table")
    assert all(row[2:] == [x**2, x**3, x**4, x * y, x**2 * y] for row in rows for x, y in [row[:2]])
    assert sums == [sum(column) for column in zip(*rows, strict=True)]
    X, y = parabola_matrix(row[0] for row in rows), sp.Matrix([row[1] for row in rows])
    assert LESSON.matrices("hand-system") == [X.T * X, X.T * y]
    beta = X.solve_least_squares(y)
    LESSON.says("hand-solve", "$y = @ + x + @x^2$", beta[0], beta[2])
    LESSON.says("hand-solve", r"\beta_1 = @", beta[1])
    residuals = y - X * beta
    LESSON.says("hand-check", "fitted values are $(@, @, @, @, @)", *X * beta)
    LESSON.says("hand-check", "residuals are $(@, @, @, @, @)", *residuals)
    LESSON.says("held-rmse", r"\approx @", residuals.norm() / sp.sqrt(len(y)))


def test_the_students_parabola():
    points = LESSON.numbers("parabola", "$(@, @)$, $(@, @)$, $(@, @)$, $(@, @)$")
    X, y = parabola_matrix(points[::2]), sp.Matrix(points[1::2])
    assert LESSON.matrices("parabola-help") == [X.T * X, X.T * y]
    assert check("parabola_by_hand", list(map(float, X.solve_least_squares(y)))).passed
    line = Polynomial.fit(*np.array(points, dtype=float).reshape(-1, 2).T, 1).convert().coef
    assert "best line" in check("parabola_by_hand", [*line, 0]).message


def test_degree_nine_overfits_and_the_cubic_is_near_the_best():
    data = LESSON.run("first", "over-explore")
    curves = [Polynomial.fit(data.x, data.y, degree) for degree in range(10)]
    errors = [np.linalg.norm(data.y_new - curve(data.x_new)) for curve in curves]
    LESSON.says("over-meaning", "about @ times that of degree 3", errors[9] / errors[3])
    assert errors[3] < 1.02 * min(errors) < min(errors[:3])


def test_degree_eight_predicts_negative_co2():
    early = datasets.co2()[datasets.co2().year < 1990]
    (degree,) = LESSON.numbers("beyond-meaning", "Degree @ has")
    (year,) = LESSON.numbers("beyond-meaning", "by the end of @")
    assert Polynomial.fit(early.decimal_year, early.co2_ppm, int(degree))(float(year + 1)) < 0


@pytest.mark.parametrize(
    "exponents, said", [(range, "highest power"), (lambda p: range(1, p + 1), "column of ones")]
)
def test_a_range_that_is_one_short_is_named(exponents, said):
    verdict = check("design", lambda x, p: np.column_stack([x**k for k in exponents(p)]))
    assert said in verdict.message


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
        ("high_r_squared", [range(6), range(6)], "lie on a line"),
        ("high_r_squared", [range(6), [0, 11, 20, 31, 40, 51]], "hundredth"),
    ],
)
def test_complaints(name, answer, said):
    assert said in check(name, *answer).message


def test_the_test_error_is_drawn_only_as_far_as_the_student_has_gone():
    data = LESSON.run("first", "over-explore")
    picture = eval(LESSON.cells["over-explore"].splitlines()[-1], vars(data))

    def degrees_drawn():
        marks = picture.state.scene().panels[1].marks
        return [len(mark.points) for mark in marks if mark.label == "test"]

    assert degrees_drawn() == [1]
    picture.degree = 9
    assert degrees_drawn() == [10]
