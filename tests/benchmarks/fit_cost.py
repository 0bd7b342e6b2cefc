"""Time and memory of `fit` beside statsmodels' QR fit, and the time of `fit_l1` and of a frame.

python -m tests.benchmarks.fit_cost
"""

import time
import tracemalloc
from functools import partial

import numpy as np
import statsmodels.api as sm

from lessons_lib.fitting import fit, fit_l1
from lessons_lib.maths import bases
from tests.benchmarks.digits import print_table


def noisy_curve(n):
    rng = np.random.default_rng(n)
    x = rng.uniform(0, 10, n)
    return x, np.sin(x) + x + rng.normal(size=n)


def best_ms(*jobs):
    """The least time of each job, taking turns for at least a second and three rounds."""
    times, start = [], time.perf_counter()
    while len(times) < 3 or time.perf_counter() - start < 1:
        marks = [time.perf_counter()]
        for job in jobs:
            job()
            marks.append(time.perf_counter())
        times.append(np.diff(marks))
    return 1000 * np.min(times, axis=0)


def peak_mb(job):
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def statsmodels_qr(x, y, degree):
    return sm.OLS(y, np.vander(x, degree + 1, increasing=True)).fit(method="qr").params


def frame(x, y, basis, grid):
    return fit(x, y, basis).predict(grid)


def main():
    rows = []
    for n in (20, 1_000, 1_000_000):
        for name, degree in [("line", 1), ("cubic", 3)]:
            x, y = noisy_curve(n)
            jobs = (
                partial(fit, x, y, bases.polynomial(degree)),
                partial(statsmodels_qr, x, y, degree),
            )
            ours, theirs = best_ms(*jobs)
            figures = [ours, theirs, ours / theirs, *map(peak_mb, jobs)]
            rows.append([f"{name}, {n:,} points", *(f"{figure:.3g}" for figure in figures)])
    print_table(["fit", "ms", "statsmodels, ms", "ratio", "MB", "statsmodels, MB"], rows)

    rows = []
    for n, degree in [(20, 1), (20, 9), (10_000, 1)]:
        data = *noisy_curve(n), bases.polynomial(degree)
        times = best_ms(partial(frame, *data, np.linspace(0, 10, 200)), partial(fit_l1, *data))
        rows.append([f"degree {degree}, {n:,} points", *(f"{ms:.3g}" for ms in times)])
    print_table(["fit", "`fit` and 200 predictions, ms", "`fit_l1`, ms"], rows)

    x, y = noisy_curve(20_000)
    rows = []
    for degree in (3, 15, 20, 25):
        plain = partial(fit, x, y, bases.polynomial(degree))
        times = best_ms(plain, partial(plain, weights=1 + x), partial(plain, ridge=1))
        rows.append([f"degree {degree}", *(f"{ms:.3g}" for ms in times)])
    print_table(["20,000 points", "ms", "with `weights`, ms", "with `ridge`, ms"], rows)


if __name__ == "__main__":
    main()
