"""Weights, ridge, leverage and intervals, against statsmodels and exact fractions."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats

from lessons_lib.fitting import FitError, fit, fit_l1
from lessons_lib.fitting.student_t import critical_value
from lessons_lib.maths import bases
from tests.maths.exact import correct_digits, eliminate, exact_powers, rational

pytestmark = pytest.mark.filterwarnings("error")

rng = np.random.default_rng(0)
STEPS = np.arange(16.0)
Y, WEIGHTS = np.sin(STEPS / 3) + rng.normal(0, 0.3, 16), rng.uniform(0.1, 9, 16)
TABLE = rng.normal(size=(16, 3))
AXES = [STEPS / 7 - 1, STEPS, 1990 + STEPS, 1.7e9 + 60 * STEPS, (STEPS + 3) * 1e-9]
MODELS = [
    (STEPS, bases.polynomial(1)),
    (STEPS, bases.polynomial(2, intercept=False)),
    (STEPS, bases.seasonal(7) + bases.polynomial(1)),
    (TABLE, bases.factors()),
]


def exact(X, y, weights=None, ridge=0, constant=0):
    """β, (XᵀWX + λI)⁻¹ with no λ for the constant, and the leverages."""
    X, w = rational(X), rational(np.ones(len(y)) if weights is None else weights)
    penalty = np.diag([Fraction(ridge) * (k != constant) for k in range(X.shape[1])])
    inverse = eliminate(X.T * w @ X + penalty, rational(np.eye(X.shape[1])))
    return inverse @ (X.T * w @ rational(y)), inverse, w * (X @ inverse * X).sum(axis=1)


@pytest.mark.parametrize("freedom", [1, 2, 3, 7, 30, 1000, 30_000_000])
def test_students_t(freedom):
    for level in (0.01, 0.5, 0.95, 0.999, 1 - 1e-12):
        expected = stats.t.isf((1 - level) / 2, freedom)
        assert critical_value(level, freedom) == pytest.approx(expected, rel=1e-11)


@pytest.mark.parametrize("weights", [None, WEIGHTS, WEIGHTS * 1e-40])
@pytest.mark.parametrize(("x", "basis"), MODELS)
def test_as_statsmodels(x, basis, weights):
    ours, w = fit(x, Y, basis, weights=weights), np.ones(16) if weights is None else weights
    theirs = sm.WLS(Y, basis.matrix(x), weights=w).fit()
    new, new_weights = 1.5 * x[:5], w[-5:]
    band = theirs.get_prediction(basis.matrix(new), weights=new_weights)
    plain = theirs.get_prediction(basis.matrix(new), weights=1.0)
    whitened = sm.OLS(theirs.model.wendog, theirs.model.wexog).fit()
    for found, expected in [
        (ours.beta, theirs.params),
        (ours.residuals, theirs.resid),
        (ours.std_errors, theirs.bse),
        (
            [ours.rss, ours.r_squared, ours.residual_sd**2],
            [theirs.ssr, theirs.rsquared, theirs.scale],
        ),
        (ours.leverage, whitened.get_influence().hat_matrix_diag),
        (ours.confidence(), theirs.conf_int()),
        (ours.confidence(0.5), theirs.conf_int(0.5)),
        (ours.band(new, 0.9), band.conf_int(alpha=0.1)),
        (ours.band(new[1]), band.conf_int()[1]),
        (ours.band(new, new_point=True, weights=1), plain.conf_int(obs=True)),
        (ours.band(new, new_point=True, weights=new_weights), band.conf_int(obs=True)),
    ]:
        np.testing.assert_allclose(
            found, expected, rtol=1e-9, atol=1e-12 * np.max(np.abs(expected)), strict=True
        )


@pytest.mark.parametrize(("x", "basis"), MODELS)
def test_ridge_as_statsmodels(x, basis):
    penalties = np.where(np.array(basis.names(["u", "v", "w"][: x.size // 16])) == "1", 0, 2.5)
    theirs = sm.OLS(Y, basis.matrix(x)).fit_regularized(alpha=penalties / 16, L1_wt=0)
    assert fit(x, Y, basis, ridge=2.5).beta == pytest.approx(theirs.params, rel=1e-9)


@pytest.mark.parametrize("x", AXES)
@pytest.mark.parametrize("degree", [1, 4, 9])
def test_weights_keep_the_digits(x, degree):
    X, basis = exact_powers(x, range(degree + 1)), bases.polynomial(degree)
    for y, weights in [(Y, WEIGHTS), (1e9 + Y, WEIGHTS**5), (STEPS**2, WEIGHTS)]:
        result, (beta, _, leverage) = fit(x, y, basis, weights=weights), exact(X, y, weights)
        assert correct_digits(result.beta, beta) >= 13
        assert correct_digits(result.leverage, leverage) >= 11


@pytest.mark.parametrize("x", AXES)
@pytest.mark.parametrize("ridge", [1e-9, 0.3, 1e9])
@pytest.mark.parametrize("degree", [1, 2, 5, 9])
def test_ridge_keeps_the_digits(x, degree, ridge):
    X, basis = exact_powers(x, range(degree + 1)), bases.polynomial(degree)
    for y, weights in [(Y, None), (1e9 + Y, WEIGHTS)]:
        result = fit(x, y, basis, weights=weights, ridge=ridge)
        beta, _, leverage = exact(X, y, weights, ridge)
        assert correct_digits(result.beta, beta) >= 13
        assert abs(result.fitted - X @ beta).max() <= 1e-15 * abs(y).max()
        assert correct_digits(result.leverage, leverage) >= 9


@pytest.mark.parametrize("x", AXES)
def test_bands_keep_the_digits(x):
    X, new = exact_powers(x, range(5)), x[:3] + 2 * np.ptp(x)
    beta, inverse, _ = exact(X, Y)
    rows, variance = exact_powers(new, range(5)), ((rational(Y) - X @ beta) ** 2).sum() / 11
    margins = np.diff(fit(x, Y, bases.polynomial(4)).band(new)).ravel() / 2 / stats.t.isf(0.025, 11)
    assert correct_digits(margins**2, variance * (rows @ inverse * rows).sum(axis=1)) >= 12


@pytest.mark.parametrize(
    ("x", "basis", "constant"),
    [
        ([2, 2, 2], bases.polynomial(1), 0),
        ([1, 2], bases.polynomial(5), 0),
        ([7], bases.polynomial(2), 0),
        ([[1, 1, 0], [2, 2, 0], [4, 4, 0]], bases.factors(), 0),
        ([1, 2, 4], bases.functions(np.sqrt, np.ones_like), 1),
        ([1, 2, 4], bases.polynomial(0), 0),
        ([1, 2, 4], bases.polynomial(2, intercept=False), None),
    ],
)
def test_ridge_has_one_best_fit_whatever_the_columns(x, basis, constant):
    y = Y[: len(x)]
    result = fit(x, y, basis, ridge=0.5)
    beta, _, _ = exact(basis.matrix(x), y, ridge=0.5, constant=constant)
    assert correct_digits(result.beta, beta) >= 14
    assert "ridge λ = 0.5" in repr(result) and "standard error" not in repr(result)


def test_ridge_with_too_many_columns_for_decimals():
    table = np.random.default_rng(1).normal(size=(16, 60)) * (np.arange(60) != 7)
    centred = table - table.mean(axis=0)
    dual = centred.T @ np.linalg.solve(centred @ centred.T + 3 * np.eye(16), Y - Y.mean())
    assert fit(table, Y, ridge=3).beta[1:] == pytest.approx(dual, rel=1e-10)


def test_a_point_of_weight_0_counts_for_nothing_but_has_a_residual():
    result = fit([*STEPS, 1e15], [*Y, 1e30], weights=[*WEIGHTS, 0])
    without = fit(STEPS, Y, weights=WEIGHTS)
    assert result.confidence().tolist() == without.confidence().tolist()
    assert (result.equation, result.r_squared) == (without.equation, without.r_squared)
    assert result.leverage.tolist() == [*without.leverage, 0]
    assert result.residuals[-1] == 1e30 - without.predict(1e15)


def test_weights_are_paired_by_label_and_dropped_with_their_rows():
    weights = pd.Series([None, *WEIGHTS[1:]])[::-1]
    expected = fit(STEPS[1:], Y[1:], weights=WEIGHTS[1:]).beta.tolist()
    for x, y in [(pd.Series(STEPS), Y), (STEPS, pd.Series(Y))]:
        assert fit(x, y, weights=weights, drop_missing=True).beta.tolist() == expected


def test_with_no_freedom_left_intervals_are_undefined():
    result = fit([0, 1], [1, 3])
    assert np.isnan([*result.confidence(), result.band(2)]).all()
    assert result.leverage == pytest.approx([1, 1])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"weights": [1, 2]}, "a list of 3 numbers"),
        ({"weights": 2}, "a list of 3 numbers"),
        ({"weights": np.eye(3)}, "a list of 3 numbers"),
        ({"weights": [1, -1, 1]}, "negative in row 1"),
        ({"weights": [1, np.inf, 1]}, "weights is infinite in row 1"),
        ({"weights": [1, None, 1]}, "weights is missing in row 1"),
        ({"weights": [0, 0, 0]}, "Every weight is 0"),
        ({"weights": [0, 0, 1]}, "only 1 with a weight above 0"),
        ({"weights": [1e-300] * 3, "ridge": 1e300}, "range of float64"),
        ({"weights": [1e60, 1, 1]}, "weights that differ less"),
        *(({"ridge": bad}, "0 or more") for bad in (-1, np.nan, np.inf, "1", [1, 2], True)),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(FitError, match=message):
        fit([0, 1, 3], [1, 2, 2], **options)


def test_what_has_no_meaning_is_refused():
    plain, absolute, ridge = fit(STEPS, Y), fit_l1(STEPS, Y), fit(STEPS, Y, ridge=1)
    for call, message in [
        (lambda: absolute.leverage, "fit_l1 has no leverage"),
        (absolute.confidence, "fit_l1 has no confidence"),
        (lambda: absolute.band(1), "fit_l1 has no confidence"),
        (lambda: ridge.std_errors, "without ridge"),
        (ridge.confidence, "without ridge"),
        (lambda: ridge.band(1), "without ridge"),
        (lambda: plain.confidence(95), "between 0 and 1"),
        (lambda: fit(STEPS, Y, weights=WEIGHTS).band(1, new_point=True), "Add weights="),
        (lambda: plain.band(1, weights=2), "new_point=True"),
        (lambda: plain.band(1, new_point=True, weights=0), "above 0"),
        (lambda: fit([[1, 1], [2, 2], [4, 4]], Y[:3], ridge=1e-40), "a larger ridge"),
    ]:
        with pytest.raises(FitError, match=message):
            call()


def test_the_weights_of_new_observations_are_paired_by_label():
    x, weights = pd.Series(STEPS), pd.Series(WEIGHTS)
    line = fit(x, Y, weights=weights)
    expected = line.band(STEPS, new_point=True, weights=WEIGHTS)
    assert (line.band(x, new_point=True, weights=weights[::-1]) == expected).all()


def test_a_point_of_weight_zero_changes_no_total_and_no_band():
    line, without = fit([0, 1, 2, 3], [1, 3, 2, 99], weights=[1, 1, 1, 0]), fit(range(3), [1, 3, 2])
    assert line.absolute_error == pytest.approx(without.absolute_error)
    assert line.band(5, new_point=True) == pytest.approx(without.band(5, new_point=True))
