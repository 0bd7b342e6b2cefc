"""The numbers in lesson 01's prose, and its checks."""

import numpy as np
import pytest
import sympy as sp

from lessons_lib.exercises.lesson01 import check
from tests.exercises.prose import Prose

prose = Prose("01")
x1, x2 = sp.symbols("x1 x2")
LANDSCAPE = x1**3 / 3 - x1 + x2**3 / 3 - x2


def grad(f):
    return sp.Matrix([f]).jacobian([x1, x2]).T


def at(expression, *point):
    return np.array(expression.subs({x1: point[0], x2: point[1]}), dtype=float).ravel()


def test_worked_partial_derivatives():
    point = prose.numbers("partial-try", "$g = x_1 x_2^3$ at $(@, @)$")
    prose.says("partial-try", "slopes are $@$ and $@$", *at(grad(x1 * x2**3), *point))


def test_worked_directional_derivative():
    p, q, u, v = prose.numbers("compass-intro", "at $(@, @)$ in the direction $(@, @)$")
    t, length = sp.Symbol("t"), sp.sqrt(u**2 + v**2)
    along = LANDSCAPE.subs({x1: p + t * u / length, x2: q + t * v / length})
    prose.says("compass-intro", "gradient there is $(@, @)$", *at(grad(LANDSCAPE), p, q))
    prose.says("compass-intro", r"\cdot 0.8 = @$", along.diff(t).subs(t, 0))
    prose.says("ex2-help", "The gradient is $(@, @)$", *at(grad(LANDSCAPE), 2, 0))


def test_stationary_points():
    for words, sign in [("minimum", 1), ("maximum", -1)]:
        point = prose.numbers("stationary", f"$(@, @)$ is a local {words}")
        assert not at(grad(LANDSCAPE), *point).any()
        hessian = at(sp.hessian(LANDSCAPE, [x1, x2]), *point).reshape(2, 2)
        assert all(sign * np.linalg.eigvalsh(hessian) > 0)
    p, q = prose.numbers("stationary", "$g = (@ - x_1)^2 + (@ - x_1 - x_2)^2$")
    gradient = grad((p - x1) ** 2 + (q - x1 - x2) ** 2)
    equations = prose.numbers("stationary", "@x_1 + @x_2 @ = 0$ and $@x_1 + @x_2 @ = 0$")
    assert sp.Matrix(2, 3, equations) * sp.Matrix([x1, x2, 1]) == gradient
    assert not at(gradient, *prose.numbers("stationary", "the point is $(@, @)$")).any()


def test_the_gradient_of_the_first_fit():
    R = (1 - x2) ** 2 + (1 - x1 - x2) ** 2 + (4 - 2 * x1 - x2) ** 2
    printed = prose.numbers("ex6-help", r"(@a + @b @,\; @a + @b @)")
    assert sp.Matrix(2, 3, printed) * sp.Matrix([x1, x2, 1]) == grad(R)


def test_answers_agree_with_independent_working():
    assert check("partials", at(grad(x1**2 * x2 + 5 * x2), 2, 3)).passed
    assert check("fourth_power", at(grad((2 + x1 - 3 * x2) ** 4), 0, 0)).passed
    assert check("ripple", lambda x: at(grad(sp.sin(x1 * x2) + x1 / 2), *x)).passed
    assert check("first_fit", np.polyfit([0, 1, 2], [1, 1, 4], 1)).passed


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("level_step", [[0, 0]], "no direction"),
        ("level_step", [[-3, 1]], "along the gradient"),
        ("level_step", [[3, 1]], "swapped"),
        ("level_step", [[1, 1]], "the height changes"),
        ("level_step", [[-0.32, -0.95]], "Right"),
        ("scaled_input", [3, 0], "At x = 0"),
        ("scaled_input", [1, 2], "c² = c"),
        ("scaled_input", [0, 2], "c² = c"),
        ("scaled_input", [-1, 0.5], "Right"),
    ],
)
def test_examples(name, answer, words):
    assert words in repr(check(name, *answer))
