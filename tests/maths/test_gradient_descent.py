import numpy as np
import pytest

from lessons_lib.maths.gradient_descent import descend, largest_stable_rate, newton_step
from lessons_lib.maths.quadratics import Quadratic

BOWL = Quadratic([[3, 1], [1, 1]], [-1, 0.7])
MINIMUM = np.array([0.425, -0.775])
LIMIT = 2 / (4 + 2 * 2**0.5)


def test_the_path_follows_the_closed_form():
    path, _ = descend(BOWL.gradient, [2, 1], 0.1, 20)
    shrink = np.eye(2) - 0.1 * BOWL.hessian()
    expected = [MINIMUM + np.linalg.matrix_power(shrink, k) @ ([2, 1] - MINIMUM) for k in range(21)]
    assert path == pytest.approx(np.array(expected))


def test_the_largest_stable_rate():
    assert largest_stable_rate(BOWL.hessian()) == pytest.approx(LIMIT)


@pytest.mark.parametrize("steps", [60, 2000])
@pytest.mark.parametrize("share", [0, 0.01, 0.5, 0.99, 1, 1.01, 2, 1e200])
def test_descent_diverges_exactly_past_the_limit(share, steps):
    path, diverged = descend(BOWL.gradient, [2, 1], share * LIMIT, steps)
    assert diverged == (share > 1)
    assert np.isfinite(path).all()


def test_starting_at_the_minimum_is_not_divergence():
    assert not descend(BOWL.gradient, MINIMUM, 0.9 * LIMIT, 100).diverged


def test_the_step_can_be_replaced_even_by_one_that_works_in_place():
    def uphill(beta, gradient, rate):
        beta += rate * gradient
        return beta

    path, diverged = descend(BOWL.gradient, [1, 0], 0.1, 5, uphill)
    assert path[:2] == pytest.approx(np.array([[1, 0], [1.5, 0.27]]))
    assert diverged


def test_a_step_to_nowhere_ends_the_path():
    path, diverged = descend(BOWL.gradient, [1, 0], 0.1, 5, lambda beta, *_: beta * np.nan)
    assert (len(path), diverged) == (1, True)


def test_newton_needs_one_step():
    start = np.array([50.0, -3.0])
    assert newton_step(start, BOWL.gradient(start), BOWL.hessian()) == pytest.approx(MINIMUM)
