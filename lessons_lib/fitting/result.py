"""What `fit` returns."""

from typing import TYPE_CHECKING

from lessons_lib.fitting import equation, plots, summary
from lessons_lib.fitting.estimate import Estimate
from lessons_lib.maths.bases import polynomial

if TYPE_CHECKING:
    from matplotlib.axes import Axes

LINE = polynomial(1)


class Fit(Estimate):
    """A fitted curve: the numbers of an `Estimate`, with its equation, summary and plots."""

    @property
    def equation(self) -> str:
        """The fit as plain text, such as "y = 1 + 2 x"."""
        return equation.equation(self)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the data and the fit with matplotlib."""
        return plots.plot_fit(self, ax)

    def plot_residuals(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the residuals with matplotlib. A pattern in them is something the fit missed."""
        return plots.plot_residuals(self, ax)

    def __repr__(self) -> str:
        return summary.as_text(self)

    def _repr_html_(self) -> str:
        return summary.as_html(self)
