"""`explore.curve`, `explore.polynomial` and `explore.seasons`, against numpy's own fits."""

import numpy as np
import pytest
from numpy.polynomial.polynomial import polyfit, polyval

from lessons_lib import bases, explore
from tests.scene.reading import named_numbers

X = np.arange(1.0, 13)
Y = np.random.default_rng(0).normal(size=12) + 3 * np.sin(X / 2)


def readouts(explorer):
    return named_numbers(explorer.state.scene())


def mark(explorer, label):
    return next(m.rows for m in explorer.state.scene().panels[0].marks if m.label == label)


def lstsq(columns, y=Y):
    return np.linalg.lstsq(np.column_stack(columns), y)[0]


def test_a_curve_and_its_residuals_follow_a_point():
    w = explore.curve(X, Y, bases.functions(np.sqrt, np.log))
    w.move(2, y=40)
    beta = lstsq([X**0.5, np.log(X)], w.y)
    assert [readouts(w)["beta0"], readouts(w)["beta1"]] == pytest.approx(beta)
    panel = w.state.scene().panels[1]
    residuals = panel.marks[-2].rows[:, 1]
    assert residuals == pytest.approx(w.y - beta @ [X**0.5, np.log(X)])
    assert panel.axes[1].holds(residuals)
    w.move(2, x=-1)
    assert "sqrt" in w.state.scene().notice


@pytest.mark.parametrize("degree", [0, 3, 6])
def test_each_degree_is_judged_on_held_out_points(degree):
    w = explore.polynomial(X, Y, held_out=(X + 0.3, Y[::-1]))
    w.move(0, y=2)
    misses = Y[::-1] - polyval(X + 0.3, polyfit(X, w.y, degree))
    assert w.errors[degree, 1] == pytest.approx(np.sqrt(np.mean(misses**2)))
    w.degree = degree
    assert readouts(w)["test RMSE"] == pytest.approx(np.sqrt(np.mean(misses**2)))
    assert w.fit.beta == pytest.approx(polyfit(X, w.y, degree))


def test_too_high_a_degree_is_explained_or_refused():
    w = explore.polynomial([0, 0, 1, 1], [1, 2, 3, 4], 2, held_out=([0.5], [2]))
    assert "only 2" in w.state.scene().notice
    with pytest.raises(ValueError, match="max_degree"):
        w.degree = 12
    assert w.degree == 2 and w.figure()


def test_the_students_matrix_drives_their_curve():
    w = explore.polynomial(X, Y, 2, your_matrix=lambda x, p: np.column_stack([x, x**p]))
    x, y = mark(w, "from your X").T
    assert y == pytest.approx(lstsq([X, X**2]) @ [x, x**2])


@pytest.mark.parametrize(
    "matrix, said",
    [
        (lambda x, p: ..., "Not written"),
        (lambda x, p: 1 / 0, "ZeroDivision"),
        (lambda x, p: np.array([x, x**2]), "one row for each"),
        (lambda x, p: np.column_stack([x, x]), "depend"),
    ],
)
def test_a_bad_matrix_becomes_a_notice(matrix, said):
    assert said in explore.polynomial(X, Y, your_matrix=matrix).state.scene().notice


def test_waves_and_the_students_function_are_columns():
    w = explore.seasons(X, Y, (12, 6), on=["bend", "sin1"], your_function=np.log)
    w.cos2, w.period2 = True, 5.0
    columns = [X**0, X**2, np.sin(2 * np.pi * X / 12), np.cos(2 * np.pi * X / 5), np.log(X)]
    shown = [readouts(w)[f"beta{k}"] for k in range(5)]
    assert shown == pytest.approx(lstsq(columns))
    assert "beta5" not in readouts(w)


@pytest.mark.parametrize("period, said", [(2, "0 at every point"), (12, "depend on each other")])
def test_a_wave_that_the_data_cannot_see_is_explained(period, said):
    w = explore.seasons(X, Y, (12, period), on=["sin1", "sin2"])
    assert said in w.state.scene().notice


def test_a_bad_function_is_left_out():
    w = explore.seasons(X, Y, your_function=lambda x: "no")
    assert "left out" in w.state.scene().notice
    assert w.fit.beta == pytest.approx(polyfit(X, Y, 1))
