import numpy as np
import pytest

from lessons_lib.scene import Axis, contours, four_digits, grid


@pytest.mark.parametrize("seed", range(20))
def test_an_axis_holds_its_values_with_true_ticks_and_fine_steps(seed):
    rng = np.random.default_rng(seed)
    values = 10 ** rng.uniform(-12, 12) * (rng.normal(size=5) + 10 ** rng.uniform(-1, 7))
    axis = Axis.around("x", values)
    assert axis.holds(values)
    assert 300 <= axis.span / axis.step < 800
    assert len({text for _, text in axis.ticks}) == len(axis.ticks) >= 2
    for value, text in axis.ticks:
        assert float(text.replace("−", "-")) == pytest.approx(value, abs=axis.span * 1e-6)
    assert all(axis.holds(axis.value_at(share)) for share in (-1, 0, 0.37, 1, 2))


def test_moved_values_are_tidy():
    assert Axis("x", 0, 1).value_at(0.30004) == 0.3


def test_contours_of_a_bowl_are_whole_circles():
    axis = Axis("x", -3, 3)
    points = grid(axis, axis, 60)
    pieces = contours(points, (points**2).sum(axis=-1), [1, 4]).reshape(-1, 3, 2)[:, :2]
    radii = np.hypot(*pieces.reshape(-1, 2).T)
    assert abs(radii - radii.round()).max() < 0.01
    length = np.hypot(*(pieces[:, 1] - pieces[:, 0]).T).sum()
    assert length == pytest.approx(2 * np.pi * (1 + 2), rel=0.01)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (2.0, "2.000"),
        (-0.0, "0.000"),
        (-40.7836, "-40.78"),
        (999.96, "1000"),
        (1193442.0, "1193000"),
        (3e-9, "3.000e-09"),
        (np.nan, "—"),
    ],
)
def test_four_digits(value, text):
    assert four_digits(value) == text
