"""Lesson 13's numbers."""

import numpy as np
import pytest

from lessons_lib import bases, datasets, fit
from lessons_lib.exercises.lesson13 import check, slopes_without


def test_the_form_exercise_knows_what_the_form_shows():
    p = datasets.penguins()
    line = fit(p.bill_length_mm, p.body_mass_g, drop_missing=True)
    flipper = fit(p.flipper_length_mm, p.body_mass_g, drop_missing=True)
    swapped = fit(p.body_mass_g, p.bill_length_mm, drop_missing=True)
    assert check("form", line.a, line.dropped).passed
    for value, said in [(line.b, "constant"), (flipper.a, "still"), (swapped.a, "places")]:
        assert said in check("form", value, 2).message


def test_co2_has_a_high_r_squared():
    co2 = datasets.co2()
    assert len(set(co2.year)) == 44
    assert fit(co2.decimal_year, co2.co2_ppm).r_squared == pytest.approx(0.97, abs=0.005)


def test_the_yearly_wave_is_most_of_what_the_parabola_leaves():
    co2, parabola = datasets.co2(), bases.polynomial(2)
    fits = [fit(co2.decimal_year, co2.co2_ppm, b) for b in (parabola, parabola + bases.seasonal(1))]
    assert [round(f.rss) for f in fits] == [2438, 439]


def test_engels_residuals_fan_out_even_without_the_richest():
    engel = datasets.engel()
    rest = engel[engel.income < engel.income.max()]
    residuals = fit(rest.income, rest.food_expenditure).residuals
    assert residuals[rest.income > 1200].std() > 2 * residuals[rest.income < 600].std()


def test_no_single_galaxy_decides_hubbles_slope():
    hubble = datasets.hubble()
    slopes = slopes_without(hubble.distance_mpc, hubble.velocity_km_s)
    assert np.all((slopes > 420) & (slopes < 510))
    assert hubble.distance_mpc[-1] == hubble.distance_mpc.max()
