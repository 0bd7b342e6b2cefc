import numpy as np
import pytest

from lessons_lib.explore.gallery.descent import MAX_STEPS, GradientDescent
from lessons_lib.scene.frames import formula_parts
from tests.scene.reading import value_of

X, Y = [1, 2, 3], [2, 4, 3]
HESSIAN, BOTTOM = np.array([[6, 12], [12, 28]]), np.array([2, 0.5])


def shown(state):
    """The step, a, b and R on the page."""
    return [value_of(text) for text in formula_parts(state.scene().panels[2])["numbers"][:4]]


def played(state):
    state.play()
    while state.scene().playing:
        state.tick()
    return state


@pytest.mark.parametrize(("rate", "steps"), [(0.01, 3), (0.055, 40), (0.07, 5)])
def test_the_path_follows_the_closed_form(rate, steps):
    shrink = np.linalg.matrix_power(np.eye(2) - rate * HESSIAN, steps)
    b, a = BOTTOM + shrink @ ([1, -1] - BOTTOM)
    state = GradientDescent(X, Y, start=(-1, 1), rate=rate, steps=steps)
    assert shown(state)[:3] == pytest.approx([steps, a, b], rel=1e-3)


def test_it_says_that_it_diverges_only_past_the_limit_and_then_stops():
    slow, wild = played(GradientDescent(X, Y, rate=0.06)), played(GradientDescent(X, Y, rate=0.07))
    assert (slow.steps, slow.scene().notice) == (MAX_STEPS, "")
    assert "below 0.06010" in wild.scene().notice
    assert wild.steps < 10


def test_pause_holds_it_and_step_moves_it_once():
    state = GradientDescent(X, Y)
    for act in (state.play, state.tick, state.play, state.tick, state.step):
        act()
    assert (state.steps, state.playing) == (2, False)


def test_centring_keeps_the_starting_line_and_arrives_soon():
    state = GradientDescent(X, Y, start=(1, -1), rate=0.2, centred=True)
    assert shown(state)[1:3] == [1, -1]
    state.drag("start", 0, [2, None])
    assert list(state.start) == [2, -3]
    assert shown(played(state)) == pytest.approx([6, 0.5, 2, 1.5], rel=1e-3)
    state.play()
    assert state.steps == 0


def test_newton_arrives_in_one_step_or_says_why_not():
    assert shown(played(GradientDescent(X, Y, start=(9, -4), method="Newton"))) == [1, 0.5, 2, 1.5]
    assert "no inverse" in played(GradientDescent([2, 2, 2], Y, method="Newton")).scene().notice


def test_your_step_draws_the_path():
    state = GradientDescent(
        X, Y, rate=0.01, steps=3, your_step=lambda X, y, beta, eta: beta + [eta, 1]
    )
    assert shown(state)[:3] == [3, 3, 0.03]
    assert "check your step" in state.scene().notice


def test_a_broken_step_becomes_the_notice():
    assert (
        "ZeroDivision" in played(GradientDescent(X, Y, your_step=lambda *_: 1 / 0)).scene().notice
    )


@pytest.mark.parametrize("bad", [{"rate": -1}, {"steps": 1.5}, {"steps": 101}, {"start": (1,)}])
def test_bad_settings_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        GradientDescent(X, Y, **bad)
