import numpy as np
import pytest
import sympy as sp

from lessons_lib import explore
from lessons_lib.explore.gallery.quadratic import QuadraticShape
from lessons_lib.scene.frames import frame
from tests.scene.reading import value_of


def test_numbers_and_eigenvector_lines_agree_with_sympy():
    X = sp.symarray("x", 2)
    for p, q, r, *b in np.random.default_rng(1).integers(-3, 4, (10, 5)):
        A = np.array([[p, q], [q, r]])
        f = X @ A @ X + np.array(b) @ X
        H = sp.hessian(f, list(X))
        values = sorted(map(float, H.eigenvals(multiple=True)))
        gradient = [f.diff(x).subs({X[0]: 1, X[1]: -2}) for x in X]
        scene = QuadraticShape(A, b, x=(1, -2)).scene()
        expected = np.array([*gradient, *H, H.det(), *values], dtype=float)
        assert list(map(value_of, frame(scene)["2/numbers"])) == pytest.approx(expected, rel=1e-3)
        for value, line in zip(values, scene.panels[0].marks[2:4], strict=True):
            v = line.rows[1] - line.rows[0]
            assert 2 * A @ v == pytest.approx(value * v, abs=1e-9)


@pytest.mark.parametrize(("a12", "shape"), [(0.95, "bowl"), (1, "trough"), (1.05, "saddle")])
def test_the_mixed_entry_changes_the_shape(a12, shape):
    state = QuadraticShape()
    state.a12 = a12
    assert state.A[1, 0] == a12
    assert shape in state.scene().panels[1].title


def test_a_trough_has_many_stationary_points_or_none():
    state = QuadraticShape([[1, 0], [0, 0]], [1, 0])
    assert "many points" in state.scene().notice
    state.b2 = 0.1
    assert "no point" in state.scene().notice
    state.a22 = 1
    assert state.scene().notice == ""
    assert state.scene().panels[0].marks[4].rows[0] == pytest.approx([-0.5, -0.05])


@pytest.mark.parametrize("A", [np.zeros((2, 2)), [[3, 3], [3, -3]], [[0.05, 0], [0, 0.05]]])
def test_the_surface_is_true_and_stays_in_its_panel_during_a_move(A):
    state = QuadraticShape()
    state.A, state.b = A, (3, -3)
    panel = state.scene().panels[1]
    points = np.concatenate([mark.rows for mark in panel.marks])
    x, heights = np.hsplit(points[~np.isnan(points).any(axis=1)], [2])
    assert heights[:, 0] == pytest.approx([p @ state.A @ p + state.b @ p for p in x])
    assert panel.axes[2].holds(heights)
    assert abs(x).max() <= 3 + 1e-9


def test_a_matrix_that_is_not_symmetric_is_refused():
    w = explore.quadratic()
    with pytest.raises(ValueError, match="symmetric"):
        w.A = [[1, 2], [0, 1]]
    assert w.A.tolist() == [[1, 0], [0, 1]]
