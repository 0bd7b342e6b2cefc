"""Lesson 08's numbers, and the complaints of its checks."""

import numpy as np
import pytest
import sympy

from lessons_lib import bases, datasets, fit
from lessons_lib.exercises.lesson08 import amplitude_and_peak, check, step


def test_a_shifted_wave_is_a_cosine_plus_a_sine():
    u, theta = sympy.symbols("u theta")
    split = sympy.cos(theta) * sympy.cos(u) + sympy.sin(theta) * sympy.sin(u)
    assert sympy.simplify(sympy.cos(u - theta) - split) == 0


def test_what_each_function_does_for_co2():
    recent = datasets.co2()[datasets.co2().year >= 1994]

    def R(basis):
        return fit(recent.decimal_year - 1994, recent.co2_ppm, basis).rss

    line = bases.polynomial(1)
    waves = line + bases.seasonal(1, 0.5)
    assert (round(R(line)), round(R(line + bases.seasonal(1)))) == (451, 53)
    assert (round(R(waves)), round(R(waves + bases.functions(step)))) == (21, 13)
    stepped = fit(recent.decimal_year - 1994, recent.co2_ppm, waves + bases.functions(step))
    assert stepped.beta[-1] == pytest.approx(1.15, abs=0.005)


def test_the_sea_needs_the_sine():
    nino, month = datasets.el_nino(), np.arange(1, 13)
    sea = np.array([nino.sst_celsius[nino.month == m].mean() for m in month])
    assert (len(set(nino.year)), month[sea.argmax()], month[sea.argmin()]) == (61, 3, 9)
    cosines = np.cos(2 * np.pi * month[:, None] / [12, 6])
    assert f"{fit(cosines[:, 0], sea).r_squared:.4g}" == "3.892e-05"
    assert fit(cosines, sea).r_squared < 0.02
    _, *wave = fit(month, sea, bases.polynomial(0) + bases.seasonal(12)).beta
    assert wave == pytest.approx([0.0174, 2.759], rel=3e-3)
    assert amplitude_and_peak(*wave, 12) == pytest.approx((2.76, 2.99), abs=0.005)


def test_a_wave_that_one_point_alone_can_see_hits_that_point():
    x, y = np.array([1.1, *range(2, 13)]), np.arange(12) ** 2
    basis = bases.polynomial(0) + bases.seasonal(12) + bases.functions(lambda x: np.sin(np.pi * x))
    assert fit(x, y, basis).residuals[0] == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(
    "x, y, said",
    [
        ([0, 1], [1, 2], "three points"),
        ([1, 2, 3], [2, 4, 3], "exactly on a line"),
        ([1, 2, 3], [0.1, 0.2, 0.3], "origin"),
    ],
)
def test_complaints(x, y, said):
    assert said in check("from_one", x, y).message
