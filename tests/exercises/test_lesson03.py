"""The numbers in lesson 03's prose, and its checks."""

import numpy as np
import pytest
import sympy as sp

from lessons_lib.exercises.lesson03 import check
from tests.exercises.prose import Prose

prose = Prose("03")
x1, x2 = X = sp.symarray("x", 2)


def hessian(f, *point):
    return np.array(sp.hessian(f, [x1, x2]).subs(zip(X, point, strict=False)))


def test_worked_quadratic():
    (linear,) = prose.numbers("quadratic-example", "x_1^2 + x_1 x_2 + x_2^2 @x_1$")
    f = x1**2 + x1 * x2 + x2**2 + linear * x1
    prose.says("quadratic-example", "so $a_{12} = @$", hessian(f)[0, 1] / 2)
    stationary = sp.solve([f.diff(x1), f.diff(x2)])
    prose.says("solve", "stationary point is $(@, @)$", stationary[x1], stationary[x2])


def test_worked_sylvester():
    (H,) = prose.matrices("sylvester-use")
    R = (1 - x2) ** 2 + (1 - x1 - x2) ** 2 + (4 - 2 * x1 - x2) ** 2
    assert H.tolist() == hessian(R).tolist()
    prose.says("sylvester-use", "= @ > 0$. So", H.det())


def test_worked_saddle():
    cross, linear = prose.numbers("classify-why", "$f = x_1^2 + @x_1 x_2 + x_2^2 @x_1$")
    f = x1**2 + cross * x1 * x2 + x2**2 + linear * x1
    stationary, H = sp.solve([f.diff(x1), f.diff(x2)]), sp.hessian(f, [x1, x2])
    prose.says("classify-why", "zero at $(@, @)$", stationary[x1], stationary[x2])
    prose.says("classify-why", r"$(@, @)$ and $(@, @)$, so $\det H = @$", *H, H.det())


def test_worked_eigenvalues():
    H, v, image = prose.matrices("eigen-example")
    assert H * v == image == prose.numbers("eigen-example", "eigenvalue $@$")[0] * v
    (H,) = prose.matrices("eigen-worked")
    prose.says("eigen-worked-values", r"\lambda^2 @\lambda + @ .", *H.charpoly().all_coeffs()[1:])
    prose.says("eigen-worked-values", r"_1 = @$ and $\lambda_2 = @$", *sorted(H.eigenvals()))
    for i in (1, 2):
        (value,) = prose.numbers("eigen-worked-vectors", rf"\lambda_{i} = @$")
        line = prose.cells["eigen-worked-vectors"].split("\n- ")[i]
        v = sp.Matrix(sp.sympify(line.split("eigenvector is $")[1].split("$")[0]))
        assert H * v == value * v != 0 * v
    prose.says("trace", "trace is $@$ and the determinant is $@$", H.trace(), H.det())


def test_answers_agree_with_independent_working():
    assert check("matrix", hessian(2 * x1**2 - 6 * x1 * x2 + x2**2 + 4 * x1 - 5) / 2).passed
    assert check("hessian", hessian(x1**2 * x2 + 3 * X @ X, 1, 2)).passed
    assert check("sylvester", lambda H: all(np.linalg.eigvalsh(H) > 0)).passed
    values, vectors = np.linalg.eigh(np.array(prose.matrices("ex7")[0], dtype=float))
    assert check("eigen", values, vectors[:, 1]).passed


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("not_symmetric", ([[1, 2], [2, 1]], [1, 1]), "is symmetric"),
        ("not_symmetric", ([[1, 2], [0, 1]], [0, 0]), "At x = 0"),
        ("not_symmetric", ([[1, 2], [3, 4]], [0, -1]), "Right"),
        ("not_a_bowl", ([[0, 1], [-1, 0]],), "h₂₁ equal"),
        ("not_a_bowl", ([[-1, 1], [1, -1]],), "not positive"),
        ("not_a_bowl", ([[2, -1], [-1, 2]],), "That is positive definite"),
        ("not_a_bowl", ([[-2, 1], [1, -2]],), "Right"),
        ("eigen", ([9, 1], [0, 1]), "diagonal entries"),
        ("eigen", ([0, -10], [1, 3]), "the sum 1 + 9"),
        ("eigen", ([4, 6], [1, 3]), "Their product"),
        ("eigen", ([0, 10], [0, 0]), "zero vector"),
        ("eigen", ([0, 10], [3, -1]), "the smaller one"),
        ("eigen", ([0, 10], [3, 1]), "swapped"),
        ("eigen", ([0, 10], [1, 3.2]), "not 10v"),
        ("eigen", ([10, 0], [-0.32, -0.95]), "Right"),
    ],
)
def test_examples(name, answer, words):
    assert words in repr(check(name, *answer))
