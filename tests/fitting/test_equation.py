"""The equation, typed into Python as it is printed, gives the curve."""

import re

import numpy as np
import pandas as pd
import pytest

from lessons_lib.fitting import fit, fit_l1
from lessons_lib.maths import bases

pytestmark = pytest.mark.filterwarnings("error")

STEPS = np.arange(40.0)
NOISY = np.sin(STEPS / 4) + np.random.default_rng(0).normal(0, 0.1, 40)
AXES = [STEPS / 7 - 1, 1990 + STEPS, -1.7e9 - 60 * STEPS, 1.7e15 + STEPS, 1e-3 + STEPS * 1e-9]
PLAIN_DIGITS = {raised: plain for plain, raised in bases.SUPERSCRIPTS.items()}


def typed_in(equation, **variables):
    """Only what a reader would supply: `*` between factors, and `**` for a raised digit."""
    text = equation.partition(" = ")[2].replace("2π", "2*pi")
    text = re.sub("[⁰¹²³⁴-⁹]+", lambda power: "**" + power[0].translate(PLAIN_DIGITS), text)
    text = re.sub(r"(?<=[\w)]) (?=[\w(])", "*", text)
    return eval(text, vars(np).copy(), variables)


def assert_gives_the_curve(result, **variables):
    missed = abs(typed_in(result.equation, **variables) - result.fitted).max()
    assert missed <= 1e-3 * np.ptp(result.fitted), result.equation


@pytest.mark.parametrize("x", AXES)
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("degree", [2, 3, 5, 9, 15])
def test_polynomials(x, degree, intercept):
    assert_gives_the_curve(fit(x, NOISY, bases.polynomial(degree, intercept=intercept)), x=x)


def test_a_large_offset_in_y_and_an_outlier_that_the_fit_ignores():
    x, basis = 1990 + STEPS, bases.polynomial(3)
    assert_gives_the_curve(fit(x, 1e12 + NOISY, basis), x=x)
    spoilt = np.where(STEPS == 20, 1e9, NOISY)
    assert_gives_the_curve(fit_l1(x, spoilt, basis), x=x)
    assert_gives_the_curve(fit(x, spoilt, basis, weights=STEPS != 20), x=x)


def test_factors_and_seasons_far_from_the_origin():
    u, v = 1.7e15 + STEPS, -1e13 + STEPS**2
    assert_gives_the_curve(fit({"u": u, "v": v}, NOISY), u=u, v=v)
    x = 1.7e9 + STEPS
    assert_gives_the_curve(fit(x, NOISY, bases.polynomial(2) + bases.seasonal(8 * np.pi)), x=x)


@pytest.mark.parametrize("name", ["T - T0", "1/T", "-T", "T**2", "log(T)"])
@pytest.mark.parametrize("start", [3, 1e6])
def test_names_that_are_formulas(name, start):
    variables = {"T": start + STEPS, "T0": 2.5}
    x = pd.Series(eval(name, {"log": np.log}, variables), name=name)
    period = float(np.ptp(x)) / 2
    for basis in (None, bases.polynomial(4), bases.polynomial(0) + bases.seasonal(period)):
        assert_gives_the_curve(fit(x, NOISY, basis), **variables)


def test_the_plain_form_stays_while_it_has_the_digits():
    years = np.arange(2000, 2011)
    assert fit({"T - T0": [0, 1, 2]}, [0, 3, 10], bases.polynomial(2)).equation == (
        "y = 0 + 1 (T - T0) + 2 (T - T0)²"
    )
    assert fit(years, (years - 2005) ** 2, bases.polynomial(2)).equation.endswith("4010 x + 1 x²")
    assert fit(years, (years - 2005) ** 5, bases.polynomial(5)).equation.endswith("1 (x - 2005)⁵")


def test_the_equation_hides_rounding_but_not_small_terms():
    assert fit([0.1, 0.2, 0.3], [0.3, 0.6, 0.9]).equation == "y = 0 + 3 x"
    assert fit([0, 1, 2], np.arange(3) + 2.0**-40).equation == "y = 9.09495e-13 + 1 x"
