"""The numbers in lesson 06's prose, and its checks."""

import pytest
import sympy as sp

from lessons_lib.exercises.lesson06 import check
from tests.exercises.prose import Prose

prose = Prose("06")


def problem(cell, n):
    """X and y for the n points that the cell lists."""
    points = sp.Matrix(n, 2, prose.numbers(cell, ", ".join(n * ["$(@, @)$"])))
    return sp.ones(n, 1).row_join(points[:, 0]), points[:, 1]


def test_first_worked_example():
    X, y = problem("tiny", 3)
    assert prose.matrices("tiny") == [X, y, X.T * X, X.T * y]
    A, beta = X.T * X, X.solve_least_squares(y)
    prose.says("tiny-result", "= @$, so", A.det())
    assert prose.matrices("tiny-result") == [A.adjugate(), X.T * y, A.det() * beta, beta]


def test_second_worked_example():
    X, y = problem("second", 4)
    assert prose.matrices("second") == [X.T * X, X.T * y]
    b, a = beta = X.solve_least_squares(y)
    prose.says("second-result", "so $a = @$", a)
    prose.says("second-result", "gives $b = @$", b)
    prose.says("corner-tiny", "residuals are $(@, @, @, @)$", *(y - X * beta))


def test_third_worked_example():
    X, y = problem("third", 3)
    assert prose.matrices("third") == [X.T * X, X.T * y]
    prose.says("third", "has rank $@$", X.rank())
    start, direction = prose.matrices("third-result")
    fitted = X * (start + sp.Symbol("t") * direction)
    assert direction.norm() != 0
    assert X.T * fitted == X.T * y
    R = (y - fitted).dot(y - fitted)
    prose.says("third-result", "$(@, @, @)$, and the same $R = @$", *fitted, R)


def test_answers_agree_with_sympy():
    X, y = problem("ex3", 4)
    hint = r"$(@, @)$ and $(@, @)$, and $X^\top \mathbf y = (@, @)$"
    prose.says("ex3-help", hint, *(X.T * X), *(X.T * y))
    assert check("four_points", list(X.solve_least_squares(y))).passed
    X, y = problem("ex7", 3)
    shortest = X.pinv() * y
    assert check("two_solutions", list(shortest), list(shortest + X.nullspace()[0])).passed
    X, beta = prose.matrices("ex2")
    assert check("both_sides", (X * beta).norm() ** 2, list(2 * X.T * X * beta)).passed


def test_retired_exercises_still_take_the_released_solutions():
    assert check("by_hand", [1, 2]).passed
    assert check("misprint", [[1, 0], [0, 1]], [3, 4]).passed


@pytest.mark.parametrize(
    ("name", "answer", "complaint"),
    [
        ("misprint", ([[1, 0], [0, 1]], [0, 0]), "happens to equal"),
        ("misprint", ([[1, 0], [0, 1]], [1, 1]), "happens to equal"),
        ("singular", ([2, 2], [2, -1]), "three points"),
        ("singular", ([2, 2, 2], [0, 0]), "proves nothing"),
        ("singular", ([1, 2, 3], [2, -1]), "independent columns"),
        ("singular", ([2, 2, 2], [1, -2]), "swapped"),
        ("singular", ([100] * 3, [99, -1]), "not 0 yet"),
        ("singular", ([2, 2, 2], [0.001, 0.002]), "not 0 yet"),
        ("two_solutions", ([0, 5], [1, 2]), "intercept comes first"),
        ("two_solutions", ([15, 0], [2, 1]), "first β is not"),
        ("two_solutions", ([5, 0], [2, 2]), "second is not"),
        ("two_solutions", ([2, 1], [2, 1]), "same solution twice"),
    ],
)
def test_each_complaint(name, answer, complaint):
    assert complaint in check(name, *answer).message


@pytest.mark.parametrize(("x", "v"), [([0, 0, 0], [0, 5]), ([0.1] * 4, [-0.3, 3])])
def test_other_dependent_columns_are_accepted(x, v):
    assert check("singular", x, v).passed
