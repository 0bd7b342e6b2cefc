"""`fit` and `fit_l1` against exact rational arithmetic on the same float64 inputs."""

import itertools
import math

import numpy as np
import pytest

from lessons_lib.fitting import FitError, fit, fit_l1
from lessons_lib.maths import bases
from tests.maths.exact import correct_digits, eliminate, exact_fit, exact_powers, rational

AXES = {
    "about zero": lambda steps: steps / 7 - 1,
    "years": lambda steps: 1990 + steps,
    "timestamps": lambda steps: 1.7e9 + 60 * steps,
    "microseconds": lambda steps: 1.7e15 + steps,
    "tiny units": lambda steps: (steps + 3) * 1e-15,
    "huge units": lambda steps: -(steps + 3) * 1e20,
}


def assert_exact(result, X, y):
    beta = exact_fit(X, y)
    assert correct_digits(result.beta, beta) >= 14
    assert [found == 0 for found in result.beta] == [true == 0 for true in beta]
    fitted = rational(X) @ beta
    assert abs(result.predict(result.x) - fitted).max() <= 1e-15 * abs(y).max()
    residuals = rational(y) - fitted
    assert abs(result.residuals - residuals).max() <= 1e-15 * abs(residuals).max()


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("degree", [1, 2, 5, 9])
@pytest.mark.parametrize("axis", AXES)
def test_polynomials(axis, degree, intercept):
    rng = np.random.default_rng(degree)
    basis = bases.polynomial(degree, intercept=intercept)
    for extra, offset in [(1, 0), (4, 0), (20, 1e9)]:
        steps = rng.permutation(40)[: degree + extra].astype(float)
        x, y = AXES[axis](steps), offset + np.sin(steps / 9) + rng.normal(0, 0.1, len(steps))
        assert_exact(fit(x, y, basis), exact_powers(x, range(1 - intercept, degree + 1)), y)


@pytest.mark.parametrize("degree", [3, 7, 12])
@pytest.mark.parametrize("start", [2000, 1e6, 1.7e9])
@pytest.mark.parametrize("curve", [(5,), (2, 1), (1, 0, 3)])
def test_data_that_a_curve_with_no_constant_all_but_hits(curve, start, degree):
    steps = np.arange(degree + 4.0)
    x, basis = start + steps, bases.polynomial(degree, intercept=False)
    y, X = np.polyval(curve, steps), exact_powers(x, range(1, degree + 1))
    assert correct_digits(fit(x, y, basis).beta, exact_fit(X, y)) >= 13
    through_all = fit_l1(x[:degree], y[:degree], basis)
    assert correct_digits(through_all.beta, exact_fit(X[:degree], y[:degree])) >= 13


@pytest.mark.parametrize("degree", [15, 20, 25])
def test_noisy_data_never_need_the_slow_decimals(degree, monkeypatch):
    monkeypatch.delattr("lessons_lib.fitting.solver.fitted_curve.refine")
    rng, basis = np.random.default_rng(degree), bases.polynomial(degree)
    fit(rng.uniform(0, 10, 20_000), rng.normal(size=20_000), basis)
    x, y = np.arange(40) / 4, rng.normal(size=40)
    assert (
        correct_digits(fit(x, y, basis).beta, exact_fit(exact_powers(x, range(degree + 1)), y))
        >= 14
    )


def test_the_highest_degree():
    x, y = np.arange(1950.0, 1990.0), np.random.default_rng(0).normal(size=40)
    beta = exact_fit(exact_powers(x, range(bases.MAX_DEGREE + 1)), y)
    assert correct_digits(fit(x, y, bases.polynomial(bases.MAX_DEGREE)).beta, beta) >= 14


@pytest.mark.parametrize("start", [-3, 0, 2000, 90_000_000])
@pytest.mark.parametrize("beta", [(0, 1), (1, 1), (5, 0, 0), (1, 0, 1), (0, 3, 0, 0, 0, 0)])
@pytest.mark.parametrize("fitter", [fit, fit_l1])
def test_whole_coefficients_and_zeros_come_back_exactly(fitter, beta, start):
    x = start + np.arange(9.0)
    y = np.polyval(beta[::-1], x)
    result = fitter(x, y, bases.polynomial(len(beta) - 1))
    assert result.beta.tolist() == list(beta)
    assert not result.residuals.any()
    assert result.predict(x).tolist() == y.tolist()


def test_symmetry_gives_exact_zeros_among_large_residuals():
    x = np.arange(-7, 8) / 10
    result = fit(x, np.cos(20 * x), bases.polynomial(5))
    assert (result.beta == 0).tolist() == [False, True] * 3


@pytest.mark.parametrize("closeness", [1, 1e-5, 1e-10])
@pytest.mark.parametrize("intercept", [True, False])
def test_nearly_dependent_factors_of_any_size(closeness, intercept):
    rng = np.random.default_rng(1)
    table = (rng.normal(size=(15, 1)) + closeness * rng.normal(size=(15, 4))) * [1, 1e-30, 1e30, 7]
    y, basis = rng.normal(size=15), bases.factors(intercept=intercept)
    assert correct_digits(fit(table, y, basis).beta, exact_fit(basis.matrix(table), y)) >= 14


def test_a_trend_and_seasons_on_timestamps():
    t = 1.7e9 + 3600 * np.arange(60)
    y, season = np.random.default_rng(2).normal(size=60), bases.seasonal(86_400, 43_200)
    X = np.column_stack([exact_powers(t, range(4)), season.matrix(t)])
    assert_exact(fit(t, y, bases.polynomial(3) + season), X, y)


def test_many_blocks_of_points():
    rng = np.random.default_rng(3)
    x, y = 1.7e9 + rng.integers(0, 10**6, 12_000), rng.integers(0, 99, 12_000).astype(float)
    assert_exact(fit(x, y, bases.polynomial(2)), exact_powers(x, range(3)), y)


@pytest.mark.parametrize("axis", AXES)
def test_standard_errors_r_squared_and_new_points(axis):
    steps = np.arange(16.0)
    x, y = AXES[axis](steps), 1e12 + steps + np.random.default_rng(4).normal(size=16)
    result, X, Y = fit(x, y, bases.polynomial(4)), exact_powers(x, range(5)), rational(y)
    beta = exact_fit(X, y)
    rss = ((Y - X @ beta) ** 2).sum()
    variances = eliminate(X.T @ X, rational(np.eye(5))).diagonal() * rss / 11
    assert correct_digits(result.std_errors**2, variances) >= 12
    r_squared = 1 - rss / ((Y - Y.mean()) ** 2).sum()
    assert correct_digits([result.rss, result.r_squared], [rss, r_squared]) >= 14
    new = AXES[axis](np.array([-50, 2.5, 1e6]))
    assert correct_digits(result.predict(new), exact_powers(new, range(5)) @ beta) >= 14


@pytest.mark.parametrize(("x_unit", "y_unit"), [(1e300, 1e300), (1e-300, 1e-300), (1, 1e300)])
def test_extreme_magnitudes(x_unit, y_unit):
    x, y = np.array([1.0, 2, 4, 7]), np.array([3.0, -1, 4, 9])
    plain, scaled = fit(x, y), fit(x * x_unit, y * y_unit)
    units = np.array([y_unit, y_unit / x_unit])
    assert scaled.beta / units == pytest.approx(plain.beta)
    assert scaled.std_errors / units == pytest.approx(plain.std_errors)
    assert scaled.r_squared == pytest.approx(plain.r_squared)
    assert scaled.predict(3 * x_unit) / y_unit == pytest.approx(plain.predict(3))


def test_bunched_points_are_fitted_accurately_or_refused():
    y, refused = np.random.default_rng(5).normal(size=9), []
    for gap in 10.0 ** np.arange(1, 9):
        x = np.append(np.arange(8.0), gap)
        try:
            result = fit(x, y, bases.polynomial(4))
        except FitError as error:
            assert "no reliable digits" in str(error)
            refused.append(gap)
        else:
            assert correct_digits(result.beta, exact_fit(exact_powers(x, range(5)), y)) >= 13
    assert 1e4 <= min(refused) <= 1e6


@pytest.mark.parametrize("seed", range(60))
def test_fit_l1_is_as_good_as_the_best_curve_through_any_of_the_points(seed):
    rng = np.random.default_rng(seed)
    p = seed % 3 + 1
    steps = np.append(np.arange(p), rng.integers(0, 6, 4)).astype(float)  # with ties
    x = [steps, 1990 + steps, 1.7e9 + 60 * steps, rng.normal(size=len(steps))][seed // 3 % 4]
    y = [rng.integers(0, 3, len(x)) * 1.0, rng.normal(size=len(x))][seed % 2]
    y[rng.integers(len(y))] += 10.0 ** rng.choice([0, 6, 13])
    X, Y = exact_powers(x, range(p)), rational(y)
    subsets = map(list, itertools.combinations(range(len(x)), p))
    curves = [beta for rows in subsets if (beta := eliminate(X[rows], Y[rows])) is not None]
    losses = [abs(Y - X @ beta).sum() for beta in curves]
    best = [beta for beta, L in zip(curves, losses, strict=True) if min(losses) == L]
    result = fit_l1(x, y, bases.polynomial(p - 1))
    assert max(correct_digits(result.beta, beta) for beta in best) >= 13
    assert math.isclose(result.absolute_error, min(losses), rel_tol=1e-14)
    assert (result.residuals == 0).sum() >= p
