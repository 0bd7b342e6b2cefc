from fractions import Fraction

import numpy as np
import pytest

from lessons_lib.explore.gallery.digits import HEIGHTS, OFFSETS, POWERS, STEPS, Digits, x_values
from lessons_lib.maths.least_squares import by_qr, exact_top_coefficient
from tests.maths.exact import correct_digits, exact_fit, exact_powers


def shown(state):
    return {number.name: number.value for _, number in state.scene().panels[-1].rows}


def test_no_offset_rounds_the_data():
    for power in POWERS:
        offsets = zip(x_values(power, False), STEPS, strict=True)
        assert len({Fraction(x) - Fraction(step) for x, step in offsets}) == 1


@pytest.mark.parametrize(("degree", "power"), [(1, 12), (2, 3.5), (5, 7), (10, 0)])
def test_digits_are_counted_against_the_exact_fit_of_the_shifted_data(degree, power):
    x = x_values(power, False)
    exact = exact_fit(exact_powers(x, range(degree + 1)), HEIGHTS)[-1]
    assert exact_top_coefficient(STEPS, HEIGHTS, degree) == exact
    state = Digits(degree=degree, power=power, your_solver=lambda X, y: [exact * 1.001] * len(X.T))
    numbers = shown(state)
    by_hand = by_qr(np.column_stack([x**k for k in range(degree + 1)]), HEIGHTS)[-1]
    assert numbers["QR"] == pytest.approx(correct_digits([by_hand], [exact]), abs=0.5)
    assert numbers["yours"] == 3
    assert numbers["fit"] >= 14


def test_centring_undoes_the_offset():
    state = Digits(degree=3, power=9)
    assert shown(state)["QR"] <= 1
    state.centred = True
    assert min(shown(state)[name] for name in ("inverse", "solve", "QR")) >= 10


def test_a_drag_lands_on_a_half_power_within_the_range():
    state = Digits()
    for to, power in [(4.3, 4.5), (12.4, 12), (None, 12), (-0.4, 0)]:
        state.drag("offset", 0, [to, None])
        assert state.power == power


def test_one_press_of_an_arrow_key_reaches_the_next_offset():
    state = Digits(power=7)
    state.drag("offset", 0, [7 + 5 * OFFSETS.step, None])
    assert state.power == 7.5


def test_a_failing_solver_scores_nothing_and_is_told_why():
    state = Digits(your_solver=lambda X, y: y)
    assert shown(state)["yours"] == 0
    assert "wrong shape" in state.scene().notice


@pytest.mark.parametrize("options", [{"degree": 0}, {"degree": 11}, {"power": 13}, {"power": 1.2}])
def test_settings_off_the_sliders_are_refused(options):
    with pytest.raises(ValueError, match="Choose a degree from 1 to 10"):
        Digits(**options).scene()
