import numpy as np
import pytest
import sympy as sp

from lessons_lib import explore
from lessons_lib.explore.gallery.gradient import NO_GRADIENT, Gradient
from lessons_lib.scene import Arrow
from tests.scene.reading import value_of

X = sp.symbols("x1 x2")
WAVY = sp.sin(X[0] * X[1]) + X[0] ** 3 / 5
wavy = sp.lambdify([X], WAVY)
wavy_gradient = sp.lambdify([X], [WAVY.diff(x) for x in X])


def arrows(state, panel=0):
    return [m.rows for m in state.scene().panels[panel].marks if isinstance(m, Arrow)]


def test_arrow_and_tangents_show_the_true_gradient():
    state = Gradient(wavy, your_gradient=lambda x: -np.array(wavy_gradient(x)))
    for x in np.random.default_rng(0).uniform(-2, 2, (10, 2)):
        state.drag("x", 0, x)
        true = np.array(wavy_gradient(x))
        ours, theirs = arrows(state)
        assert ours == pytest.approx(np.array([x, x + state.map.arrow_scale * true]))
        assert theirs[1] - x == pytest.approx(x - ours[1])
        for i, panel in enumerate(state.scene().panels[1:3]):
            cut, tangent, _ = (mark.rows for mark in panel.marks)
            run, rise = tangent[1] - tangent[0]
            assert rise / run == pytest.approx(true[i])
            assert cut[0, 1] == pytest.approx(wavy(np.where(np.arange(2) == i, -2, x)))


def test_each_label_gives_the_height_of_its_contour():
    labels = [mark for mark in Gradient(wavy).map.marks if hasattr(mark, "text")]
    assert len(labels) >= 3
    for label in labels:
        assert wavy(label.rows[0]) == pytest.approx(value_of(label.text), abs=0.02)


@pytest.mark.parametrize("x", [(0.5, 0.5), (2, 2), (-2, 1.9), (0, 0)])
def test_beside_the_surface_the_arrow_lies_on_the_floor_and_stays_on_it(x):
    state = Gradient(wavy, x=x, surface=True)
    ((tail, tip),) = arrows(state, 1)
    assert tail[2] == tip[2] == state.scene().panels[1].axes[2].low
    assert abs(tip[:2]).max() <= 2 + 1e-12
    assert np.linalg.det([(tip - tail)[:2], wavy_gradient(x)]) == pytest.approx(0, abs=1e-8)


def test_a_kink_has_no_gradient_but_its_neighbours_do():
    state = Gradient(lambda x: abs(x[0]) + x[1] / 2, x=(0, 1))
    assert state.scene().notice == NO_GRADIENT
    state.x1 = 0.01
    assert (state.scene().notice, state.gradient) == ("", pytest.approx([1, 0.5]))


@pytest.mark.parametrize("size", [1e-9, 1, 1e9])
@pytest.mark.parametrize("limits", [(-2, 2), (-1e-4, 1e-4), (1000, 1010), (0, 1e6)])
def test_any_scale(size, limits):
    width = limits[1] - limits[0]
    state = Gradient(lambda x: size * np.sin(3 * x / width).sum(), limits=limits)
    assert state.gradient == pytest.approx(3 * size / width * np.cos(3 * state.x / width), 1e-5, 0)
    ((tail, tip),) = arrows(state)
    assert 0.01 < np.linalg.norm(tip - tail) / width < 0.5


@pytest.mark.parametrize("surface", [False, True])
@pytest.mark.parametrize(
    ("f", "yours", "words"),
    [
        (lambda x: np.log(x[0]), None, "no value at the point"),
        (lambda x: x, None, "one number"),
        (lambda x1, x2: x1, None, "wrong number of inputs"),
        (lambda x: 3, lambda x: 1 / 0, "ZeroDivisionError"),
        (wavy, lambda x: [..., ...], "Not written yet"),
    ],
)
def test_a_function_that_fails_becomes_the_notice(f, yours, words, surface):
    state = Gradient(f, x=(-1, 1), your_gradient=yours, surface=surface)
    assert words in state.scene().notice


def test_a_narrow_peak_is_no_kink_and_its_arrows_fit():
    state = Gradient(lambda x: np.exp(-10 * x @ x), x=(0, 0))
    assert state.gradient.tolist() == [0, 0]
    state.x1 = 0.22
    assert abs(arrows(state)[0]).max() < 2


def test_a_function_is_drawn_where_it_has_values():
    assert Gradient(lambda x: np.log(x[0]), x=(0.5, 0)).gradient == pytest.approx([2, 0])


def test_a_bad_point_or_window_is_refused_and_nothing_is_lost():
    w = explore.gradient(wavy, x=(1, 1))
    for x in [(3, 0), (np.nan, 0), (1, 1, 1)]:
        with pytest.raises(ValueError, match="length 2|from -2 to 2"):
            w.x = x
    assert w.x.tolist() == [1, 1]
    with pytest.raises(ValueError, match="smaller first"):
        explore.gradient(wavy, limits=(2, -2))
