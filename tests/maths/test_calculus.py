import numpy as np
import pytest

from lessons_lib.maths.calculus import numerical_gradient


@pytest.mark.parametrize("point", [(0, 0), (1, -2), (0.3, 1e6)])
def test_central_differences_find_the_gradient(point):
    u, v = point
    found = numerical_gradient(lambda p: np.sin(p[0]) * p[1] + np.exp(p[0]), point)
    assert found == pytest.approx([np.cos(u) * v + np.exp(u), np.sin(u)], rel=1e-8, abs=1e-9)


def test_a_function_that_changes_its_argument_changes_nothing_else():
    def careless(p):
        p *= 3
        return p.sum()

    point = np.array([1.0, 2.0])
    assert numerical_gradient(careless, point) == pytest.approx([3, 3])
    assert point.tolist() == [1, 2]
