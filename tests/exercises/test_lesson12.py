"""What lesson 12 says, and the complaints of its checks. Digit counts vary, so margins are wide."""

import numpy as np
import pytest
import sympy as sp

from lessons_lib import datasets, fit
from lessons_lib.exercises.lesson12 import check, spread, uncentre
from lessons_lib.explore.gallery.digits import Digits
from lessons_lib.maths.formulas import normal_equation
from lessons_lib.maths.least_squares import by_elimination, by_qr, condition_number
from tests.maths.exact import correct_digits, exact_fit


def kept(degree, power):
    rows = Digits(degree=degree, power=power).scene().panels[-1].rows
    return {number.name: number.value for _, number in rows}


def test_cancellation():
    assert spread(1e9 + np.array([0, 1, 2])) == 0
    assert spread(1e9 + np.array([1, 2, 4])) == -128 == -np.spacing(1e18)
    assert np.var([1, 2, 4]) == pytest.approx(14 / 9)


def test_what_the_explorer_is_said_to_show():
    line, parabola, cubic = (kept(degree, 3) for degree in (1, 2, 3))
    assert 9 <= line["inverse"] <= 14
    assert cubic["inverse"] <= 2
    assert 5 <= cubic["QR"] <= 10
    assert 300 < parabola["kappa"] / line["kappa"] < 1000
    assert 300 < cubic["kappa"] / parabola["kappa"] < 1000
    assert kept(1, 9)["inverse"] <= 1
    assert round(np.log10(kept(1, 5)["kappa"])) == 5


@pytest.mark.parametrize("seed", range(3))
def test_the_normal_equation_squares_kappa_and_qr_does_not(seed):
    X = np.random.default_rng(seed).normal(size=(7, 3))
    assert np.linalg.cond(X.T @ X) == pytest.approx(np.linalg.cond(X) ** 2)
    assert np.linalg.cond(np.linalg.qr(X).R) == pytest.approx(np.linalg.cond(X))


def test_qr_by_hand():
    root2, root3 = sp.sqrt(2), sp.sqrt(3)
    Q, U = sp.Matrix([[1, 1], [1, 2], [1, 3]]).QRdecomposition()
    assert Q.T.tolist() == [[1 / root3] * 3, [-1 / root2, 0, 1 / root2]]
    assert U.tolist() == [[root3, 2 * root3], [0, root2]]
    projected = Q.T * sp.Matrix([2, 4, 3])
    assert list(projected) == [9 / root3, 1 / root2]
    assert list(U.solve(projected)) == [2, sp.Rational(1, 2)]


def test_the_way_back():
    x, c, *gamma = sp.symbols("x c g:3")
    centred = sum(g * (x - c) ** k for k, g in enumerate(gamma))
    assert sp.expand(centred - uncentre(gamma, c) @ [1, x, x**2]) == 0


def test_longley():
    longley = datasets.longley()
    factors, y = longley[longley.columns[1:]], longley.employed
    X = np.column_stack([np.ones(16), factors])
    exact = exact_fit(X, y)
    assert round(np.log10(condition_number(X)), 1) == 4.6
    assert 5 < correct_digits(normal_equation(X, y), exact) < 9.5
    assert correct_digits(by_qr(X, y), exact) > 9.5
    assert correct_digits(fit(factors, y).beta, exact) > 14


def test_only_a_solver_that_keeps_its_digits_passes():
    for solver in (normal_equation, by_elimination):
        assert "fewer than six" in check("qr_solver", solver).message
    for solver in (
        lambda X, y: np.linalg.lstsq(X, y)[0],
        lambda X, y: np.linalg.inv(np.linalg.qr(X).R) @ np.linalg.qr(X).Q.T @ y,
    ):
        assert check("qr_solver", solver).passed


@pytest.mark.parametrize(
    ("x", "words"),
    [([5, 5], "two different"), ([1e9, 1e9 + 1, 1e9 + 2], "exactly 0"), ([1, 2], "positive")],
)
def test_each_example_gets_its_own_reply(x, words):
    assert words in check("negative_spread", x).message
