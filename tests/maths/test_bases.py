import math

import numpy as np
import pytest

from lessons_lib.maths import bases
from lessons_lib.maths.errors import FitError


@pytest.mark.parametrize(
    ("basis", "names", "row"),
    [
        (bases.polynomial(2), ("1", "t", "t²"), [1, 4, 16]),
        (bases.polynomial(np.int64(2), intercept=False), ("t", "t²"), [4, 16]),
        (bases.seasonal(16), ("cos(2π t/16)", "sin(2π t/16)"), [0, 1]),
        (bases.functions(np.sqrt, lambda t: 5), ("sqrt(t)", "φ1(t)"), [2, 5]),
        (bases.factors() + bases.functions(late=lambda t: t > 3), ("1", "t", "late(t)"), [1, 4, 1]),
    ],
)
def test_names_and_columns(basis, names, row):
    assert basis.names(["t"]) == names
    assert basis.matrix([9, 4])[1] == pytest.approx(row)


def test_factors_of_a_table():
    assert bases.factors().matrix([[2, 3], [4, 5]]).tolist() == [[1, 2, 3], [1, 4, 5]]
    assert bases.factors(intercept=False).names(["u", "v"]) == ("u", "v")


def test_a_season_keeps_its_phase_far_from_the_origin():
    hours = np.arange(24)
    assert (bases.seasonal(24).matrix(24e12 + hours) == bases.seasonal(24).matrix(hours)).all()


@pytest.mark.parametrize("degree", [-1, 1.5, "2", None, bases.MAX_DEGREE + 1, 10**9])
def test_bad_degrees(degree):
    with pytest.raises(FitError, match="whole number from 0 to 25"):
        bases.polynomial(degree)


@pytest.mark.parametrize("periods", [(), (0,), (-1,), (math.nan,), (math.inf,), ([1, 2],), ("1",)])
def test_bad_periods(periods):
    with pytest.raises(FitError, match="positive numbers"):
        bases.seasonal(*periods)


@pytest.mark.parametrize("phis", [(), (np.sqrt([1, 2]),), ([np.sqrt],), ("sin",)])
def test_things_that_are_not_functions(phis):
    with pytest.raises(FitError, match="functions themselves"):
        bases.functions(*phis)
