import numpy as np
import pytest

from lessons_lib.scene import Axis, contours, four_digits, grid
from tests.scene.reading import value_of


@pytest.mark.parametrize("seed", range(20))
def test_an_axis_holds_its_values_with_true_ticks_and_fine_steps(seed):
    rng = np.random.default_rng(seed)
    values = 10 ** rng.uniform(-12, 12) * (rng.normal(size=5) + 10 ** rng.uniform(-1, 7))
    axis = Axis.around("x", values)
    assert axis.holds(values)
    assert 300 <= axis.span / axis.step < 800
    assert len({text for _, text in axis.ticks}) == len(axis.ticks) >= 2
    for value, text in axis.ticks:
        assert value_of(text) == pytest.approx(value, abs=axis.span * 1e-6)
    assert all(axis.holds(axis.value_at(share)) for share in (-1, 0, 0.37, 1, 2))


def test_moved_values_are_tidy():
    assert Axis("x", 0, 1).value_at(0.30004) == 0.3


def test_contours_of_a_bowl_are_whole_circles():
    axis = Axis("x", -3, 3)
    points = grid(axis, axis, 60)
    paths = contours(points, (points**2).sum(axis=-1), [-1, 1, 4])
    radii = np.hypot(*paths.T)
    assert np.isnan(radii).sum() == 2  # each is one stroke
    assert np.nanmax(abs(radii - radii.round())) < 0.01
    length = np.nansum(np.hypot(*np.diff(paths, axis=0).T))
    assert length == pytest.approx(2 * np.pi * (1 + 2), rel=0.01)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (2.0, "2.000"),
        (-0.0, "0.000"),
        (-40.7836, "−40.78"),
        (999.96, "1000"),
        (1193442.0, "1193000"),
        (-3e-9, "−3.000 × 10⁻⁹"),
        (51_068_000.0, "5.107 × 10⁷"),
        (9999.7, "10000"),
        (np.nan, "—"),
    ],
)
def test_four_digits(value, text):
    assert four_digits(value) == text
