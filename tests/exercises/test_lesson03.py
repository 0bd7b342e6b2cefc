import numpy as np
import pytest
import sympy as sp

from lessons_lib.exercises.lesson03 import check

x1, x2 = X = sp.symarray("x", 2)
p, q, r = sp.symbols("p q r")
SYMMETRIC, D = np.array([[p, q], [q, r]]), sp.symarray("d", 2)


def hessian(f, *spot):
    return np.array(sp.hessian(f, [x1, x2]).subs(zip(X, spot, strict=False)))


def test_a_step_from_any_point():
    A, b = SYMMETRIC, sp.symarray("b", 2)
    rise = (X + D) @ A @ (X + D) + b @ (X + D) - X @ A @ X - b @ X
    assert sp.expand(rise - (2 * A @ X + b) @ D - D @ A @ D) == 0


def test_completing_the_square():
    completed = p * (D[0] + q / p * D[1]) ** 2 + (p * r - q**2) / p * D[1] ** 2
    assert sp.expand(D @ SYMMETRIC @ D - completed) == 0


def test_the_determinant_is_the_product_of_the_eigenvalues():
    assert sp.expand(sp.prod(sp.Matrix(SYMMETRIC).eigenvals())) == p * r - q**2


def test_the_worked_examples():
    assert hessian(x1 * x2**3).tolist() == [[0, 3 * x2**2], [3 * x2**2, 6 * x1 * x2]]
    assert sp.Matrix([[2, 1], [1, 2]]).eigenvals() == {1: 1, 3: 1}
    H = sp.Matrix(hessian((1 - x2) ** 2 + (1 - x1 - x2) ** 2 + (4 - 2 * x1 - x2) ** 2))
    assert (H.tolist(), H.det()) == ([[10, 6], [6, 6]], 24)


def test_answers_agree_with_independent_working():
    assert check("matrix", hessian(2 * x1**2 - 6 * x1 * x2 + x2**2 + 4 * x1 - 5) / 2).passed
    assert check("hessian", hessian(x1**2 * x2 + 3 * X @ X, 1, 2)).passed
    assert check("sylvester", lambda H: all(np.linalg.eigvalsh(H) > 0)).passed


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("not_symmetric", ([[1, 2], [2, 1]], [1, 1]), "is symmetric"),
        ("not_symmetric", ([[1, 2], [0, 1]], [0, 0]), "At x = 0"),
        ("not_symmetric", ([[1, 2], [3, 4]], [0, -1]), "Right"),
        ("not_a_bowl", ([[0, 1], [-1, 0]],), "mixed entries equal"),
        ("not_a_bowl", ([[-1, 1], [1, -1]],), "not positive"),
        ("not_a_bowl", ([[2, -1], [-1, 2]],), "That is a bowl"),
        ("not_a_bowl", ([[-2, 1], [1, -2]],), "Right"),
    ],
)
def test_examples(name, answer, words):
    assert words in repr(check(name, *answer))
