"""The numbers in lesson 02's prose, and its checks."""

import numpy as np
import pytest
import sympy as sp

from lessons_lib.exercises.lesson02 import ask, check
from tests.exercises.prose import Prose

prose = Prose("02")
X, Z = sp.symarray("x", 2), sp.symarray("z", 3)


def grad(f, variables=X):
    return np.array([sp.diff(f, variable) for variable in variables])


def gradient_at(f, point):
    return [entry.subs(zip(X, point, strict=True)) for entry in grad(f)]


def test_worked_example_with_two_paths():
    p, q = prose.numbers("chain-example", "&= @x_1^2 + @x_1 x_2 .")
    assert sp.expand(grad((X[0] + X[1]) * X[0] ** 2)[0]) == p * X[0] ** 2 + q * X[0] * X[1]


def test_worked_example_with_a_matrix():
    A, y = prose.matrices("shapes-numpy")
    x = sp.Matrix(prose.numbers("shapes-numpy", r"\mathbf x = (@, @)"))
    prose.says("worked-steps", r"A\mathbf x = (@, @, @)", *(A * x))
    prose.says("worked-steps", r"\mathbf y) = (@, @, @)", *(2 * (A * x - y)))
    difference = A * sp.Matrix(X) - y
    prose.says("worked-steps", "f = (@, @)", *gradient_at(difference.dot(difference), x))


def test_answers_agree_with_sympy():
    a = prose.numbers("blocks-meaning", r"\mathbf a = (@, @, @)")
    assert check("blocks", *sp.solve(list(grad(Z @ a - Z @ Z, Z)), list(Z)).values()).passed
    z = prose.matrices("ex3")[0] * sp.Matrix(X)
    x = prose.numbers("ex3", r"\mathbf x = (@, @)")
    assert check("by_hand", gradient_at(z.dot(z), x)).passed
    z = sp.Matrix([X[0] * X[1], X[0] + X[1] ** 2, 5 * X[0]])
    x = prose.numbers("jacobian-example", r"x_2^2,\; 5x_1)$ at $\mathbf x = (@, @)$")
    assert check("jacobian", z.jacobian(list(X)).subs(zip(X, x, strict=True))).passed


def test_the_best_step_and_its_digits():
    power, digits = prose.numbers(
        "step-meaning", "near $10^{@}$ is best, and gives about @ correct"
    )
    t, x = 10.0 ** np.arange(-16, 1), np.linspace(0.5, 1.5, 51)[:, None]
    errors = abs((np.exp(x + t) - np.exp(x - t)) / (2 * t) / np.exp(x) - 1).max(axis=0)
    assert abs(np.log10(t[errors.argmin()]) - power) <= 1
    assert abs(-np.log10(errors[16 + power]) - digits) <= 1


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (([1, 10], [2, 3], 5), "printed sum"),
        (([1, 10], [2, 3], 55), "not the true"),
        (([2, 2], [2, 3], 10), "gives the same"),
        (([1, 10], [2, 0], 2), "gives the same"),
        (([30, 40], [2, 3], 180), "Right"),
        (([1, 2], [0, 0.1], 0.2), "Right"),
    ],
)
def test_examples(answer, words):
    assert words in repr(check("routes", *answer))


def test_a_large_constant_needs_a_longer_step():
    t, x = 10.0 ** np.arange(-10, 1, 0.5), np.linspace(0.9, 1.1, 51)[:, None]
    slopes = ((np.exp(x + t) + 1e6) - (np.exp(x - t) + 1e6)) / (2 * t)
    best = t[abs(slopes - np.exp(x)).mean(axis=0).argmin()]
    assert f"about t = {best:.1g}." in ask("step").choices[-1].explanation
