"""The least-squares line, with its formulas and the bowl whose bottom it is."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from lessons_lib.explore.bowl import WithBowl
from lessons_lib.explore.controls import Choice, Control
from lessons_lib.explore.explorer import explorer
from lessons_lib.explore.points import NO_FIT
from lessons_lib.explore.yours import your_coefficients
from lessons_lib.fitting import Fit
from lessons_lib.maths.formulas import moments
from lessons_lib.scene import (
    Dots,
    Formulas,
    Line,
    Mark,
    Number,
    Panel,
    Piece,
    Ratio,
    Scene,
    Sub,
    curve,
)
from lessons_lib.scene import four_digits as digits

ERRORS = ("segments", "squares", "hidden")
MU_X, MU_Y = Sub("μ", "x"), Sub("μ", "y")


class BestLine(WithBowl):
    """Move the points, and the least-squares line follows.

    `your_fit(x, y)` returns (a, b), and is drawn beside the right line.
    """

    def __init__(
        self,
        x: object,
        y: object,
        *,
        labels: Sequence[str] = (),
        errors: str = "segments",
        bowl: bool = True,
        formulas: bool = True,
        your_fit: Callable[..., Any] | None = None,
        drop_missing: bool = False,
    ) -> None:
        super().__init__(x, y, labels, drop_missing)
        self.errors, self.bowl, self.formulas, self.your_fit = errors, bowl, formulas, your_fit

    def controls(self) -> list[Control]:
        return [Choice("errors", "residuals", ERRORS), *super().controls()]

    def scene(self) -> Scene:
        x, y = self.x, self.y
        best, notice = self.try_fit()
        marks: list[Mark] = []
        above = self.window.rings(x, y, best) + self.window.lowest(best) if self.bowl else []
        rows = self.formula_rows(best)
        summary = notice
        if best:
            if self.errors != "hidden":
                marks.append(self.error_marks(best.residuals, self.errors == "squares"))
            marks.append(Line(curve(best.curve, *self.axes, count=2), "fit", "best line"))
            summary = (
                f"The best line has slope {digits(best.a)} and intercept {digits(best.b)}, "
                f"and R is {digits(best.rss)}."
            )
        if self.formulas:
            marks.append(Dots([x.mean(), y.mean()], "fit", "mean point", size=6, shape="ring"))
        if self.your_fit is not None:
            a, b, failure = your_coefficients(self.your_fit, x, y)
            notice = notice or failure
            yours = curve(lambda t: a * t + b, *self.axes, count=2)
            if yours[:, 1].min() > self.axes[1].high or yours[:, 1].max() < self.axes[1].low:
                notice = notice or "Your line lies outside the picture. Compare the numbers."
            marks.append(Line(yours, "yours", "your line", width=3.5, dash="dashed"))
            above.append(Dots([a, b], "yours", "your line", size=8, shape="ring"))
            rows.append(["your a =", Number(a, "your a", "yours")])
            rows.append(["your b =", Number(b, "your b", "yours")])
            summary += " " + (failure or f"Yours has slope {digits(a)} and intercept {digits(b)}.")
        title, share = ("The data", 0.58) if self.bowl else ("", 1)
        data = Panel(self.axes, [*marks, self.handles()], title, share=share)
        panels = [data, self.window.panel(above)] if self.bowl else [data]
        return Scene([*panels, Formulas(rows)], f"{self.where()} {summary}", notice)

    def formula_rows(self, best: Fit | None) -> list[Piece]:
        shown = best or NO_FIT
        a, b = Number(shown.a, "a", "fit"), Number(shown.b, "b", "fit")
        error: Piece = ["R = Σε² =", Number(shown.rss, "R", "error")]
        if not self.formulas:
            return [["slope a =", a], ["intercept b =", b], error]
        x, y = self.x, self.y
        factor = partial(Number, form="factor")
        rho, s2, mu_x, mu_y = moments(x, y)
        in_symbols = Ratio(["ρ −", MU_X, MU_Y], ["s² −", Sub("μ", "x", "²")])
        in_numbers = Ratio(
            [Number(rho, "rho"), "−", factor(mu_x, "mu_x"), "×", factor(mu_y, "mu_y")],
            [Number(s2, "s2"), "−", factor(mu_x), "×", factor(mu_x)],
        )
        # The differences are taken about the means: the literal ones can lose every digit.
        dx, dy = (x - mu_x, y - mu_y) if best else (0 * x, y)
        simplified = Ratio(Number((dx * dy).mean()), Number((dx * dx).mean()))
        products: Piece = [Number(mu_y), "−", factor(shown.a, role="fit"), "×", factor(mu_x)]
        return [
            [["a =", in_symbols], ["=", in_numbers], ["=", simplified], ["=", a]],
            [["b =", MU_Y, "− a", MU_X], ["=", products], ["=", b]],
            error,
            ["R² =", Number(shown.r_squared, "R2")],
        ]


line = explorer(BestLine)
