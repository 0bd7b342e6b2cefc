"""Fits of the bundled data that were published, or computed independently."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import sparse
from scipy.optimize import linprog

from lessons_lib.data import datasets
from lessons_lib.fitting import fit, fit_l1
from lessons_lib.maths import bases


def assert_rounds_to(values, printed):
    for value, text in zip(values, printed.split(), strict=True):
        assert f"{value:.{len(text.partition('.')[2])}f}" == text


@pytest.mark.parametrize("name", ["I", "II", "III", "IV"])
def test_anscombe(name):
    d = datasets.anscombe()
    assert_rounds_to(fit(d.x[d.set == name], d.y[d.set == name]).beta, "3.00 0.500")


def test_hubble():
    d = datasets.hubble()
    line = fit(d.distance_mpc, d.velocity_km_s)
    assert_rounds_to([line.b, line.a], "-40.783649 454.158441")
    through_origin = fit(d.distance_mpc, d.velocity_km_s, bases.polynomial(1, intercept=False))
    assert_rounds_to([through_origin.b, through_origin.a], "0.0000 423.9373")


def test_galton():
    d = datasets.galton()
    assert_rounds_to(fit(d.midparent_in, d.child_in).beta, "23.9415302 0.6462906")


def test_penguins():
    d = datasets.penguins()
    sexed = np.isin(d.sex, ["male", "female"])
    result = fit(d.flipper_length_mm[sexed], d.body_mass_g[sexed])
    assert result.n == 333
    assert_rounds_to(result.beta, "-5872.09 50.15")


def test_stackloss():
    d = datasets.stackloss()
    table = np.column_stack([d.air_flow, d.water_temp, d.acid_conc])
    squares, peer = fit(table, d.stack_loss), sm.OLS(d.stack_loss, sm.add_constant(table)).fit()
    assert_rounds_to(squares.beta, "-39.91967442 0.7156402 1.29528612 -0.15212252")
    assert squares.std_errors == pytest.approx(peer.bse, rel=1e-10)
    assert squares.r_squared == pytest.approx(peer.rsquared, rel=1e-10)
    assert_rounds_to(fit_l1(table, d.stack_loss).beta, "-39.6899 0.8319 0.5739 -0.0609")


def test_engel():
    d = datasets.engel()
    assert_rounds_to(fit_l1(d.income, d.food_expenditure).beta, "81.4822474169 0.560180551209")
    assert_rounds_to(fit(d.income, d.food_expenditure).beta, "147.47538852 0.48517842")


def test_longley():
    d = datasets.longley()
    columns = [d.gnp_deflator, d.gnp, d.unemployed, d.armed_forces, d.population, d.year]
    result = fit(np.column_stack(columns), d.employed)
    assert_rounds_to(result.beta[[0, 1, 6]], "-3482258.6345958 15.061872271373 1829.1514646136")
    assert_rounds_to([result.std_errors[0], result.r_squared], "890420.38360737 0.99547900457730")


def test_co2():
    d = datasets.co2()
    result = fit(d.decimal_year - 1980, d.co2_ppm, bases.polynomial(2) + bases.seasonal(1))
    printed = "337.617974816 1.33441534085 0.0118155722151 -1.03724702012 2.56795013163"
    assert_rounds_to(result.beta, printed)


def test_el_nino():
    d = datasets.el_nino()
    result = fit(d.month, d.sst_celsius, bases.polynomial(0) + bases.seasonal(12))
    assert_rounds_to(result.beta, "23.0926229508 0.0173550157113 2.75872014687")


@pytest.mark.parametrize("degree", [1, 4])
@pytest.mark.parametrize("kind", ["noisy", "wild", "on a grid", "fanning out", "mostly exact"])
def test_fit_l1_of_thousands_of_points_matches_the_primal_programme(kind, degree):
    rng, n = np.random.default_rng(degree), 3000
    x = rng.integers(0, 30, n) / 30 if kind == "on a grid" else rng.exponential(0.2, n)
    y = {
        "noisy": x + rng.normal(size=n),
        "wild": rng.standard_cauchy(n),
        "on a grid": rng.integers(0, 4, n),
        "fanning out": x**2 * rng.normal(size=n),
        "mostly exact": 2 * x + 50 * (rng.uniform(size=n) < 0.3),
    }[kind]
    # The least Σ(u + v) with Xβ + u − v = y.
    A = sparse.hstack([np.vander(x, degree + 1), sparse.eye(n), -sparse.eye(n)])
    bounds = [(None, None)] * (degree + 1) + [(0, None)] * (2 * n)
    primal = linprog([0] * (degree + 1) + [1] * (2 * n), A_eq=A, b_eq=y, bounds=bounds)
    assert fit_l1(x, y, bases.polynomial(degree)).absolute_error == pytest.approx(primal.fun, 1e-7)
