"""What lesson 09 says, and the complaints of its checks."""

import numpy as np
import pytest
import statsmodels.api as sm
import sympy as sp

from lessons_lib.exercises.lesson09 import check
from tests.exercises.prose import Prose

LESSON = Prose("09")


def ols(y, *predictors):
    return sm.OLS(y, np.column_stack([np.ones(len(y)), *predictors])).fit()


@pytest.fixture(scope="module")
def birds():
    return LESSON.run("penguins", "flip")


def test_the_three_coefficients_of_depth(birds):
    mass, flipper, depth, species = birds.mass, birds.flipper, birds.depth, birds.penguins.species
    LESSON.says("meaning-picture", "all @ birds", len(mass))
    beta, a = ols(mass, flipper, depth).params, ols(mass, depth).params[1]
    c = ols(flipper, depth).params[1]
    LESSON.says("omitted-numbers", r"a = @ + @ \times (@) = @", beta[2], beta[1], c, a)
    within = ols(mass, depth, species == "Gentoo").params[1]
    LESSON.says("three-answers", "$@$, $@$ or $@$", a, beta[2], within)
    LESSON.says("three-answers", r"\hat y = @ + @ x + @ z", *beta)
    for name in set(species):
        assert ols(mass[species == name], depth[species == name]).params[1] > 0


def test_the_penguins_standard_errors(birds):
    plane, few = ols(birds.mass, birds.flipper, birds.depth), birds.few
    LESSON.says("se-reading", r"this gives $@ \pm @$", plane.params[1], 2 * plane.bse[1])
    LESSON.says("se-reading", r"it gives $@ \pm @$", plane.params[2], 2 * plane.bse[2])
    plane = ols(few.body_mass_g, few.flipper_length_mm, few.bill_depth_mm)
    shown = len(few), plane.params[2], plane.bse[2]
    LESSON.says("se-reading", r"only @ birds, it shows $@ \pm @$", *shown)


def test_the_same_length_twice_makes_the_standard_error_large(birds):
    once = ols(birds.mass, birds.flipper, birds.depth)
    twice = ols(birds.mass, birds.flipper, birds.depth, (birds.flipper / 25.4).round(1))
    assert twice.bse[1] / once.bse[1] > LESSON.numbers("ex4", "more than $@$ times")[0]
    assert twice.rsquared == pytest.approx(once.rsquared, abs=0.005)


def test_the_four_corners_by_hand():
    corners = LESSON.numbers("tiny", "(@, @), (@, @), (@, @), (@, @)")
    X = sp.ones(4, 1).row_join(sp.Matrix(4, 2, corners))
    y = sp.Matrix(LESSON.numbers("tiny", "y = @, @, @, @"))
    assert LESSON.matrices("tiny") == [X.T * X, X.T * y]
    assert LESSON.matrices("se-hand") == [(X.T * X).inv()]
    plane = sm.OLS(np.array(y, dtype=float), np.array(X, dtype=float)).fit()
    for k, value in enumerate(plane.params):
        LESSON.says("tiny-solve", rf"\beta_{k} = @", value)
    LESSON.says("se-hand", "$R = @$, $n - m = @$", plane.ssr, plane.df_resid)
    LESSON.says("se-hand", "standard errors $@$, $@$ and $@$", *plane.bse)


def test_the_plane_turns_about_the_line_of_the_other_four():
    predictors, y = LESSON.arguments("break", 2)
    far, near = (ols(y, predictors["x"], [z, *predictors["z"][1:]]) for z in (5, 3.01))
    assert near.params[1] < -100 < 100 < near.params[2]
    assert [near.params[1:].sum(), near.ssr] == pytest.approx([far.params[1:].sum(), far.ssr])


def test_the_paradox_of_the_solution():
    x, z, y = (LESSON.numbers("ex5-help", f"my_{name} = [@, @, @, @]") for name in "xzy")
    x, z, y = np.array([x, z, y], dtype=float)
    LESSON.says("ex5-help", "has slope $@$, so", ols(z, x).params[1])
    LESSON.says("ex5-help", r"\cdot 0.4 = @", ols(y, x).params[1])


def test_the_shops_rank():
    income, costs, area = np.random.default_rng(9).uniform(size=(3, 100))
    X = np.column_stack([np.ones(100), income, costs, income - costs, area, 10.764 * area])
    assert check("shops_rank", np.linalg.matrix_rank(X)).passed


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (("species_trap", [0, 0, 0, 0]), "not all 0"),
        (("species_trap", [0, 1, 1, 1]), "not 0 yet"),
        (("species_trap", [-0.1, 0.1, 0.1, 0.1]), "Any multiple"),
        (("sign_flip", [0, 1, 2], [0, 0, 1], [10, 11, 2]), "at least four"),
        (("sign_flip", [0, 1, 2, 3], [0, 0, 1, 1], [1, 2, 3, 4]), "needs a negative slope"),
        (("sign_flip", [0, 1, 2, 3], [0, 0, 1, 1], [9, 9, 2, 2]), "not positive"),
        (("sign_flip", [0, 1, 2, 3], [0, 1, 2, 3], [9, 9, 2, 2]), "Change one z"),
    ],
)
def test_each_example_gets_its_own_reply(answer, words):
    assert words in check(*answer).message


def test_the_folded_equation_is_what_its_call_gives():
    data = LESSON.run("penguins", "flip")
    plane = data.fit({"flipper": data.flipper, "depth": data.depth}, data.mass)
    assert f"`{plane.equation}`" in LESSON.cells["flip-both"]
