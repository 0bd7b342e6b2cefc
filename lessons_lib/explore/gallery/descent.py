"""Gradient descent: the path down the bowl, beside the lines that it visits."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from math import nan
from typing import Any

import numpy as np

from lessons_lib.exercises import attempt
from lessons_lib.explore.bowl import Bowl
from lessons_lib.explore.controls import Button, Choice, Control, Slider, Toggle
from lessons_lib.explore.explorer import explorer
from lessons_lib.explore.points import NO_FIT, Points
from lessons_lib.explore.state import Position, place
from lessons_lib.explore.yours import or_notice
from lessons_lib.maths.arrays import Matrix, Vector
from lessons_lib.maths.formulas import design_matrix, errors
from lessons_lib.maths.gradient_descent import Descent, descend, largest_stable_rate, newton_step
from lessons_lib.maths.quadratics import Quadratic
from lessons_lib.scene import (
    Axis,
    Dots,
    Formulas,
    Handles,
    Line,
    Mark,
    Number,
    Panel,
    Piece,
    Scene,
    paths,
    rows,
)
from lessons_lib.scene import four_digits as digits
from lessons_lib.scene.axis import round_down
from lessons_lib.scene.palette import Role
from lessons_lib.scene.readouts import line_equation

METHODS = ("gradient", "Newton")
MAX_STEPS = 100
TRAIL = 12  # earlier lines left on the data
CLOSE = 1e-4  # a descent has arrived when this share of the way is left
LARGEST = 1e50  # the squared length of a gradient is a product of six such numbers


class GradientDescent(Points):
    """Go down R from `start` = (a, b), for `steps` steps of size `rate`.

    `your_step(X, y, beta, eta)` returns the next β = (b, a), and then it draws the path.
    `show_limit=False` hides the limit on η and κ, for a student who has yet to derive them.
    """

    def __init__(
        self,
        x: object,
        y: object,
        *,
        labels: Sequence[str] = (),
        start: tuple[float, float] = (0, 0),
        rate: float | None = None,
        steps: int = 0,
        centred: bool = False,
        method: str = "gradient",
        your_step: Callable[..., Any] | None = None,
        show_limit: bool = True,
        drop_missing: bool = False,
    ) -> None:
        super().__init__(x, y, labels, drop_missing)
        self.start, self.steps, self.centred = np.array(start, float), steps, centred
        self.method, self.your_step, self.playing = method, your_step, False
        self.show_limit = show_limit
        self.check_sizes()
        self.rate = round_down(0.9 * self.limit) if rate is None else rate
        self.check_settings()
        heights = np.r_[self.y, np.polyval(self.start, self.x)]  # the first line must be in sight
        self.axes[1] = Axis.around(self.axes[1].label, heights)
        self.window, self.window_is_centred = self.new_window(), centred
        self.rates = self.new_rates()

    def check_sizes(self) -> None:
        if np.shape(self.start) != (2,) or not (abs(np.array(self.start)) <= LARGEST).all():
            raise ValueError("start must be a slope and an intercept, each below 10⁵⁰.")
        for axis, size in zip(self.axes, abs(self.points).max(axis=0), strict=True):
            if size and not 1 / LARGEST <= size <= LARGEST:
                raise ValueError(
                    f"The values of {axis.label} reach {digits(size)}. Descent squares them, so "
                    "they must be of a size from 10⁻⁵⁰ to 10⁵⁰. Change their unit."
                )

    def check_settings(self) -> None:
        if not 0 <= self.rate <= LARGEST:
            raise ValueError("rate must be a number from 0 to 10⁵⁰.")
        if not (isinstance(self.steps, int | np.integer) and 0 <= self.steps <= MAX_STEPS):
            raise ValueError(f"steps must be a whole number from 0 to {MAX_STEPS}.")

    @property
    def shift(self) -> float:
        return float(self.x.mean()) if self.centred else 0.0

    @property
    def error(self) -> Quadratic:
        """R, as a function of the β that descent works on."""
        return Quadratic.of_squared_error(design_matrix(self.x - self.shift), self.y)

    @property
    def limit(self) -> float:
        return largest_stable_rate(self.error.hessian())

    def on_bowl(self, line: Sequence[float] | Vector) -> Vector:
        """Where the line (a, b) lies on the bowl: its slope, and its height at the shift."""
        return np.array([line[0], line[1] + line[0] * self.shift])

    def descent(self) -> tuple[Descent, str]:
        """The β visited, and what has gone wrong, if anything."""
        X, error = design_matrix(self.x - self.shift), self.error
        go = partial(descend, error.gradient, self.on_bowl(self.start)[::-1], self.rate)
        why = f"η = {digits(self.rate)} is too large: it must be below {digits(self.limit)}."
        if self.method == "Newton":
            if error.classify() != "bowl":
                return go(0), "Newton cannot step: the Hessian has no inverse."
            return go(min(self.steps, 1), lambda b, g, _: newton_step(b, g, error.hessian())), ""
        if self.your_step is None:
            descent, failure = go(self.steps), ""
        else:
            yours = partial(attempt, self.your_step, X, self.y, shape=(2,))
            with_yours = partial(go, self.steps, lambda beta, _, rate: yours(beta, rate))
            descent, failure = or_notice("No path of yours to draw.", with_yours, go(0))
            why = why if self.rate > self.limit else "η is small enough, so check your step."
        if descent.diverged:
            return descent, f"Diverging: the path leads away from the minimum. {why}"
        return descent, failure

    def start_and_minimum(self) -> Matrix:
        """The start and the bottom of the bowl. Of many lines that tie, the flat one."""
        best, _ = self.try_fit()
        bottom = (best.a, best.b) if best else (0, self.y.mean())
        return np.array([self.on_bowl(self.start), self.on_bowl(bottom)])

    def new_window(self) -> Bowl:
        """One scale on both axes, so that steps cross the contours at right angles."""
        start, (a, b) = self.start_and_minimum()
        half = 1.2 * np.hypot(start[0] - a, start[1] - b) or 1.0
        name = "height c at the mean x" if self.centred else "intercept b"
        slopes = Axis.around("slope a", [a - 1.2 * half, a + 1.2 * half], margin=0)
        rise = half * np.sqrt(self.x.std() or 1)
        return Bowl(slopes, Axis.around(name, [b - half, b + half], margin=0), rise / 5.5)

    def new_rates(self) -> Axis:
        return Axis.around("step size η", [0, max(1.2 * self.limit, self.rate)], margin=0)

    def settle(self) -> None:
        self.check_sizes()
        self.check_settings()
        super().settle()
        inside = self.window.holds(*self.start_and_minimum().T)
        if self.centred != self.window_is_centred or not inside:
            self.window, self.window_is_centred = self.new_window(), self.centred
        self.rates = self.new_rates()

    def drag(self, name: str, index: int, to: Position) -> None:
        if name == "start":
            place(point := self.on_bowl(self.start), to)
            self.start = point - [0, point[0] * self.shift]
        else:
            super().drag(name, index, to)

    def is_over(self) -> bool:
        """Whether the descent has arrived, has stuck, or has run out of the picture or of steps."""
        (path, diverged), _ = self.descent()
        first, last = (np.linalg.norm(self.error.gradient(beta)) for beta in path[[0, -1]])
        gone = diverged and not self.window.holds(*path[-1, ::-1])
        return bool(
            gone or last <= CLOSE * first or len(path) <= self.steps or self.steps == MAX_STEPS
        )

    def play(self) -> None:
        """Play or pause. A descent that is over starts again."""
        self.playing = not self.playing
        if self.playing and self.is_over():
            self.steps = 0

    def step(self) -> None:
        self.playing, self.steps = False, min(self.steps + 1, MAX_STEPS)

    def tick(self) -> None:
        if self.playing:
            self.step()
            self.playing = not self.is_over()

    def controls(self) -> list[Control]:
        return [
            Button("play", "Pause" if self.playing else "Play", group="steps"),
            Button("step", "Step", group="steps"),
            Slider("steps", "steps", 0, MAX_STEPS, group="steps"),
            Slider.along(self.rates, "rate", self.rates.label),
            Toggle("centred", "Centre x", group="method"),
            Choice("method", "method", METHODS, group="method"),
            *super().controls(),
        ]

    def scene(self) -> Scene:
        x, y, window = self.x, self.y, self.window
        best, undetermined = self.try_fit()
        (path, _), failure = self.descent()
        role: Role = "yours" if self.your_step and self.method != "Newton" else "gradient"
        slopes, intercepts = path[:, 1], path[:, 0] - path[:, 1] * self.shift
        residuals = errors(x, y, slopes[-1], intercepts[-1])
        total = (residuals**2).sum()
        ends = self.axes[0].samples(2)
        lines = rows(ends, slopes[:, None] * ends + intercepts[:, None])
        data: list[Mark] = [
            Line(paths(lines[-TRAIL - 1 : -1]), role, width=1, opacity=0.3),
            self.error_marks(residuals),
            Line(lines[-1], role, "this step's line"),
        ]
        above = window.rings(x - self.shift, y, best)
        if best:
            data.insert(0, Line(rows(ends, best.curve(ends)), "fit", "best line", dash="dashed"))
            above.append(Dots(self.on_bowl((best.a, best.b)), "fit", "least R", shape="diamond"))
        above += [
            Line(path[:, ::-1], role, width=1.5),
            Dots(path[:, ::-1], role, size=2.2),
            Dots(path[-1, ::-1], role, size=5),
            Handles(path[0, ::-1], "yours", "start", name="start", spoken="Start", shape="ring"),
        ]
        numbers: list[Piece] = [
            ["step", Number(len(path) - 1, "step")],
            line_equation(slopes[-1], intercepts[-1], role),
            ["R =", Number(total, "R", "error")],
            ["least R =", Number((best or NO_FIT).rss, "best R", "fit")],
        ]
        if self.show_limit:
            flattest, steepest = self.error.curvatures()[0]
            numbers += [
                ["η limit =", Number(self.limit, "limit")],
                ["κ =", Number(steepest / (flattest or nan), "kappa")],
            ]
        panels: list[Panel | Formulas] = [
            Panel(self.axes, [*data, self.handles("")], "The data", height=1.4),
            replace(window.panel(above, share=0.5, height=1.4), title="R from above", equal=True),
            Formulas(numbers),
        ]
        summary = (
            f"At step {len(path) - 1} the line has slope {digits(slopes[-1])} and intercept "
            f"{digits(intercepts[-1])}, and R is {digits(total)}. {self.where()}"
        )
        return Scene(panels, summary, failure or undetermined, self.playing)


descent = explorer(GradientDescent)
