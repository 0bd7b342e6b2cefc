"""The best curve in any basis, and its residuals."""

from collections.abc import Sequence
from math import nan

import numpy as np

from lessons_lib.explore.points import NO_FIT, Points
from lessons_lib.fitting import Fit
from lessons_lib.fitting.equation import factor
from lessons_lib.fitting.fitters import require_basis
from lessons_lib.maths.bases import Basis, Wave
from lessons_lib.scene import (
    Axis,
    Dots,
    Formulas,
    Line,
    Mark,
    Number,
    Panel,
    Piece,
    Scene,
    curve,
    rows,
    segments,
)
from lessons_lib.scene import four_digits as digits

FEW = 60  # with more points than this, a segment for each residual would hide the curve
OUTLINE = 0.01234  # as wide as most coefficients


class CurveFit(Points):
    """Move the points, and the best curve in `basis` follows, with its residuals beside it."""

    title = "The data"

    def __init__(
        self,
        x: object,
        y: object,
        basis: Basis | None = None,
        *,
        labels: Sequence[str] = (),
        drop_missing: bool = False,
    ) -> None:
        super().__init__(x, y, labels, drop_missing)
        require_basis(basis)
        self.basis = basis
        reach = self.axes[1].span / 10
        self.residual_axis = Axis.around("residual ε", [-reach, reach])

    def settle(self) -> None:
        """The residuals keep their scale, so that they are seen to shrink, until it hides them."""
        super().settle()
        best, _ = self.try_fit()
        reach = float(abs(best.residuals).max()) if best else 0.0
        if reach <= 1e-12 * self.axes[1].span:  # only rounding is left to magnify
            return
        if not self.residual_axis.high / 4 < reach < self.residual_axis.high:
            self.residual_axis = Axis.around(self.residual_axis.label, [-reach, reach])

    def scene(self) -> Scene:
        best, notice = self.try_fit()
        return self.scene_of(best, notice, self.fit_marks(best))

    def scene_of(self, best: Fit | None, notice: str, marks: list[Mark]) -> Scene:
        data = Panel(self.axes, [*marks, self.handles()], self.title, share=0.58)
        total, r2 = (best or NO_FIT).rss, (best or NO_FIT).r_squared
        scores: list[Piece] = [["R =", Number(total, "R", "error")], ["R² =", Number(r2, "R2")]]
        summary = notice
        if best:
            summary = (
                f"The best curve has {len(best.beta)} coefficients, R is {digits(total)} and "
                f"R squared is {digits(r2)}. {notice}"
            )
        longest = self.longest_equation()
        formulas = Formulas(
            [*self.formula_rows(best), *scores], longest=[longest, *scores] if longest else []
        )
        description = f"{self.where()} {summary}".strip()
        return Scene([data, self.second_panel(best), formulas], description, notice)

    def fit_marks(self, best: Fit | None) -> list[Mark]:
        if not best:
            return []
        periods = [part.period for part in best.basis.parts if isinstance(part, Wave)]
        waves = self.axes[0].span / min(periods, default=np.inf)
        count = int(np.clip(max(12 * waves, 3 * best.n), 200, 1000))
        graph = Line(curve(best.curve, *self.axes, count=count), "fit", "best curve")
        return [self.error_marks(best.residuals), graph] if best.n <= FEW else [graph]

    def second_panel(self, best: Fit | None) -> Panel:
        x, axis = self.x, self.axes[0]
        marks: list[Mark] = [Line(rows([axis.low, axis.high], 0), "fit", width=1.5)]
        if best:
            tips = rows(x, best.residuals)
            if best.n <= FEW:
                marks.append(Line(segments(rows(x, 0), tips), "error", width=1.2))
            marks.append(Dots(tips, "error", size=min(self.handles().size, 4)))
            marks.append(Dots(tips[self.selected], "data", "selected point", size=7, shape="ring"))
        title = "Residual plot"
        return Panel([axis, self.residual_axis], marks, title, share=0.42)

    def formula_rows(self, best: Fit | None) -> list[Piece]:
        if not best:
            return [["ŷ =", Number(nan, "beta0", "fit")]]
        names = [factor(name, best.data.x_names) for name in best.names]
        return [live_equation(names, best.beta.tolist())]

    def longest_equation(self) -> list[Piece]:
        """The equation to keep room for, if a control can add terms to it."""
        return []


def live_equation(names: Sequence[str], beta: Sequence[float] | None = None) -> list[Piece]:
    """ŷ ≈ β₀ + β₁x + …, with the readouts "beta0", "beta1", …. With no `beta`, only its outline."""
    pieces: list[Piece] = ["ŷ ≈"]
    for k, name in enumerate(names):
        value, readout = (OUTLINE, "") if beta is None else (beta[k], f"beta{k}")
        number = Number(value, readout, "fit", "term" if k else "plain")
        pieces.append(number if name == "1" else [number, name])
    return pieces
