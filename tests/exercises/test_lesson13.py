"""What lesson 13 says, and the complaints of its checks."""

import numpy as np

from lessons_lib import bases, datasets, fit
from lessons_lib.exercises.lesson13 import ask, check
from tests.exercises.prose import Prose

LESSON = Prose("13")


def test_the_form_exercise_knows_what_the_form_shows():
    p = datasets.penguins()
    line = fit(p.bill_length_mm, p.body_mass_g, drop_missing=True)
    flipper = fit(p.flipper_length_mm, p.body_mass_g, drop_missing=True)
    swapped = fit(p.body_mass_g, p.bill_length_mm, drop_missing=True)
    assert check("form", line.a, line.dropped).passed
    for value, said in [(line.b, "constant"), (flipper.a, "still"), (swapped.a, "places")]:
        assert said in check("form", value, 2).message


def test_the_prediction_has_the_true_r_squared():
    co2 = datasets.co2()
    years, r = len(set(co2.year)), np.corrcoef(co2.decimal_year, co2.co2_ppm)[0, 1]
    assert f"{years} years of CO₂ data with R² = {r**2:.2f}" in ask("residuals").question


def test_the_yearly_wave_is_most_of_what_the_parabola_leaves():
    co2, parabola = datasets.co2(), bases.polynomial(2)
    fits = [fit(co2.decimal_year, co2.co2_ppm, b) for b in (parabola, parabola + bases.seasonal(1))]
    LESSON.says("residuals-try", "from $@$ to $@$", *(f.rss for f in fits))


def test_engels_residuals_are_a_fan_even_without_the_richest():
    engel = LESSON.run("imports", "engel").engel
    rest = engel[engel.income < engel.income.max()]
    residuals = fit(rest.income, rest.food_expenditure).residuals
    assert residuals[rest.income > 1200].std() > 2 * residuals[rest.income < 600].std()


def test_ones_and_zeros_are_not_a_mask():
    assert "row numbers" in check("complete", lambda x, y: 1 - np.isnan(x + y)).message
    assert check("complete", lambda x, y: [not np.isnan(value) for value in x + y]).passed


def test_no_single_galaxy_decides_hubbles_slope():
    hubble = datasets.hubble()
    x, y = hubble.distance_mpc, hubble.velocity_km_s
    slopes = [np.polyfit(np.delete(x, i), np.delete(y, i), 1)[0] for i in range(len(x))]
    low, high = LESSON.numbers("ex4-help", "between $@$ and $@$")
    assert low < min(slopes) < max(slopes) < high


def test_leaving_out_by_value_is_not_leaving_out_one_point():
    def by_value(x, y):
        return [np.polyfit(x[y != value], y[y != value], 1)[0] for value in y]

    assert not check("slopes_without", by_value).passed


def test_the_folded_fits_with_missing_values():
    cell = {"np": np}
    exec(LESSON.cells["missing-code"], cell)
    xs, ys, has_x, has_y = (cell[name] for name in ("xs", "ys", "has_x", "has_y"))
    alone = np.polyfit(xs[has_x], ys[has_y], 1)
    LESSON.says("missing-result", "ys[has_y]).equation` gives `y = @ + @ x", *alone[::-1])
    whole = np.polyfit(xs[has_x & has_y], ys[has_x & has_y], 1)
    LESSON.says("missing-result", "True).equation` gives `y = @ + @ x", *whole[::-1])
