"""A trend and two waves, whose basis functions are switched on and off one by one."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from lessons_lib.exercises.engine.answers import call, floats, require_shape
from lessons_lib.explore.controls import Control, Slider, Toggle
from lessons_lib.explore.curve_fit import CurveFit, live_equation
from lessons_lib.explore.explorer import explorer
from lessons_lib.explore.yours import or_notice, try_yours
from lessons_lib.fitting import Fit
from lessons_lib.maths import bases
from lessons_lib.maths.arrays import Vector
from lessons_lib.scene import Piece, Scene

TERMS = {
    "line": "x",
    "bend": "x²",
    "cos1": "cos(2πx/T₁)",
    "sin1": "sin(2πx/T₁)",
    "cos2": "cos(2πx/T₂)",
    "sin2": "sin(2πx/T₂)",
    "yours": "your function",
}


class Waves(CurveFit):
    """A constant, and whichever of `TERMS` are `on`. Each term is also an attribute: `w.sin1`.

    `your_function(x)` is one more basis function, which starts switched on.
    """

    def __init__(
        self,
        x: object,
        y: object,
        periods: Sequence[float] = (1, 0.5),
        *,
        on: Sequence[str] = ("line",),
        your_function: Callable[..., Any] | None = None,
        labels: Sequence[str] = (),
        drop_missing: bool = False,
    ) -> None:
        super().__init__(x, y, labels=labels, drop_missing=drop_missing)
        if not hasattr(periods, "__len__") or len(bases.seasonal(*periods).parts) != 2:
            raise ValueError("Give two periods, in the units of x, such as (12, 6).")
        self.period1, self.period2 = self.first_periods = tuple(map(float, periods))
        self.your_function = your_function
        self.terms = [term for term in TERMS if term != "yours" or your_function is not None]
        if not set(on) <= set(self.terms):
            raise ValueError(f"on must be a list of some of: {', '.join(self.terms)}.")
        for term in self.terms:
            setattr(self, term, term in (*on, "yours"))

    def controls(self) -> list[Control]:
        periods = [
            Slider(f"period{k}", f"period T{index}", T / 4, 2 * T, T / 200, group="periods")
            for k, index, T in zip((1, 2), "₁₂", self.first_periods, strict=True)
        ]
        terms = [Toggle(term, TERMS[term], group="terms") for term in self.terms]
        return [*terms, *periods, *super().controls()]

    def chosen(self) -> tuple[list[str], str]:
        """The terms in the fit, and why the student's function is not among them."""
        terms = [term for term in self.terms if getattr(self, term)]
        if "yours" not in terms or self.your_function is None:
            return terms, ""
        x = self.x
        _, notice = try_yours("Your function is left out.", self.your_function, x, shape=x.shape)
        return (terms[:-1] if notice else terms), notice

    def your_column(self, x: Vector) -> Vector:
        """Away from the data the student's function may have no value, and the curve has a gap."""

        def column() -> Vector:
            return require_shape(floats(call(self.your_function, x)), x.shape)

        return or_notice("", column, np.full(x.shape, np.nan))[0]

    @property
    def fit(self) -> Fit:
        terms = self.chosen()[0]
        degree = 0 if "line" not in terms else 2 if "bend" in terms else 1
        functions: dict[str, Any] = {
            "bend": lambda x: x**2,
            "cos1": wave(self.period1, 0),
            "sin1": wave(self.period1, 1),
            "cos2": wave(self.period2, 0),
            "sin2": wave(self.period2, 1),
            "yours": self.your_column,
        }
        others = (bases.functions(**{TERMS[term]: functions[term]}) for term in terms[degree:])
        return self.fit_with(sum(others, bases.polynomial(degree)))

    def scene(self) -> Scene:
        best, notice = self.try_fit()
        for label in TERMS.values():  # as its tick box calls it
            notice = notice.replace(f"{label}({self.data.x_names[0]})", label)
        return self.scene_of(best, notice or self.chosen()[1], self.fit_marks(best))

    def formula_rows(self, best: Fit | None) -> list[Piece]:
        if not best:
            return super().formula_rows(best)
        return [live_equation(column_names(self.chosen()[0]), best.beta.tolist())]

    def longest_equation(self) -> list[Piece]:
        return live_equation(column_names(self.terms))


def column_names(terms: Sequence[str]) -> list[str]:
    return ["1", *("φ(x)" if term == "yours" else TERMS[term] for term in terms)]


def wave(period: float, column: int) -> Callable[[Vector], Vector]:
    """The cosine (0) or the sine (1), rounded so that sin π is 0 and not a column of noise."""
    both = bases.seasonal(period)
    return lambda x: both.matrix(x)[:, column].round(14)


seasons = explorer(Waves)
