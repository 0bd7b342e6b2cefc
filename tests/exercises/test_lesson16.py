"""Lesson 16's prose and answers, against plain refitting and sympy."""

import itertools

import numpy as np
import pytest
import sympy as sp

from lessons_lib.exercises.lesson16 import check
from tests.exercises.prose import Prose
from tests.maths.refitting import cross_validation, held_out_error

lesson = Prose("16")
DATA = lesson.run("first")


def mse(truth, sigma, predictions):
    """Over every prediction, and noise that is +σ or −σ."""
    pairs = itertools.product(predictions, [-sigma, sigma])
    return np.mean([float(prediction - truth - noise) ** 2 for prediction, noise in pairs])


def error_on_the_test_set(degree, ridge=0):
    return held_out_error(DATA.x, DATA.y, DATA.x_test, DATA.y_test, degree, ridge)


def test_bias_and_variance():
    truth, sigma, *predictions = lesson.numbers(
        "split-hand",
        r"= @$ and $\sigma = @$. Suppose that a model predicts $@$ "
        "for half of all samples, and $@$",
    )
    lesson.says("split-hand", "1^2 = @", mse(truth, sigma, predictions))
    truth, sigma, *predictions = map(
        float,
        lesson.numbers(
            "split-hand", r"= @$ and $\sigma = @$. A model predicts $@$, $@$, $@$ or $@$"
        ),
    )
    parts = np.mean(predictions) - truth, np.var(predictions), mse(truth, sigma, predictions)
    assert check("split", *parts).passed


def test_the_best_degree_on_average():
    x, truth = DATA.x, DATA.truth(DATA.x)[:, np.newaxis]
    samples = truth + np.random.default_rng(0).normal(0, 0.3, (20, 5000))
    errors = [
        ((np.vander(x, p + 1) @ np.polyfit(x, samples, p) - truth) ** 2).mean() for p in range(10)
    ]
    lesson.says("stop1", "lowest at degree @", np.argmin(errors))


def test_folds_by_hand():
    y = np.array(lesson.numbers("folds-hand", "y = @, @, @, @$"), float)
    error = cross_validation(np.arange(4.0), y, 0, 2)
    lesson.says("folds-hand", "= @$, so the RMSE is $@", error**2, error)
    lesson.says("leave-one", "0.75 = @", cross_validation(np.arange(4.0), y, 0, 4))
    y = np.array(lesson.numbers("ex2", "y = @, @, @, @, @, @$"), float)
    assert check("three_folds", cross_validation(np.arange(6.0), y, 0, 3) ** 2).passed
    assert check("cross_validation", cross_validation).passed
    x, y = np.arange(4.0), np.array([0.0, 1, 0, 1])
    lesson.says("ex4-help", "RMSE from $@$ to $@$", *(cross_validation(x, y, p, 4) for p in (0, 1)))
    assert "still predicts better" in check("worse_line", x, 3 * x + y).message


def test_what_the_explorers_choose():
    errors = [cross_validation(DATA.x, DATA.y, p, 5) for p in range(10)]
    best = int(np.argmin(errors))
    lesson.says(
        "choose-meaning",
        "degree @, with an RMSE of $@$. The test set then reports $@",
        best,
        errors[best],
        error_on_the_test_set(best),
    )
    twice = [cross_validation(DATA.x.repeat(2), DATA.y.repeat(2), p, 5) for p in (3, 9)]
    assert twice[1] == pytest.approx(twice[0], rel=0.15)
    assert round(error_on_the_test_set(9) / error_on_the_test_set(3)) == 2
    ridge = min(
        10 ** (np.arange(-12, 7) / 2), key=lambda lam: cross_validation(DATA.x, DATA.y, 9, 5, lam)
    )
    lesson.says(
        "huge-meaning",
        r"\lambda = @$ the test RMSE is $@$. Without ridge, degree 9 had $@",
        ridge,
        error_on_the_test_set(9, ridge),
        error_on_the_test_set(9),
    )


def test_ridge_by_hand():
    a, b, c = sp.symbols("a b c")
    points = lesson.numbers("ridge-hand", "$(@, @)$, $(@, @)$ and $(@, @)$")
    (ridge,) = lesson.numbers("ridge-hand", r"\lambda = @")
    loss = (
        sum((y - a * x - b) ** 2 for x, y in zip(points[::2], points[1::2], strict=True))
        + ridge * a**2
    )
    best = sp.solve([loss.diff(a), loss.diff(b)])
    lesson.says("ridge-hand", "a = @$ and $b = @", best[a], best[b])
    slope, sigma, S = lesson.numbers("rounder-meaning", r"a^* = @$, $\sigma = @$ and $S = @")
    share = S / (S + c)
    (penalty,) = sp.solve(sp.diff((share * slope - slope) ** 2 + share**2 * sigma**2 / S, c))
    assert check("best_penalty", penalty).passed
