import numpy as np
import pytest
import sympy as sp

from lessons_lib.exercises.lesson06 import check, hat_matrix


@pytest.mark.parametrize(
    ("name", "answer", "complaint"),
    [
        ("misprint", (np.eye(2), [0, 0]), "happens to equal"),
        ("misprint", (np.eye(2), [1, 1]), "happens to equal"),
        ("singular", ([2, 2], [2, -1]), "three points"),
        ("singular", ([2, 2, 2], [0, 0]), "proves nothing"),
        ("singular", ([1, 2, 3], [2, -1]), "independent columns"),
        ("singular", ([2, 2, 2], [1, -2]), "not 0 yet"),
    ],
)
def test_each_complaint(name, answer, complaint):
    assert complaint in check(name, *answer).message


@pytest.mark.parametrize(("x", "v"), [([0, 0, 0], [0, 5]), ([0.1] * 4, [-0.3, 3])])
def test_other_dependent_columns_are_accepted(x, v):
    assert check("singular", x, v).passed


def test_the_derivations():
    X, y = sp.Matrix(3, 2, sp.symbols("x:6")), sp.Matrix(sp.symbols("y:3"))
    beta, v = sp.Matrix(sp.symbols("b a")), sp.Matrix(sp.symbols("v:2"))

    def R(beta):
        return (y - X * beta).T * (y - X * beta)

    quadratic = beta.T * X.T * X * beta - 2 * (X.T * y).T * beta + y.T * y
    assert (R(beta) - quadratic).expand().is_zero_matrix
    assert (R(beta).jacobian(beta).T - 2 * X.T * (X * beta - y)).expand().is_zero_matrix
    rise = -2 * v.T * X.T * (y - X * beta) + (X * v).T * (X * v)
    assert (R(beta + v) - R(beta) - rise).expand().is_zero_matrix


@pytest.mark.parametrize(
    ("x", "y", "XtX", "Xty", "beta"),
    [
        ([1, 2, 3], [2, 4, 3], [3, 6, 6, 14], [9, 19], [2, sp.S.Half]),
        ([0, 1, 2, 3], [2, 1, 6, 7], [4, 6, 6, 14], [16, 34], [1, 2]),
    ],
)
def test_the_sums_by_hand(x, y, XtX, Xty, beta):
    X, y = sp.Matrix([[1, value] for value in x]), sp.Matrix(y)
    assert (list(X.T * X), list(X.T * y), list(X.solve_least_squares(y))) == (XtX, Xty, beta)


def test_projecting_twice_changes_nothing():
    P = hat_matrix(np.random.default_rng(0).normal(size=(5, 2)))
    assert np.allclose(P @ P, P)
