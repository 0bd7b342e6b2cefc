"""The numbers in lesson 04's prose."""

import sympy as sp

from lessons_lib import datasets, fit
from lessons_lib.exercises.lesson04 import check

a, b = sp.symbols("a b")
POINTS = [(1, 2), (2, 4), (3, 3)]
R = sum((y - a * x - b) ** 2 for x, y in POINTS)


def test_the_bowl_of_the_three_points():
    assert sp.expand(R) == 14 * a**2 + 12 * a * b + 3 * b**2 - 38 * a - 18 * b + 29
    hessian = sp.hessian(R, (a, b))
    assert (hessian.tolist(), hessian.det()) == ([[28, 12], [12, 6]], 24)
    best = sp.solve([R.diff(a), R.diff(b)])
    assert (2 * best[a], best[b], 2 * R.subs(best)) == (1, 2, 3)
    assert R.subs({a: 10, b: -17}) == 182


def test_lines_through_two_points_or_one():
    hits = [y - a * x - b for x, y in POINTS]
    pairs = [R.subs(sp.solve([hits[i], hits[i - 1]])) for i in range(3)]
    assert sorted(pairs) == [sp.Rational(9, 4), 9, 9]
    pinned = [R.subs(b, y - a * x) for x, y in POINTS]
    assert min(sp.minimum(error, a) for error in pinned) == sp.Rational(9, 5)


def test_hubble_target_and_the_cost_of_searching():
    hubble = datasets.hubble()
    assert 1 < 1_250_000 / fit(hubble.distance_mpc, hubble.velocity_km_s).rss < 1.05
    assert 20 < 61**10 / 1e9 / (365.25 * 86400) < 25


def test_each_complaint():
    assert "do not add up to 0" in check("cancel", 10, 0).message
    assert "not above 50" in check("cancel", 1, 1).message
