"""What lesson 11 says, and the complaints of its checks."""

import numpy as np
import pytest
import sympy as sp

from lessons_lib.exercises.lesson11 import ask, check
from tests.exercises.prose import Prose

LESSON = Prose("11")
BETA = sp.symbols("b a")


def loss(x, y):
    b, a = BETA
    return sum((yi - b - a * xi) ** 2 for xi, yi in zip(x, y, strict=True))


def eigenvalues(x):
    return sorted(map(float, sp.hessian(loss(x, x), BETA).eigenvals(multiple=True)))


POINTS = LESSON.numbers("rule-tiny", "$(@, @)$, $(@, @)$, $(@, @)$")
X, Y = POINTS[::2], POINTS[1::2]
R = sp.lambdify([BETA], loss(X, Y))
GRADIENT = sp.lambdify([BETA], sp.derive_by_array(loss(X, Y), BETA))


def test_the_steps_by_hand():
    *start, rate = map(float, LESSON.numbers("rule-tiny", r"= (@, @)$, and $\eta = @$"))
    after = start - rate * GRADIENT(start)
    LESSON.says("rule-tiny", "the gradient is $(@, @)$", *GRADIENT(start))
    LESSON.says("rule-tiny", "^{(1)} = (@, @)", *after)
    LESSON.says("rule-tiny", "from $@$ to $@$", R(start), R(after))
    *start, rate = map(float, LESSON.numbers("ex1", r"= (@, @)$ with $\eta = @$"))
    after = start - rate * GRADIENT(start)
    assert f"from {R(start):g} to {R(after):g}." in check("by_hand", after).message


def test_the_angle_by_which_the_first_step_misses():
    a, b = np.polyfit(*np.array([X, Y], dtype=float), 1)
    downhill = complex(*-GRADIENT([0.0, 0.0]))
    angle = np.angle(downhill / complex(b, a), deg=True)
    assert any(f"about {angle:.0f}°" in choice.explanation for choice in ask("aim").choices)


def test_the_eigenvalues_and_the_table_of_factors():
    assert LESSON.matrices("eigen-hand") == [sp.hessian(loss(X, Y), BETA)]
    flat, steep = eigenvalues(X)
    LESSON.says("eigen-solve", r"\lambda^2 - @\lambda + @ = 0", flat + steep, flat * steep)
    LESSON.says("eigen-solve", r"= @$, $\lambda_{\max} = @$", flat, steep)
    LESSON.says("eigen-solve", r"2 / \lambda_{\max} = @", 2 / steep)
    for rate in (row[0] for row in LESSON.table("factors")):
        LESSON.says("factors", f"| {float(rate)} | @ | @ |", 1 - rate * steep, 1 - rate * flat)
    LESSON.says("kappa-bound", r"$\kappa$ is $@$", steep / flat)
    LESSON.says("kappa-bound", "about @%", 200 * flat / steep)


def test_the_students_limit_by_hand():
    flat, steep = eigenvalues(LESSON.numbers("limit-hand", "x = (@, @, @)"))
    assert check("limit_by_hand", flat, steep, 2 / steep).passed


def test_centring_and_standardising():
    flat, steep = eigenvalues([x - sum(X) / len(X) for x in X])
    LESSON.says("centre-hessian", r"$@$ and $@$, so $\kappa = @$", steep, flat, steep / flat)
    r = float(*LESSON.numbers("standardise-several", "For $r = @$"))
    x, other = np.array([[1, 1, -1, -1], [1, -1, 1, -1]])
    design = np.column_stack([np.ones(4), x, r * x + np.sqrt(1 - r**2) * other])
    LESSON.says("standardise-several", "is still $@$", np.linalg.cond(design.T @ design))


@pytest.mark.parametrize(("shift", "phrase"), [(0, "closer takes $@$"), (2, "it takes $@$")])
def test_steps_to_get_a_thousand_times_closer(shift, phrase):
    x, y = np.array([X, Y], dtype=float) - [[shift], [0]]
    design, minimum = np.vander(x, 2), np.polyfit(x, y, 1)
    rate, beta, steps = 2 / sum(eigenvalues(x)), np.zeros(2), 0
    while np.linalg.norm(beta - minimum) > 1e-3 * np.linalg.norm(minimum):
        beta, steps = beta - rate * 2 * design.T @ (design @ beta - y), steps + 1
    LESSON.says("ex6-help", phrase, steps)


@pytest.mark.parametrize(
    ("start", "words"),
    [([3, 0.5], "minimum itself"), ([0, 0], "still bends"), ([3, 7], "eigenvector")],
)
def test_aim(start, words):
    assert words in check("aim", start).message


def test_no_picture_shows_the_limit_before_it_is_derived():
    names = vars(LESSON.run("walk")) | {"my_step": None}
    for cell, is_shown in [("walk", False), ("yours", False), ("size", False), ("centre", True)]:
        picture = eval(LESSON.cells[cell].splitlines()[-1], names)
        assert ("η limit" in repr(picture.state.scene())) == is_shown
