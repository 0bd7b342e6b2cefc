import numpy as np
import pytest
import statsmodels.api as sm

from lessons_lib.explore.gallery.plane import Plane
from tests.scene.reading import named_numbers


def cloud(seed, slopes=(2, -3)):
    rng = np.random.default_rng(seed)
    factors = rng.normal(size=(12, 2))
    return factors, 1 + factors @ slopes + rng.normal(size=12)


def test_numbers_follow_drags_in_the_cube_and_on_its_floor():
    factors, y = cloud(0)
    state = Plane(factors, y)
    state.drag("points", 2, [None, None, 4.0])
    state.drag("floor", 5, [0.5, -1.0])
    y[2], factors[5] = 4, (0.5, -1)
    oracle, numbers = sm.OLS(y, sm.add_constant(factors)).fit(), named_numbers(state.scene())
    assert [numbers[f"beta{k}"] for k in range(3)] == pytest.approx(oracle.params)
    assert [numbers[f"se{k}"] for k in range(3)] == pytest.approx(oracle.bse)
    assert numbers["R"] == pytest.approx(oracle.ssr)


@pytest.mark.parametrize("slopes", [(5, 5), (-5, 5), (5, -5), (-5, -5), (0, 9), (9, 0), (0, 0)])
def test_the_sheet_is_the_plane_within_the_cube_and_faces_the_viewer(slopes):
    factors, y = cloud(1, slopes)
    state = Plane(factors, y)
    beta = sm.OLS(y, sm.add_constant(factors)).fit().params
    cube = state.scene().panels[0]
    spans = np.array([axis.span for axis in cube.axes])
    lows = np.array([axis.low for axis in cube.axes])
    for mark in cube.marks[:4]:
        assert mark.rows[:, 2] == pytest.approx(beta[0] + mark.rows[:, :2] @ beta[1:])
        assert (abs((mark.rows - lows) / spans - 0.5) <= 0.5 + 1e-9).all()
    azimuth, up = np.radians(cube.view)
    eye = [np.cos(azimuth) * np.cos(up), np.sin(azimuth) * np.cos(up), np.sin(up)]
    normal = np.array([-beta[1], -beta[2], 1]) * spans
    assert normal @ eye / np.linalg.norm(normal) > 0.3


def test_a_level_plane_fills_the_cube():
    sheet = Plane([[0, 0], [1, 0], [0, 1]], [2, 2, 2]).scene().panels[0].marks[0]
    assert len(np.unique(sheet.rows.round(9), axis=0)) == 4


def test_dependent_factors_get_a_notice_and_recover():
    state = Plane([[1, 1], [2, 2], [3, 3], [4, 4]], [1, 3, 2, 5])
    assert "depend on each other" in state.scene().notice
    assert np.isnan(named_numbers(state.scene())["beta1"])
    state.move(0, z=2)
    assert not state.scene().notice


def test_the_students_matrix_is_fitted_whatever_its_columns():
    def twisted(x, z):
        return np.column_stack([x**0, x - x.mean(), z, x * z])

    factors, y = cloud(2)
    scene = Plane(factors, y, your_matrix=twisted).scene()
    assert named_numbers(scene)["your R"] == pytest.approx(sm.OLS(y, twisted(*factors.T)).fit().ssr)


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda x, z: ..., "Not written yet"),
        (lambda x, z: np.array([x**0, x, z]), "one row for each point"),
        (lambda x, z: np.column_stack([x, 2 * x]), "depend on each other"),
    ],
)
def test_a_bad_matrix_becomes_a_notice(function, words):
    scene = Plane(*cloud(3), your_matrix=function).scene()
    assert words in scene.notice
    assert np.isfinite(named_numbers(scene)["R"])


def test_unnamed_factors_are_called_what_the_sliders_call_them():
    w = Plane([[0, 0], [1, 0], [0, 1], [1, 1]], [1, 2, 3, 5])
    assert [axis.label for axis in w.axes] == ["x", "z", "y"]
