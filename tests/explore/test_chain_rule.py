import numpy as np
import pytest
import sympy as sp

from lessons_lib.explore.gallery.chain_rule import SCALE, ChainRule
from lessons_lib.scene import Arrow
from lessons_lib.scene.frames import frame
from tests.scene.reading import value_of


def steps(panel):
    return [np.diff(m.rows, axis=0)[0] / SCALE for m in panel.marks if isinstance(m, Arrow)]


def test_arrows_and_numbers_agree_with_sympy():
    X = sp.symarray("x", 2)
    for A, (x, y) in np.random.default_rng(0).integers(-3, 4, (8, 2, 2, 2)):
        f = ((A @ X - y) ** 2).sum()
        true = [float(f.diff(entry).subs(zip(X, x, strict=True))) for entry in X]
        scene = ChainRule(A, x=x, y=y).scene()
        assert steps(scene.panels[0])[0] == pytest.approx(true)
        assert steps(scene.panels[1])[0] == pytest.approx(2 * (A @ x - y))
        assert list(map(value_of, frame(scene)["2/numbers"][-4:])) == pytest.approx(true * 2)
        assert scene.panels[1].axes[0].holds(A @ x)


def test_the_slip_shows_until_the_matrix_is_symmetric():
    state = ChainRule([[1, 1], [0, 2]], x=(1, -0.5), without_transpose=True)
    assert not np.allclose(*steps(state.scene().panels[0]))
    state.a21 = 1
    assert np.allclose(*steps(state.scene().panels[0]))


def test_a_column_dragged_to_zero_cuts_its_input_off():
    state = ChainRule([[1, -1], [0.5, 1]])
    state.drag("columns", 1, [0, 0])
    assert state.A.tolist() == [[1, 0], [0.5, 0]]
    assert steps(state.scene().panels[0])[0] == pytest.approx([4, 0])


def test_the_contour_through_the_point_has_its_height():
    state = ChainRule()
    points = state.scene().panels[0].marks[1].rows
    heights = [state.f(x) for x in points[~np.isnan(points[:, 0])]]
    assert heights == pytest.approx([3.25] * len(heights), rel=0.03)
    assert len(heights) > 20
