"""The explorers of lessons 14 to 16 show what statsmodels, or fitting again, would find."""

import subprocess
import sys

import numpy as np
import pytest
import statsmodels.api as sm

from lessons_lib.explore.controller import Controller
from lessons_lib.explore.gallery.leverage import Leverages
from lessons_lib.explore.gallery.sampling import Sampling
from lessons_lib.explore.gallery.validation import Validation
from lessons_lib.scene import Number
from tests.maths.refitting import cross_validation, held_out_error

pytestmark = pytest.mark.filterwarnings("error")

rng = np.random.default_rng(0)
X, Y = np.linspace(-1, 1, 17), rng.normal(size=17)
TEST = rng.uniform(-1, 1, 9), rng.normal(size=9)


def shown(state):
    pieces = [piece for row in Controller(state).scene.panels[-1].rows for piece in row]
    return {piece.name: piece.value for piece in pieces if isinstance(piece, Number)}


def wls(x, y, weights=1.0):
    return sm.WLS(y, sm.add_constant(x), weights=weights).fit()


@pytest.mark.parametrize("band", ["confidence", "prediction"])
def test_the_band_follows_a_moved_point(band):
    state = Sampling(band=band, samples=30)
    state.move(2, 9.5, -2)
    line, numbers = wls(state.x, state.y), shown(state)
    assert [numbers["low"], numbers["high"]] == pytest.approx(line.conf_int()[1])
    assert state.lines()[-1] == pytest.approx([*line.params[::-1], line.bse[1]])
    (area,) = [m for m in state.scene().panels[0].marks if m.label == f"{band} band"]
    along, top = area.rows[: len(area.rows) // 2].T
    expected = line.get_prediction(sm.add_constant(along)).conf_int(obs=band == "prediction")
    assert top == pytest.approx(expected[:, 1])


@pytest.mark.parametrize(("n", "noise"), [(3, 0.3), (10, 1), (60, 3)])
def test_samples_vary_as_the_theory_says(n, noise):
    state = Sampling(n=n, noise=noise, samples=200, band="confidence")
    numbers = shown(state)
    assert numbers["spread"] == pytest.approx(noise / state.x.std() / np.sqrt(n), rel=0.15)
    assert 182 <= numbers["hits"] <= 197


def test_a_new_sample_keeps_the_old_lines_and_a_resample_keeps_the_points():
    state = Sampling()
    first = state.lines()
    state.new_sample()
    assert state.lines()[0] == pytest.approx(first[0]) != state.lines()[1]
    state = Sampling(bootstrap=True)
    points = state.points.copy()
    state.new_sample()
    assert (state.points == points).all()
    assert state.lines()[-1, :2] == pytest.approx(np.polyfit(*points[state.picks()[-1]].T, 1))


def test_weights_stay_with_their_points():
    state = Leverages(X, Y, weights=np.arange(1, 18))
    state.remove(0)
    state.add(3, 4)
    state.weight = 0.5
    x, y, w = np.append(X[1:], 3), np.append(Y[1:], 4), np.append(np.arange(2, 18), 0.5)
    line, others, numbers = wls(x, y, w), wls(x[:-1], y[:-1], w[:-1]), shown(state)
    left_out = 4 - others.predict([1, 3])[0]
    assert numbers == pytest.approx(
        {
            "a": line.params[1],
            "residual": line.resid[-1],
            "a without": others.params[1],
            "left out": left_out,
            "h": 1 - line.resid[-1] / left_out,
        }
    )


@pytest.mark.parametrize(
    ("degree", "folds", "power"),
    [(0, 2, None), (4, 5, None), (9, 10, None), (9, 2, -6), (3, 4, 1.5)],
)
def test_the_three_errors(degree, folds, power):
    state = Validation(
        2000 + 10 * X, Y, degree, folds=folds, log_ridge=power, test=(2000 + 10 * TEST[0], TEST[1])
    )
    assert "test" not in shown(state)
    state.show_test, ridge = True, 0 if power is None else 10**power
    numbers = shown(state)
    assert numbers["training"] == pytest.approx(np.sqrt(state.fit.rss / 17))
    assert numbers["cross-validation"] == pytest.approx(
        cross_validation(X, Y, degree, folds, ridge)
    )
    assert numbers["test"] == pytest.approx(held_out_error(X, Y, *TEST, degree, ridge))


@pytest.mark.parametrize(
    ("state", "notice"),
    [
        (Leverages([2, 2, 8], [1, 2, 3], point=3), "the others determine no line"),
        (Leverages([1], [1]), "A line needs 2 points"),
        (Leverages([1, 2], [1, 2], weights=[0, 0]), "Every weight is 0"),
        (Validation([0, 1, 1, 2], [1, 2, 3, 5], 2), "Too few different x"),
        (Validation([1], [1], 0), "Too few different x"),
        (Validation([1], [1], 2, log_ridge=0), "Too few different x"),
    ],
)
def test_no_fit_is_explained(state, notice):
    assert notice in Controller(state).scene.notice


@pytest.mark.parametrize("bootstrap", [False, True])
def test_a_sample_whose_x_are_all_equal(bootstrap):
    state = Sampling(n=3, samples=9, band="confidence", bootstrap=bootstrap)
    state.move(0, x=5)
    state.move(2, x=5)
    assert "values are equal" in Controller(state).scene.notice


def test_they_need_numpy_alone():
    code = """
import sys
from lessons_lib.explore.gallery import leverage, sampling, validation
sampling.Sampling(band="prediction").scene()
leverage.Leverages([0, 1, 3], [1, 3, 2], weights=[1, 2, 3]).scene()
validation.Validation([0, 1, 3], [1, 3, 2], log_ridge=0).scene()
print({"scipy", "pandas", "matplotlib", "ipywidgets"} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
