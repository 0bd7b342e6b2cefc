"""A true line, samples drawn from it, and how much their best lines vary."""

from math import nan

import numpy as np

from lessons_lib.explore.bowl import Bowl
from lessons_lib.explore.controls import Button, Choice, Control, Slider
from lessons_lib.explore.explorer import explorer
from lessons_lib.explore.points import NO_FIT, Points
from lessons_lib.fitting import Fit
from lessons_lib.fitting.student_t import critical_value
from lessons_lib.maths.arrays import Matrix, Vector
from lessons_lib.scene import (
    Area,
    Axis,
    Dots,
    Formulas,
    Line,
    Mark,
    Number,
    Panel,
    Piece,
    Scene,
    Text,
    paths,
    rows,
)
from lessons_lib.scene import four_digits as digits

TRUE_A, TRUE_B = 0.5, 2.0
MAX_SAMPLES, MAX_N, LEVEL = 200, 60, 0.95
BANDS = ("none", "confidence", "prediction")
# Drawn once, so that the lines move smoothly when a point or a slider does.
NOISES = np.random.RandomState(14).normal(size=(MAX_SAMPLES, MAX_N))
PICKS = np.random.RandomState(0).uniform(size=(MAX_SAMPLES, MAX_N))


class Sampling(Points):
    """Draw `samples` samples of `n` points from y = 0.5x + 2 plus normal noise, and fit each.

    All share the x of the last one, whose points are shown. With `bootstrap`, the points stay,
    and the samples are drawn from them with replacement.
    """

    editable = False

    def __init__(
        self,
        *,
        n: int = 10,
        noise: float = 1,
        samples: int = 1,
        band: str = "none",
        bootstrap: bool = False,
    ) -> None:
        super().__init__([0, 10], [-1, 10])
        self.axes = [Axis("x", -1, 11), Axis("y", -3, 12)]
        self.window = Bowl(Axis("slope a", 0, 1), Axis("intercept b", -1, 5), gap=0.25)
        self.band, self.bootstrap, self._noise, self._samples = band, bootstrap, 1.0, 1
        self.n, self.noise, self.samples = n, noise, samples

    @property
    def n(self) -> int:
        return len(self.points)

    @n.setter
    def n(self, n: int) -> None:
        if n not in range(3, MAX_N + 1):
            raise ValueError(f"n must be a whole number from 3 to {MAX_N}.")
        self.points, self.selected = rows(np.linspace(0, 10, int(n)).round(2), 0), 0
        self.draw_points()

    @property
    def noise(self) -> float:
        """σ. Changing it stretches each point's distance from the true line."""
        return self._noise

    @noise.setter
    def noise(self, noise: float) -> None:
        if not 0.1 <= noise <= 3:
            raise ValueError("noise must be from 0.1 to 3.")
        truth = TRUE_A * self.x + TRUE_B
        self.points[:, 1] = truth + (self.y - truth) * noise / self._noise
        self._noise = noise

    @property
    def samples(self) -> int:
        return self._samples

    @samples.setter
    def samples(self, samples: int) -> None:
        if samples not in range(1, MAX_SAMPLES + 1):
            raise ValueError(f"samples must be a whole number from 1 to {MAX_SAMPLES}.")
        self._samples = int(samples)
        if not self.bootstrap:
            self.draw_points()

    def new_sample(self) -> None:
        """Draw one more, or start again after the last."""
        self.samples = self.samples % MAX_SAMPLES + 1

    def draw_points(self) -> None:
        self.points[:, 1] = self.fresh_heights()[0 if self.bootstrap else -1]

    def fresh_heights(self) -> Matrix:
        return TRUE_A * self.x + TRUE_B + self.noise * NOISES[: self.samples, : self.n]

    def picks(self) -> np.ndarray:
        return (PICKS[: self.samples, : self.n] * self.n).astype(int)

    def lines(self) -> Matrix:
        """A row (a, b, standard error of a) for each sample that has a best line."""
        if self.bootstrap:
            x, y = self.x[self.picks()], self.y[self.picks()]
        else:
            x, y = np.tile(self.x, (self.samples, 1)), self.fresh_heights()
            y[-1] = self.y
        varied = np.ptp(x, axis=1) > 0
        return best_lines(x[varied], y[varied])

    def controls(self) -> list[Control]:
        word = "resample" if self.bootstrap else "sample"
        return [
            Button("new_sample", f"New {word}", group="samples"),
            Slider("samples", f"{word}s", 1, MAX_SAMPLES, group="samples"),
            Slider("noise", "noise σ", 0.1, 3, 0.1),
            Slider("n", "n", 3, MAX_N),
            Choice("band", "95% band", BANDS),
            *super().controls(),
        ]

    def settle(self) -> None:
        super().settle()
        if best := self.try_fit()[0]:
            self.window = self.window.holding(best.a, best.b)

    def scene(self) -> Scene:
        best, notice = self.try_fit()
        a, b, errors = self.lines().T
        ends = np.array([self.axes[0].low, self.axes[0].high])
        others = "resamples" if self.bootstrap else "samples"
        few = len(np.unique(a.round(9))) < 20
        pile = paths(rows(ends, np.outer(a, ends) + b[:, np.newaxis]))
        marks: list[Mark] = [
            Line(pile, "other", others, width=1.2 if few else 0.5, opacity=0.9 if few else 0.45),
            *self.band_marks(best),
            Line(rows(ends, TRUE_A * ends + TRUE_B), "gradient", "true line", dash="dashed"),
        ]
        if best:
            marks.append(Line(rows(ends, best.curve(ends)), "fit", "best line", width=3))
        above = [
            *self.window.rings(self.x, self.y, best),
            Dots(rows(a, b), "other", others, size=3.5 if few else 2.2, opacity=0.8),
            Dots([TRUE_A, TRUE_B], "gradient", "true line", size=7, shape="ring"),
            *self.window.lowest(best),
        ]
        spread = float(a.std(ddof=1)) if len(a) > 1 else nan
        slope = (best or NO_FIT).a
        numbers: list[Piece] = [
            ["slope a =", Number(slope, "a", "fit")],
            ["standard deviation of the slopes =", Number(spread, "spread", "other")],
            *self.interval_rows(best, a, errors),
        ]
        summary = f"The best line has slope {digits(slope)}, and the true slope is {TRUE_A}."
        if len(a) > 1:
            summary += f" The slopes of {len(a)} {others} have standard deviation {digits(spread)}."
        data = Panel(self.axes, [*marks, *self.counts(), self.handles()], "The data", share=0.58)
        panels = [data, self.window.panel(above)]
        return Scene([*panels, Formulas(numbers)], f"{self.where()} {notice or summary}", notice)

    def band_marks(self, best: Fit | None) -> list[Mark]:
        if not best or self.band == "none":
            return []
        along = self.axes[0].samples(40)
        heights = best.curve(along)
        margin = best.margin(along, LEVEL, 1 if self.band == "prediction" else np.inf)
        edges = rows(along, [heights + margin, heights - margin])
        area = Area(np.vstack([edges[0], edges[1, ::-1]]), "fit", f"{self.band} band")
        return [area, Line(paths(edges), "fit", width=1)]

    def counts(self) -> list[Mark]:
        """How often the last resample holds each point, if not once and if there is room to say."""
        if not self.bootstrap or self.n > 15:
            return []
        counts = np.bincount(self.picks()[-1], minlength=self.n)
        pairs = zip(self.points.copy(), counts, strict=True)
        return [Text(point, "other", text=f"×{count}") for point, count in pairs if count != 1]

    def interval_rows(self, best: Fit | None, slopes: Vector, errors: Vector) -> list[Piece]:
        if self.band == "none":
            return []
        low, high = best.confidence(LEVEL)[1] if best else (nan, nan)
        limits: Piece = ["interval for the slope:", Number(low, "low"), "to", Number(high, "high")]
        if self.bootstrap:
            return [limits]
        hits = int((abs(slopes - TRUE_A) <= critical_value(LEVEL, self.n - 2) * errors).sum())
        score: list[Piece] = [
            Number(hits, "hits", "gradient"),
            "of",
            Number(len(slopes), "samples"),
        ]
        return [limits, ["intervals that contain 0.5:", *score]]


def best_lines(x: Matrix, y: Matrix) -> Matrix:
    """Lesson 5's formulas for many samples at once, which is much faster than a `fit` for each."""
    mu_x, mu_y = x.mean(axis=1), y.mean(axis=1)
    dx, dy = x.T - mu_x, y.T - mu_y
    squares = (dx**2).sum(axis=0)
    a = (dx * dy).sum(axis=0) / squares
    variance = ((dy - a * dx) ** 2).sum(axis=0) / (len(dx) - 2)
    return rows(a, mu_y - a * mu_x, np.sqrt(variance / squares))


sampling = explorer(Sampling)
