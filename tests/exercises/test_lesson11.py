import numpy as np
import pytest

from lessons_lib.exercises.lesson11 import best_rate, check, curvatures, limit, step

X, Y = np.array([[1.0, 1], [1, 2], [1, 3]]), np.array([2.0, 4, 3])
CENTRED = X - [0, 2]


def R(beta):
    return ((Y - X @ beta) ** 2).sum()


@pytest.mark.parametrize(
    ("start", "words"),
    [([3, 0.5], "minimum itself"), ([0, 0], "still bends"), ([3, 7], "eigenvector")],
)
def test_aim(start, words):
    assert words in check("aim", start).message


def test_the_steps_by_hand():
    assert np.allclose(step(X, Y, np.zeros(2), 0.05), [0.9, 1.9])
    assert np.allclose(step(X, Y, np.array([1, 0]), 0.05), [1.6, 1.3])
    totals = [R(beta) for beta in ([0, 0], [0.9, 1.9], [1, 0], [1.6, 1.3])]
    assert totals == pytest.approx([29, 14.09, 14, 7.1])
    assert round(np.degrees(np.arctan2(38, 18) - np.arctan2(0.5, 2))) == 51


def test_the_eigenvalues_and_the_table_of_factors():
    flat, steep = curvatures(X)
    assert [flat, steep, limit(X)] == pytest.approx([0.7212, 33.28, 0.0601], rel=1e-4)
    assert (round(steep / flat), round(200 * flat / steep)) == (46, 4)
    rates = np.array([0.005, 0.03, 0.055, 0.07])
    assert 1 - rates * steep == pytest.approx([0.83, 0.002, -0.83, -1.33], abs=5e-3)
    assert 1 - rates * flat == pytest.approx([0.996, 0.978, 0.960, 0.950], abs=5e-4)
    assert curvatures(CENTRED) == pytest.approx([4, 6])


@pytest.mark.parametrize(
    ("design", "bottom", "steps"), [(X, [2, 0.5], 160), (CENTRED, [3, 0.5], 5)]
)
def test_steps_to_get_a_thousand_times_closer(design, bottom, steps):
    beta, distances = np.zeros(2), []
    for _ in range(steps):
        beta = step(design, Y, beta, best_rate(design))
        distances.append(np.linalg.norm(beta - bottom) / np.linalg.norm(bottom))
    assert distances[-1] < 1e-3 < distances[-2]
