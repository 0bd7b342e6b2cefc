"""The numbers in lesson 05's prose."""

import numpy as np
import pytest
from pytest import approx

from lessons_lib import datasets, fit
from lessons_lib.exercises.lesson05 import check, origin_slope


def test_lifting_the_middle_point_raises_the_line_by_a_fifth():
    assert np.polyfit([1, 2, 3, 4, 5], [2, 3, 5, 5, 6], 1) == approx([1, 1.2])


def test_lifting_an_end_point_raises_the_middle_and_sinks_the_far_end():
    change = np.polyfit([1, 2, 3, 4, 5], [0, 0, 0, 0, 1], 1)
    assert np.polyval(change, [1, 3]) == approx([-1 / 5, 1 / 5])


def test_galton_both_ways():
    galton = datasets.galton()
    assert len(galton) == 928
    assert fit(galton.midparent_in, galton.child_in).a == approx(0.65, abs=0.005)
    assert fit(galton.child_in, galton.midparent_in).a == approx(0.33, abs=0.005)


def test_anscombe_agrees_to_two_decimals():
    table = datasets.anscombe()
    for name in ("I", "II", "III", "IV"):
        line = fit(table.x[table.set == name], table.y[table.set == name])
        assert f"{line.a:.2f} {line.b:.2f} {line.r_squared:.2f}" == "0.50 3.00 0.67"


def test_other_figures():
    x = np.arange(1, 11)
    assert np.corrcoef(x, x**2)[0, 1] ** 2 == approx(0.95, abs=0.005)
    assert fit([1, 2, 3], [2, 4, 3]).r_squared == approx(0.25)
    hubble = datasets.hubble()
    assert origin_slope(hubble.distance_mpc, hubble.velocity_km_s) == approx(423.9373)


@pytest.mark.parametrize(
    ("name", "answer", "complaint"),
    [
        ("plus_sign", ([-1, 0, 1], [1, 2, 3]), "after all"),
        ("plus_sign", ([2, 2], [1, 3]), "cannot be used"),
        ("flat_hessian", ([2, 2],), "at least three"),
        ("flat_hessian", ([2, 2, 3],), "is positive"),
        ("hidden_relation", ([-1, 0, 1], [1, 0, 1]), "at least five"),
        ("hidden_relation", ([0, 0, 1, 2, 2], [1, 2, 0, 1, 2]), "its own x"),
        ("hidden_relation", (range(5), [1] * 5), "are equal"),
        ("hidden_relation", (range(5), range(5)), "not 0 yet"),
    ],
)
def test_each_complaint(name, answer, complaint):
    assert complaint in check(name, *answer).message
