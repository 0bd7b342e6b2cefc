"""The library's formulas are run on sympy symbols, so each test is a proof for four points."""

import numpy as np
import pytest
import sympy as sp

from lessons_lib.maths import formulas

x, y = sp.symarray("x", 4, real=True), sp.symarray("y", 4, real=True)
a, b = sp.symbols("a b", real=True)
R = sum((y[i] - a * x[i] - b) ** 2 for i in range(4))
BEST = sp.solve([R.diff(a), R.diff(b)], [a, b])


def same(ours, theirs):
    return all(sp.cancel(gap) == 0 for gap in np.ravel(np.array(ours) - np.array(theirs)))


def test_the_two_losses():
    assert same(formulas.squared_error(x, y, a, b), R)
    assert same(formulas.absolute_error(x, y, a, b), sum(map(sp.Abs, y - a * x - b)))


def test_gradient_and_hessian_are_the_derivatives_of_R():
    assert same(formulas.gradient(x, y, a, b), [R.diff(a), R.diff(b)])
    assert same(formulas.hessian(x), sp.hessian(R, [a, b]))


def test_the_hessians_determinant_is_the_spread_of_x():
    assert same(sp.Matrix(formulas.hessian(x)).det(), 4 * 4 * ((x - x.mean()) ** 2).sum())


def test_the_moments_restate_a_zero_gradient():
    rho, s2, mu_x, mu_y = formulas.moments(x, y)
    assert same([rho - a * s2 - b * mu_x, mu_y - a * mu_x - b], [-R.diff(a) / 8, -R.diff(b) / 8])


@pytest.mark.parametrize(
    "slope", [formulas.slope, formulas.slope_from_moments, formulas.slope_from_sums]
)
def test_each_form_of_the_slope_minimises_R(slope):
    assert same(slope(x, y), BEST[a])


def test_the_intercept_minimises_R():
    assert same(formulas.intercept(x, y), BEST[b])


def test_the_matrix_form_is_the_same_R():
    assert same(formulas.matrix_squared_error(formulas.design_matrix(x), y, np.array([b, a])), R)


def test_the_matrix_gradient_holds_for_any_X():
    X, beta = sp.symarray("X", (4, 3)), sp.symarray("beta", 3)
    loss = formulas.matrix_squared_error(X, y, beta)
    assert same(formulas.matrix_gradient(X, y, beta), [loss.diff(entry) for entry in beta])


def test_the_normal_equation_minimises_R(monkeypatch):
    monkeypatch.setattr(np.linalg, "inv", lambda A: np.array(sp.Matrix(A).inv(method="ADJ")))
    assert same(formulas.normal_equation(formulas.design_matrix(x), y), [BEST[b], BEST[a]])


def test_r_squared_of_the_best_line_is_the_squared_correlation():
    x, y = np.random.default_rng(0).normal(size=(2, 9))
    residuals = formulas.errors(x, y, formulas.slope(x, y), formulas.intercept(x, y))
    assert formulas.r_squared(y, residuals) == pytest.approx(np.corrcoef(x, y)[0, 1] ** 2)
