import numpy as np
import pytest
import sympy as sp

from lessons_lib.maths import formulas
from lessons_lib.maths.quadratics import Quadratic, is_positive_definite, leading_minors


def test_the_derivatives_hold_for_a_matrix_that_is_not_symmetric():
    A, b, x = sp.symarray("a", (3, 3)), sp.symarray("b", 3), sp.symarray("x", 3)
    quadratic = Quadratic(np.eye(3), c=7)
    quadratic.A, quadratic.b = A, b
    f = x @ A @ x + b @ x + 7
    assert sp.expand(quadratic.value(x) - f) == 0
    assert not any(map(sp.expand, quadratic.gradient(x) - [f.diff(entry) for entry in x]))
    assert sp.Matrix(quadratic.hessian()) == sp.hessian(f, list(x))


def test_value_takes_a_grid_of_points():
    grid = np.stack(np.meshgrid([0.0, 1, 2], [1.0, 3]), axis=-1)
    assert Quadratic([[1, 0], [0, -1]], [0, 1]).value(grid).tolist() == [[0, 1, 4], [-6, -5, -2]]


@pytest.mark.parametrize(
    ("A", "shape"),
    [
        ([[2, 1], [1, 2]], "bowl"),
        ([[-1, 0], [0, -1e-9]], "dome"),
        ([[1, 3], [0, 1]], "saddle"),
        ([[0.1, 0.3], [0.3, 0.9]], "trough"),
        ([[-1, 1], [1, -1]], "ridge"),
        ([[0, 1], [-1, 0]], "plane"),
    ],
)
def test_shapes(A, shape):
    quadratic = Quadratic(A, [1, 2])
    assert quadratic.classify() == shape
    assert is_positive_definite(quadratic.hessian()) == (shape == "bowl")


def test_sylvesters_criterion_agrees_with_exact_arithmetic():
    for A in np.random.default_rng(0).integers(-2, 3, (150, 3, 3)):
        H = A + A.T + 3 * np.eye(3, dtype=int)
        minors = [int(sp.Matrix(H[:k, :k]).det()) for k in (1, 2, 3)]
        assert leading_minors(H / 10) * [10, 100, 1000] == pytest.approx(minors)
        assert is_positive_definite(H / 10) == sp.Matrix(H).is_positive_definite


def test_R_is_a_quadratic_in_beta():
    X, y, beta = map(np.random.default_rng(0).random, [(6, 3), 6, 3])
    R = Quadratic.of_squared_error(X, y)
    assert R.value(beta) == pytest.approx(formulas.matrix_squared_error(X, y, beta))
    assert R.gradient(np.linalg.lstsq(X, y)[0]) == pytest.approx([0, 0, 0], abs=1e-12)
