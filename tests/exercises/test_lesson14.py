"""Lesson 14's prose and answers, against statsmodels and scipy."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from lessons_lib.data import datasets
from lessons_lib.exercises.lesson14 import check
from lessons_lib.explore.gallery.sampling import Sampling
from tests.exercises.prose import Prose

lesson = Prose("14")
X, Y, D, RESIDUALS = np.array(lesson.table("hand"), dtype=float)


def ols(x, y):
    return sm.OLS(y, sm.add_constant(np.array(x, dtype=float))).fit()


LINE = ols(X, Y)
(B, A), ERROR = LINE.params, LINE.bse[1]


def test_the_standard_error_by_hand():
    assert np.allclose([D, RESIDUALS], [X - X.mean(), LINE.resid])
    lesson.says("hand", "y = @x + @", A, B)
    lesson.says("hand", "S = @$ and $R = @", D @ D, LINE.ssr)
    lesson.says("hand", r"\sqrt{@ / @} = @", LINE.scale, D @ D, ERROR)
    *x, R = map(float, lesson.numbers("ex1", "x = @, @, @, @$. Their best line leaves $R = @"))
    pattern = np.array([1, -1, -1, 1])  # orthogonal to 1 and to x
    assert check("slope_error", ols(x, pattern * np.sqrt(R / 4)).bse[1]).passed


def test_the_likelihood():
    def log_likelihood(x, y, a, b, sigma):
        return stats.norm.logpdf(y, a * x + b, sigma).sum()

    assert check("log_likelihood", log_likelihood).passed
    gain = log_likelihood(X, Y, A, B, 1) - log_likelihood(X, Y, 0, Y.mean(), 1)
    lesson.says(
        "likelihood-hand", "$R = @$ and the best line has $R = @", LINE.centered_tss, LINE.ssr
    )
    lesson.says("likelihood-hand", r"e^{@} \approx @", gain, np.exp(gain))


def test_the_bootstrap():
    rows = list(map(int, lesson.numbers("bootstrap-hand", "rows $@, @, @, @, @$")))
    assert (np.array(lesson.table("bootstrap-hand"), float) == [X[rows], Y[rows]]).all()
    lesson.says("bootstrap-hand", "/ 16 = @", ols(X[rows], Y[rows]).params[1])
    hubble = lesson.run("first", "hubble")
    formula = ols(hubble.distance, hubble.velocity).bse[1]
    assert hubble.slopes.std() == pytest.approx(formula, rel=0.1)
    assert lesson.numbers("hubble-meaning", "about $@$")[0] < hubble.low / 3
    explorer = Sampling(bootstrap=True, n=9, samples=200)
    centre = explorer.lines()[:, 0].mean()
    assert 5 * abs(centre - explorer.fit.a) < abs(centre - 0.5)  # the picture decides the question
    lines = Sampling(bootstrap=True, n=3, samples=200).lines()[:, :2]
    lesson.says("tiny-meaning", "only @:", len(np.unique(lines.round(9), axis=0)))


def test_intervals_and_bands_by_hand():
    for freedom, t in zip(*lesson.table("student"), strict=True):
        assert float(t) == round(stats.t.isf(0.025, int(freedom)), 2)
    lesson.says(
        "interval-hand",
        r"@ \pm @ \times @$, from $@$ to $@",
        A,
        stats.t.isf(0.025, 3),
        ERROR,
        *LINE.conf_int()[1],
    )
    n, a, error = map(
        float, lesson.numbers("ex4", "@ points has the slope $@$, with the standard error $@")
    )
    assert check("interval", stats.t.interval(0.95, n - 2, a, error)).passed
    at_5 = LINE.get_prediction([1, 5])
    (height,) = at_5.predicted_mean
    for phrase, new in [("confidence band there", False), ("prediction band", True)]:
        lesson.says(
            "band-hand", phrase + r" is $@ \pm @", height, at_5.conf_int(new)[0, 1] - height
        )


def test_bands_that_hold_no_point():
    co2 = datasets.co2()
    year, ppm = co2.decimal_year, co2.co2_ppm
    late = year >= int(lesson.numbers("wrong-meaning", "From @ on")[0])
    band = ols(year[year < 1980], ppm[year < 1980]).get_prediction(sm.add_constant(year[late]))
    assert (ppm[late] > band.conf_int(obs=True)[:, 1]).all()
    reach = abs(ols(range(40), [1, -1] * 20).get_prediction().conf_int()).max()
    assert reach < lesson.numbers("ex6-help", "less than $@$")[0]
    assert "still inside" in check("empty_band", X, Y).message
    assert "no width" in check("empty_band", X, 0.1 * X).message


def test_pi_may_be_rounded_and_a_misplaced_root_is_named():
    def log_likelihood(x, y, a, b, sigma):
        squares = (y - a * x - b) ** 2
        return (-np.log(sigma * np.sqrt(2 * 3.14)) - squares / (2 * sigma**2)).sum()

    def limits(x, y, x0, t):
        line = ols(x, y)
        at = line.get_prediction([1, x0])
        return at.predicted_mean + np.array([-t, t]) * (np.sqrt(line.scale) + at.se_mean)

    assert check("log_likelihood", log_likelihood).passed
    assert "under the root" in check("prediction_band", limits).message
