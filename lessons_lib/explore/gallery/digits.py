"""How many digits each way of solving keeps, as the same data move away from x = 0."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from lessons_lib.explore.controls import Control, Slider, Toggle
from lessons_lib.explore.explorer import explorer
from lessons_lib.explore.state import Position, State
from lessons_lib.explore.yours import try_yours
from lessons_lib.fitting import fit
from lessons_lib.maths import bases, least_squares
from lessons_lib.maths.arrays import Vector
from lessons_lib.maths.formulas import normal_equation
from lessons_lib.scene import Axis, Formulas, Handles, Line, Mark, Number, Panel, Piece, Scene, Text
from lessons_lib.scene.notation import printed, raised
from lessons_lib.scene.shapes import rows

# Multiples of 2⁻¹², so that a whole offset up to 10¹² is added without rounding.
STEPS = np.round(4096 * (np.arange(21) / 2 + np.sin(np.arange(21)) / 5)) / 4096
HEIGHTS = np.round(np.exp(STEPS / 4) + np.sin(STEPS), 2)
POWERS = np.arange(25) / 2
MAX_DEGREE = 10


class HalfDecades(Axis):
    step = 0.1  # an arrow key moves five steps, which must reach the next of the POWERS


OFFSETS = HalfDecades(
    "offset of x",
    -0.4,
    12.4,
    tuple((k, f"10{raised(k)}") for k in range(0, 13, 2)),
)
DIGITS = Axis("correct digits", -0.8, 16.8, tuple((k, str(k)) for k in range(0, 17, 4)))
SOLVERS = {
    "inverse": normal_equation,
    "solve": least_squares.by_elimination,
    "QR": least_squares.by_qr,
}
PENS: dict[str, dict[str, Any]] = {
    "fit": {"role": "fit", "width": 4},
    "QR": {"role": "gradient", "width": 2},
    "solve": {"role": "other", "dash": "dashed"},
    "inverse": {"role": "error", "dash": "dotted", "width": 3},
    "yours": {"role": "yours", "width": 9, "opacity": 0.3},
}


class Digits(State):
    """Fit a polynomial to 21 points that start at x = 10^power, and score its top coefficient.

    The offset does not change that coefficient. `your_solver(X, y)` returns β, and is scored too.
    """

    def __init__(
        self, *, degree: int = 1, power: float = 6, your_solver: Callable[..., Any] | None = None
    ) -> None:
        self.degree, self.power, self.centred, self.your_solver = degree, power, False, your_solver
        self.compared = cache(lambda degree, centred: compared(degree, centred, your_solver))

    def controls(self) -> list[Control]:
        return [
            Slider("power", "log₁₀ offset", 0, 12, 0.5, snaps=True),
            Slider("degree", "degree", 1, MAX_DEGREE),
            Toggle("centred", "Centre x first"),
        ]

    def drag(self, name: str, index: int, to: Position) -> None:
        if to[0] is not None:
            self.power = float(POWERS[abs(POWERS - to[0]).argmin()])

    def scene(self) -> Scene:
        if self.degree not in range(1, MAX_DEGREE + 1) or self.power not in POWERS:
            raise ValueError(f"Choose a degree from 1 to {MAX_DEGREE} and a power 0, 0.5, …, 12.")
        degree, at = int(self.degree), int(2 * self.power)
        exact, found, kept, failures = self.compared(degree, self.centred)
        lines: list[Mark] = [Line(rows(self.power, [0, 16]), "guide", width=1)]
        bars: list[Mark] = [Text([0, 0], text=printed(exact, "#.16g"), side="right")]
        numbers: list[Piece] = []
        words = []
        for row, (name, values) in enumerate(found.items(), start=1):
            role, digits = PENS[name]["role"], kept[name][at]
            lines.append(Line(rows(POWERS, kept[name]), label=name, **PENS[name]))
            text = printed(values[at], "#.16g") if np.isfinite(values[at]) else "no answer"
            bars.append(Line(rows([0, digits], -row - 0.45), role, width=5))
            bars.append(Text([0, -row], role, text=text, side="right"))
            numbers.append([f"{name}:", Number(round(digits), name, role)])
            words.append(f"{name} {digits:.0f}")
        lines.append(Handles([self.power, 0], name="offset", spoken="Offset", moves="x"))
        kappa = least_squares.condition_number(
            np.vander(x_values(self.power, self.centred), degree + 1)
        )
        numbers.append(["κ >" if kappa > 1e15 else "κ =", Number(min(kappa, 1e15), "kappa")])
        names = tuple((-row, name) for row, name in enumerate(["exact", *found]))
        title = "The slope" if degree == 1 else f"The coefficient of x{raised(degree)}"
        methods = Axis("", -len(found) - 0.7, 0.55, names)
        panels = [
            Panel([OFFSETS, DIGITS], lines, "At every offset", height=1.15),
            Panel([DIGITS, methods], bars, title, height=1.15),
        ]
        description = (
            f"Degree {degree}, offset 10 to the power {self.power:g}. "
            f"Correct digits: {', '.join(words)}."
        )
        return Scene([*panels, Formulas(numbers)], description, failures[at])


def x_values(power: float, centred: bool) -> Vector:
    x: Vector = round(10**power) + STEPS
    return x - x.mean() if centred else x


class Comparison(NamedTuple):
    """The top coefficient. All but `exact` have an entry for each of the POWERS."""

    exact: float
    found: dict[str, Vector]  # by each method
    correct_digits: dict[str, list[float]]
    failures: list[str]  # why the student's solver gave none


def compared(degree: int, centred: bool, yours: Callable[..., Any] | None) -> Comparison:
    solvers = SOLVERS | ({} if yours is None else {"yours": yours})
    found = {name: np.full(len(POWERS), np.nan) for name in PENS if name in ("fit", *solvers)}
    failures = [""] * len(POWERS)
    basis = bases.polynomial(degree)
    for at, power in enumerate(POWERS):
        x = x_values(power, centred)
        found["fit"][at], X = fit(x, HEIGHTS, basis).beta[-1], basis.matrix(x)
        for name, solver in solvers.items():
            missing = "No answer of yours to score."
            beta, failure = try_yours(missing, solver, X, HEIGHTS, shape=(degree + 1,))
            found[name][at] = beta[-1]
            if name == "yours":
                failures[at] = failure
    exact = least_squares.exact_top_coefficient(STEPS, HEIGHTS, degree)
    kept = {
        name: [least_squares.correct_digits(value, exact) for value in values]
        for name, values in found.items()
    }
    return Comparison(float(exact), found, kept, failures)


digits = explorer(Digits)
