import numpy as np
import pytest

from lessons_lib import explore
from lessons_lib.explore.gallery.four_views import FourViews
from lessons_lib.scene import Arrow
from lessons_lib.scene.frames import formula_parts
from tests.scene.reading import value_of

X, Y = [1, 2, 3], [2, 4, 3]


def arrows(state):
    """1, x, Xβ, ε and y, as drawn."""
    marks = state.scene().panels[1].marks
    return np.array([mark.rows[1] - mark.rows[0] for mark in marks if isinstance(mark, Arrow)])


def numbers(state):
    return [value_of(text) for text in formula_parts(state.scene().panels[3])["numbers"]]


@pytest.mark.parametrize("seed", range(10))
def test_the_picture_keeps_every_length_and_angle(seed):
    x, y = np.random.default_rng(seed).normal(size=(2, 3))
    state = FourViews(X, Y)
    for index in range(3):
        state.move(index, x[index], y[index])
    state.settle()
    fitted = np.polyval(np.polyfit(x, y, 1), x)
    true, drawn = np.array([np.ones(3), x, fitted, y - fitted, y]), arrows(state)
    assert np.allclose(drawn @ drawn.T, true @ true.T)
    assert np.allclose(drawn[:3, 2], 0)
    assert np.allclose([axis.span for axis in state.scene().panels[1].axes[1:]], span(state))


def span(state):
    return state.scene().panels[1].axes[0].span


def test_the_equation_shows_the_tiny_example():
    errors, XtX, Xty, beta = [-0.5, 1, -0.5], [3, 6, 6, 14], [9, 19], [2, 0.5]
    assert numbers(FourViews(X, Y)) == [*X, *Y, *errors, *XtX, *Xty, *beta, 0, 0, 1.5]


def test_equal_x_collapse_the_plane_and_the_next_move_restores_it():
    state = FourViews([2, 2, 2], Y)
    ones, x, _, error, _ = arrows(state)
    assert np.allclose(x, 2 * ones)
    assert error @ ones == pytest.approx(0, abs=1e-12)
    assert state.scene().notice
    state.move(0, x=1)
    assert not state.scene().notice


def test_your_line_balances_at_first_and_is_orthogonal_only_at_the_bottom():
    state = FourViews(X, Y, your_line=(0, 3))
    assert numbers(state)[-3:] == [0, 1, 2]
    state.drag("your_line", 0, [0.5, 2])
    assert numbers(state)[-3:] == [0, 0, 1.5]


@pytest.mark.parametrize(
    ("design", "R"),
    [(lambda x: np.vander(x, 2), 1.5), (lambda x: x[:, None], 45 / 14), (np.ones_like, None)],
)
def test_your_design_drives_a_fit(design, R):
    state = FourViews(X, Y, your_design=design)
    if R is None:
        assert "one row for each point" in state.scene().notice
    else:
        assert numbers(state)[-1] == pytest.approx(R, rel=1e-3)


@pytest.mark.parametrize(
    ("design", "words"),
    [
        (lambda x: ..., "Not written yet"),
        (lambda x: 1 / 0, "ZeroDivisionError"),
        (lambda x: (x - x.mean())[:, None], "its own point's x"),
    ],
)
def test_a_broken_design_becomes_the_notice(design, words):
    assert words in FourViews(X, Y, your_design=design).scene().notice


def test_there_are_always_three_points():
    with pytest.raises(ValueError, match="exactly 3 points"):
        FourViews([1, 2], [1, 2])
    views = explore.four_views(X, Y)
    with pytest.raises(ValueError, match="exactly 3 points"):
        views.add()
    assert list(views.x) == X


def test_your_fitted_values_stay_over_the_plane():
    w = explore.four_views([1, 2, 3], [2, 4, 3], your_line=(0, 3))
    height = w.space.height
    w.drag("your_line", 0, [1.2, 4])
    ring = next(m for m in w.scene().panels[1].marks if getattr(m, "shape", "") == "ring")
    assert all(axis.holds(at) for axis, at in zip(w.space.patch, ring.points, strict=False))
    w.drag("your_line", 0, [0.5, 2])
    assert w.space.height == pytest.approx(height)
