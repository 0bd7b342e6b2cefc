"""What lesson 09 says, and the complaints of its checks."""

import numpy as np
import pytest
import sympy as sp

from lessons_lib import datasets, fit
from lessons_lib.exercises.lesson09 import check, plane_matrix

BIRDS = datasets.penguins().complete()
MASS, FLIPPER, DEPTH = BIRDS.body_mass_g, BIRDS.flipper_length_mm, BIRDS.bill_depth_mm


def test_the_penguins_numbers():
    plane = fit({"flipper": FLIPPER, "depth": DEPTH}, MASS)
    assert (len(BIRDS), len(BIRDS[::11])) == (333, 31)
    assert plane.beta.round().tolist() == [-6538, 52, 20]
    assert plane.beta[1:].round(1).tolist() == [51.8, 19.9]
    assert (2 * plane.std_errors[1:]).round().tolist() == [4, 27]
    assert round(fit(DEPTH, MASS).a) == -193
    assert round(fit(DEPTH, FLIPPER).a, 2) == -4.11
    assert round(fit({"depth": DEPTH, "G": BIRDS.species == "Gentoo"}, MASS).beta[1]) == 257
    for name in set(BIRDS.species):
        assert fit(DEPTH[BIRDS.species == name], MASS[BIRDS.species == name]).a > 0


def test_the_four_corners():
    corners = fit({"x": [0, 1, 0, 1], "z": [0, 0, 1, 1]}, [1, 3, 2, 6])
    assert [*corners.beta, corners.rss] == pytest.approx([0.5, 3, 2, 1])
    assert corners.std_errors**2 == pytest.approx([0.75, 1, 1])


def test_the_derivations_for_any_y():
    x, z = sp.Matrix([1, 4, 2, 7, 3]), sp.Matrix([2, 0, 5, 1, 9])
    y = sp.Matrix(sp.symbols("y:5"))
    X, line = sp.Matrix.hstack(sp.ones(5, 1), x, z), sp.Matrix.hstack(sp.ones(5, 1), z)
    C = (X.T * X).inv() * X.T
    beta, (_, a), (_, c) = C * y, line.pinv() * y, line.pinv() * x
    assert sp.expand(a - beta[2] - beta[1] * c) == 0
    assert (X.T * X).inv() == C * C.T
    R = sp.expand((y - X * beta).dot(y - X * beta))
    assert sum(R.coeff(noise, 2) for noise in y) == 5 - 3


def test_the_plane_swings_on_its_hinge():
    x, y = np.array([3.0, 1, 2, 4, 5]), [5.5, 2.2, 2.8, 5.3, 5.9]
    far, near = (np.linalg.lstsq(plane_matrix(x, [z, *x[1:]]), y) for z in (5, 3.01))
    assert near[0][1] < -100 < 100 < near[0][2]
    assert near[0][1:].sum() == pytest.approx(far[0][1:].sum())
    assert near[1] == pytest.approx(far[1])


def test_the_paradox_of_the_solution():
    assert fit([0, 1, 2, 3], [0, 0, 1, 1]).a == pytest.approx(0.4)
    assert fit([0, 1, 2, 3], [10, 11, 2, 3]).a == pytest.approx(-3)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (("species_trap", [0, 0, 0, 0]), "not all 0"),
        (("species_trap", [0, 1, 1, 1]), "not 0 yet"),
        (("species_trap", [-0.1, 0.1, 0.1, 0.1]), "Any multiple"),
        (("sign_flip", [0, 1, 2], [0, 0, 1], [10, 11, 2]), "at least four"),
        (("sign_flip", [0, 1, 2, 3], [0, 0, 1, 1], [1, 2, 3, 4]), "must fall"),
        (("sign_flip", [0, 1, 2, 3], [0, 0, 1, 1], [9, 9, 2, 2]), "not positive"),
        (("sign_flip", [0, 1, 2, 3], [0, 1, 2, 3], [9, 9, 2, 2]), "cannot be used"),
    ],
)
def test_each_example_gets_its_own_reply(answer, words):
    assert words in check(*answer).message


def test_the_explorers_few_birds_say_little_about_depth():
    few = datasets.penguins().complete()[::11]
    plane = fit(few[["flipper_length_mm", "bill_depth_mm"]], few.body_mass_g)
    assert (round(plane.beta[2]), round(plane.std_errors[2])) == (79, 44)
