"""What lesson 12 says, and the complaints of its checks. Digit counts vary, so margins are wide."""

import re

import numpy as np
import pytest
import sympy as sp

from lessons_lib.exercises.lesson12 import check, uncentre
from lessons_lib.explore.gallery.digits import Digits
from lessons_lib.maths.formulas import normal_equation
from lessons_lib.maths.least_squares import by_elimination
from tests.exercises.prose import Prose
from tests.maths.exact import correct_digits, exact_fit

LESSON = Prose("12")


def kept(degree, power):
    rows = Digits(degree=degree, power=power).scene().panels[-1].rows
    return {number.name: number.value for _, number in rows}


def line_matrix(x):
    return sp.Matrix([[1, value] for value in x])


def test_the_negative_variance():
    steps = np.array(LESSON.numbers("ex2-help", "[1e9 + @, 1e9 + @, 1e9 + @]"), dtype=float)
    x = 1e9 + steps
    found = (x**2).mean() - x.mean() ** 2
    LESSON.says("ex2-help", "true value is $@$. The computer gets $@$", steps.var(), found)


def test_what_the_explorer_is_said_to_show():
    line, parabola, cubic = (kept(degree, 3) for degree in (1, 2, 3))
    assert 9 <= line["inverse"] <= 14
    assert cubic["inverse"] <= 2
    assert 5 <= cubic["QR"] <= 10
    assert 300 < parabola["kappa"] / line["kappa"] < 1000
    assert 300 < cubic["kappa"] / parabola["kappa"] < 1000
    assert kept(1, int(*LESSON.numbers("reading", "At an offset of $10^@$")))["inverse"] <= 1
    LESSON.says("ex3-help", "at offset $10^@$", np.log10(kept(1, 5)["kappa"]))


def test_the_three_condition_numbers():
    X = line_matrix(LESSON.numbers("kappa-hand", "at $x = (@, @, @)$"))
    assert LESSON.matrices("kappa-hand") == [X.T * X]
    X = np.array(X, dtype=float)
    LESSON.says("kappa-hand", "they are $@$ and $@$", *np.linalg.svdvals(X) ** 2)
    LESSON.says("kappa-hand", r"2X^\top X$ | @", np.linalg.cond(2 * X.T @ X))
    LESSON.says("kappa-hand", "| $X$ | @", np.linalg.cond(X))
    LESSON.says("kappa-hand", "length $1$ | @", np.linalg.cond(X / np.linalg.norm(X, axis=0)))


def test_the_students_condition_number():
    columns = LESSON.numbers("kappa-hand", "columns $(@, @, @)$ and $(@, @, @)$")
    X = np.array(columns, dtype=float).reshape(2, 3).T
    assert check("kappa_by_hand", np.linalg.cond(X.T @ X), np.linalg.cond(X)).passed


def test_qr_by_hand():
    X = line_matrix(LESSON.numbers("qr-tiny", r"\mathbf x = (@, @, @)"))
    Q, U = X.QRdecomposition()
    squares = U[0, 0] ** 2, U[0, 1] / sp.sqrt(3), U[1, 1] ** 2
    LESSON.says("qr-back", r"\sqrt@ & @\sqrt3 \\ 0 & \sqrt@", *squares)
    LESSON.says("qr-tiny", r"\mathbf q_1 = (@, @, @) / \sqrt2", *Q[:, 1] * sp.sqrt(2))
    y = sp.Matrix(LESSON.numbers("ex3", r"\mathbf y = (@, @, @)"))
    first, second = Q.T * y
    LESSON.says("ex3", r"(@ / \sqrt3,\ @ / \sqrt2)", first * sp.sqrt(3), second * sp.sqrt(2))
    for name, value in zip("ba", X.solve_least_squares(y), strict=True):
        LESSON.says("ex3", f"so ${name} = @$", value)


def test_the_students_gram_schmidt():
    _, U = line_matrix(LESSON.numbers("gram", "x = (@, @, @, @)")).QRdecomposition()
    assert check("gram_schmidt", np.array(U, dtype=float)).passed


def test_undoing_the_centring():
    x, c, *gamma = sp.symbols("x c g:3")
    centred = sum(g * (x - c) ** k for k, g in enumerate(gamma))
    assert sp.expand(centred - uncentre(gamma, c) @ [1, x, x**2]) == 0


def test_longley():
    data = LESSON.run("clock", "longley-solve")
    exact = exact_fit(data.X, data.y)
    assert correct_digits(data.certified, exact) > 14
    lost = np.log10(np.linalg.cond(data.X / np.linalg.norm(data.X, axis=0)))
    LESSON.says("longley-meaning", "is $@$, so", lost)
    LESSON.says("longley-meaning", "expect about $@$", 16 - 2 * lost)
    LESSON.says("longley-meaning", "$@$ from QR", 16 - lost)
    LESSON.says("longley-meaning", r"\beta_1 = @", float(exact[1]))
    digits = {name: correct_digits(beta, exact) for name, beta in data.answers.items()}
    assert 5 < digits["inverse"] < 9.5 < digits["QR"] < 14 < digits["fit"]


def test_only_a_solver_that_keeps_its_digits_passes():
    for solver in (normal_equation, by_elimination):
        assert "fewer than six" in check("qr_solver", solver).message
    for solver in (
        lambda X, y: np.linalg.lstsq(X, y)[0],
        lambda X, y: np.linalg.inv(np.linalg.qr(X).R) @ np.linalg.qr(X).Q.T @ y,
    ):
        assert check("qr_solver", solver).passed


@pytest.mark.parametrize(
    ("x", "words"),
    [([5, 5], "two different"), ([1e9, 1e9 + 1, 1e9 + 2], "exactly 0"), ([1, 2], "positive")],
)
def test_each_example_gets_its_own_reply(x, words):
    assert words in check("negative_spread", x).message


@pytest.mark.parametrize("cell, lost", [("cancel", "= 0.0\n"), ("lost-code", "[[1.0, 1.0], [1.0")])
def test_the_digits_vanish_only_after_the_last_change_that_is_asked_for(cell, lost, capsys):
    asked = LESSON.cells[cell.removesuffix("-code") + "-try"]
    first = re.search(r"1e-?3", LESSON.cells[cell])[0]
    outcomes = []
    for number in [first, *re.findall(r"`(1e-?\d)`", asked)]:
        exec(LESSON.cells[cell].replace(first, number), {"np": np})
        outcomes.append(lost in capsys.readouterr().out)
    assert outcomes == [False, False, True]


@pytest.mark.parametrize("power", [3, 6, 7, 9])
def test_the_folded_table_is_what_the_computer_gets(power):
    x = 10.0**power + np.arange(3)
    found = (x**2).mean() - x.mean() ** 2
    LESSON.says("cancel-result", f"$10^{power}$ | @ | @ |", found, 2 / 3)
