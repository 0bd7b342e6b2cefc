"""Which problems have a best fit, and what is said of those that have none."""

import math
import subprocess
import sys

import numpy as np
import pytest

from lessons_lib.fitting import FitError, fit, fit_l1
from lessons_lib.maths import bases

pytestmark = pytest.mark.filterwarnings("error")

LINE, QUADRATIC = bases.polynomial(1), bases.polynomial(2)
STEPS = np.arange(8.0)
D = STEPS < 4
SECONDS = 1.7e9 + STEPS**2


@pytest.mark.parametrize("fitter", [fit, fit_l1])
def test_far_from_the_origin(fitter):
    steps = np.arange(5)
    assert fitter(1_700_000_000 + 60 * steps, 3 + 30 * steps).beta.tolist() == [-849_999_997, 0.5]
    years = np.arange(2000, 2011)
    result = fitter(years, (years - 2005) ** 2, QUADRATIC)
    assert result.equation == "y = 4020025 - 4010 x + 1 x²"
    assert result.predict(years).tolist() == ((years - 2005) ** 2).tolist()


@pytest.mark.parametrize("fitter", [fit, fit_l1])
@pytest.mark.parametrize(
    ("x", "basis", "message"),
    [
        ([1], None, "A line needs 2 points with distinct x, but there is only 1"),
        ([0.1] * 3, None, "All the x values are equal, so no slope is determined"),
        ([0.3, 0.1 + 0.2, 0.3], None, "All the x values are equal"),
        ([0, 0], None, "All the x values are equal"),
        ([1, 2], QUADRATIC, "needs 3 points with distinct x, but there are only 2"),
        ([0, 0, 1, 1], QUADRATIC, "needs 3 points with distinct x, but there are only 2"),
        ([0, 0], bases.polynomial(1, intercept=False), "x is 0 at every point"),
        ([0, 1], bases.polynomial(2, intercept=False), "each other: x and x²"),
        ({"d": D, "t": STEPS, "e": 1 - D}, None, "each other: the constant, d and e\\."),
        ({"t": STEPS, "c": np.full(8, 0.1)}, None, "each other: the constant and c\\."),
        ({"t": STEPS, "z": np.zeros(8)}, None, "z is 0 at every point"),
        ({"C": STEPS / 7, "K": STEPS / 7 + 273.15}, None, "each other: the constant, C and K"),
        ({"s": SECONDS, "days": SECONDS / 86_400}, None, "each other: .*s and days"),
        (STEPS, LINE + LINE, "each other: the constant and the constant"),
        (STEPS, LINE + bases.functions(third=lambda x: x / 3), r"each other: x and third\(x\)"),
        (STEPS, LINE + bases.seasonal(2), r"sin\(2π x/2\) is 0 at every point"),
        (STEPS, LINE + bases.seasonal(1), r"the constant and cos\(2π x\)"),
        (SECONDS + 0.1, LINE + bases.seasonal(0.1), r"cos\(2π x/0.1\)"),
        (np.ones((8, 2)), QUADRATIC, "needs one column of x"),
        (STEPS, 2, r"bases.polynomial\(2\)"),
        (STEPS, bases.factors, "must be a basis"),
        (STEPS, bases.functions(np.log), "log gives -inf at x = 0.0"),
        (STEPS - 1, bases.functions(np.sqrt), "sqrt gives nan at x = -1.0"),
        (STEPS - 1, bases.functions(root=np.ma.sqrt), "root gives nan at x = -1.0"),
        (STEPS, bases.functions(math.sqrt), "np.sqrt for math.sqrt"),
        (STEPS, bases.functions(lambda x: None), "one real number for each x"),
        (STEPS, bases.functions(np.diff), "one real number for each x"),
        (STEPS, bases.functions(lambda x: x * 1j), "one real number for each x"),
        (STEPS, bases.functions(lambda x: x - x.mean()), "depends on the other x"),
        (STEPS, bases.functions(np.mean), "depends on the other x"),
        (STEPS * 1e-200, QUADRATIC, "range of float64"),
        (STEPS * 1e200, QUADRATIC, "range of float64"),
        (STEPS, bases.seasonal(*range(3, 300)), "594 columns, and the limit is 500"),
    ],
)
def test_no_best_fit(fitter, x, basis, message):
    n = 8 if isinstance(x, dict) else len(x)
    with pytest.raises(FitError, match=message):
        fitter(x, np.arange(n) ** 3, basis)


@pytest.mark.parametrize(("fitter", "n"), [(fit, 1_200_000), (fit_l1, 40_000)])
def test_too_large_a_design_matrix(fitter, n):
    with pytest.raises(FitError, match=f"{26 * n:,} entries in X, and the limit is"):
        fitter(np.arange(n), np.arange(n), bases.polynomial(25))


def test_functions_may_return_a_constant_or_change_their_argument():
    def doubled(x):
        x *= 2
        return x

    result = fit(STEPS, 3 + 4 * STEPS + STEPS**2, bases.functions(lambda x: 1, doubled, np.square))
    assert result.beta.tolist() == [3, 2, 1]
    assert result.x.tolist() == list(range(8))


def test_functions_of_a_table_and_outside_their_domain():
    basis = bases.factors() + bases.functions(lambda table: np.sqrt(table[:, 0] * table[:, 1]))
    result = fit(np.column_stack([STEPS**2, D]), 1 + 5 * STEPS * D, basis)
    assert result.beta.tolist() == [1, 0, 0, 5]
    np.testing.assert_equal(result.predict([[4, 1], [-4, 1]]), [11, np.nan])


def test_least_absolute_errors_with_a_tie_and_with_an_outlier_in_x():
    square = fit_l1([0, 0, 1, 1], [0, 1, 0, 1])
    assert (square.absolute_error, (square.residuals == 0).sum()) == (2, 2)
    assert fit_l1([0, 1, 2, 3, 100], [0, 1, 2, 3, 0]).a == -1 / 99


def test_fitting_needs_only_numpy():
    code = (
        "import sys; from lessons_lib.fitting import fit; repr(fit([0, 1, 2], [1, 3, 4])); "
        "print({'scipy', 'pandas', 'matplotlib', 'ipywidgets'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
