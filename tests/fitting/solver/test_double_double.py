import numpy as np
import pytest

from lessons_lib.fitting.solver.double_double import add, combine, multiply, total, two_sum
from tests.maths.exact import rational

rng = np.random.default_rng(0)
a, b, c, d = rng.normal(size=(4, 5, 40)) * 10.0 ** rng.integers(-8, 8, (4, 5, 40))
p, q = two_sum(a, b), two_sum(c, d)


def value(pair):
    return rational(pair.high) + rational(pair.low)


def test_two_sum_is_exact():
    assert (value(p) == rational(a) + rational(b)).all()


def test_sums_and_products_have_31_digits():
    assert (abs(value(add(p, c)) - value(p) - rational(c)) < 1e-31 * (abs(p.high) + abs(c))).all()
    assert abs(value(multiply(p, q)) / (value(p) * value(q)) - 1).max() < 1e-31


@pytest.mark.parametrize("axis", [0, 1])
def test_totals_have_30_digits(axis):
    assert (abs(value(total(p, axis)) - value(p).sum(axis)) < 1e-30 * abs(p.high).sum(axis)).all()


def test_combine_is_a_matrix_product():
    weights = two_sum(c[:, 0], d[:, 0])
    error = value(combine(p, weights)) - value(weights) @ value(p)
    assert (abs(error) < 1e-30 * abs(weights.high) @ abs(p.high)).all()
