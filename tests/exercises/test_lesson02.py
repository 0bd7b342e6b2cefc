import numpy as np
import pytest
import sympy as sp

from lessons_lib.exercises.lesson02 import check

X, Z = sp.symarray("x", 2), sp.symarray("z", 3)


def grad(f, variables=X):
    return np.array([sp.diff(f, variable) for variable in variables])


def same(left, right):
    return not any(map(sp.simplify, left - right))


def test_the_building_blocks():
    a = sp.symarray("a", 2)
    assert same(grad(a @ X), a)
    assert same(grad((X - a) @ (X - a)), 2 * (X - a))


def test_the_gradient_comes_back_through_the_transpose():
    A, g = sp.symarray("a", (3, 2)), Z[0] * sp.exp(Z[1]) + Z[2] ** 3
    image = dict(zip(Z, A @ X, strict=True))
    assert same(grad(g.subs(image)), A.T @ [entry.subs(image) for entry in grad(g, Z)])
    assert same(grad((A @ X) @ (A @ X)), 2 * A.T @ A @ X)


def test_the_example_with_curves():
    assert sp.expand(grad((X[0] + X[1]) * X[0] ** 2)[0]) == 3 * X[0] ** 2 + 2 * X[0] * X[1]


def test_answers_agree_with_sympy():
    assert check(
        "blocks", *sp.solve(list(grad(Z @ [2, -6, 4] - Z @ Z, Z)), list(Z)).values()
    ).passed
    z = np.array([[1, 2], [0, 1], [3, -1]]) @ X
    assert check("by_hand", [entry.subs({X[0]: 1, X[1]: 1}) for entry in grad(z @ z)]).passed


def test_the_best_step_is_near_1e_5_and_gives_about_ten_digits():
    t = 10.0 ** np.arange(-16, 1)
    errors = abs((np.exp(1 + t) - np.exp(1 - t)) / (2 * t) - np.e)
    assert errors[11] < 1e-9
    assert min(errors[:3].min(), errors[-2:].min()) > 1e-4
    assert 1e-8 <= t[errors.argmin()] <= 1e-4


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (([1, 10], [2, 3], 5), "not the true"),
        (([2, 2], [2, 3], 10), "gives the same"),
        (([1, 10], [2, 0], 2), "gives the same"),
        (([30, 40], [2, 3], 180), "Right"),
        (([1, 2], [0, 0.1], 0.2), "Right"),
    ],
)
def test_examples(answer, words):
    assert words in repr(check("routes", *answer))
