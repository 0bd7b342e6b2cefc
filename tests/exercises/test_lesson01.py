import numpy as np
import pytest
import sympy as sp

from lessons_lib.exercises.lesson01 import check
from lessons_lib.explore.gallery.gradient import Gradient

x1, x2, c = sp.symbols("x1 x2 c")
LANDSCAPE = x1**3 / 3 - x1 + x2**3 / 3 - x2


def grad(f):
    return sp.Matrix([f]).jacobian([x1, x2]).T


def at(expression, *spot):
    return np.array(expression.subs({x1: spot[0], x2: spot[1]}), dtype=float).ravel()


def test_the_rules_hold_for_any_functions():
    f, g = sp.Function("f")(x1, x2), sp.Function("g")(x1, x2)
    assert grad(f + c * g) == grad(f) + c * grad(g)
    assert grad(f**4) == 4 * f**3 * grad(f)
    bracket = 4 - 2 * x1 - x2
    assert grad(bracket**2) == 2 * bracket * sp.Matrix([-2, -1])
    assert list(grad(x1 * x2**3)) == [x2**3, 3 * x1 * x2**2]


def test_a_scaled_input_moves_the_spot_where_the_gradient_is_read():
    scaled = {x1: c * x1, x2: c * x2}
    assert grad(LANDSCAPE.subs(scaled)) == (c * grad(LANDSCAPE).subs(scaled)).expand()
    assert (at(grad((3 * x1) ** 2), 1, 0)[0], 3 * at(grad(x1**2), 1, 0)[0]) == (18, 6)


def test_the_landscapes_arrow_is_drawn_at_half_length():
    assert Gradient(sp.lambdify([(x1, x2)], LANDSCAPE)).terrain.arrow_scale == 0.5


def test_the_four_stationary_points():
    H = sp.hessian(LANDSCAPE, [x1, x2])
    found = {spot: at(H, *spot).tolist() for spot in sp.solve(grad(LANDSCAPE), [x1, x2])}
    assert found == {(p, q): [2 * p, 0, 0, 2 * q] for p in (-1, 1) for q in (-1, 1)}


def test_answers_agree_with_independent_working():
    assert check("partials", at(grad(x1**2 * x2 + 5 * x2), 2, 3)).passed
    assert check("fourth_power", at(grad((2 + x1 - 3 * x2) ** 4), 0, 0)).passed
    assert check("ripple", lambda x: at(grad(sp.sin(x1 * x2) + x1 / 2), *x)).passed
    assert check("first_fit", np.polyfit([0, 1, 2], [1, 1, 4], 1)).passed
    R = (1 - x2) ** 2 + (1 - x1 - x2) ** 2 + (4 - 2 * x1 - x2) ** 2
    assert list(grad(R)) == [10 * x1 + 6 * x2 - 18, 6 * x1 + 6 * x2 - 12]
    assert at(grad(LANDSCAPE), 2, 0).tolist() == [3, -1]


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("level_step", [[0, 0]], "Standing still"),
        ("level_step", [[-3, 1]], "along the gradient"),
        ("level_step", [[3, 1]], "That way the height changes"),
        ("level_step", [[-0.32, -0.95]], "Right"),
        ("scaled_input", [3, 0], "At x = 0"),
        ("scaled_input", [1, 2], "c² = c"),
        ("scaled_input", [0, 2], "c² = c"),
        ("scaled_input", [-1, 0.5], "Right"),
    ],
)
def test_examples(name, answer, words):
    assert words in repr(check(name, *answer))
