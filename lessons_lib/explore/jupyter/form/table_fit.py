"""Some columns of a table as points to move, and the fit as files and as Python."""

import csv
import io
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NoReturn

import numpy as np

from lessons_lib.explore.curve_fit import CurveFit
from lessons_lib.fitting import Fit
from lessons_lib.fitting.fitters import best_fit
from lessons_lib.fitting.inputs import observations
from lessons_lib.fitting.plots import with_unit
from lessons_lib.maths.bases import Basis
from lessons_lib.scene import Dots, Mark, rows

if TYPE_CHECKING:
    import pandas as pd


class TableFit(CurveFit):
    """y against the first of the `factors`. Each point keeps its values of the other factors."""

    editable = False

    def __init__(self, table: "pd.DataFrame", factors: Sequence[str], y: str, basis: Basis) -> None:
        self.columns = [*factors, y]
        data = observations(table[list(factors)], table[y], drop_missing=True)
        x, *self.other_factors = np.atleast_2d(data.x.T)
        labels = [with_unit(factors[0], data.units[0]), y]
        super().__init__(x, data.y, basis, labels=labels)
        self.data, self.start = data, self.points.copy()
        self.row_labels = table[self.columns].dropna().index.to_numpy()

    def add(self, *_: object) -> NoReturn:
        raise ValueError("These points are the rows of a table. Add or remove rows in the file.")

    remove = add  # type: ignore[assignment]

    def fit_with(self, basis: Basis | None, absolute: bool = False) -> Fit:
        x = rows(self.x, *self.other_factors) if self.other_factors else self.x
        return best_fit(replace(self.data, x=x, y=self.y), basis, absolute)

    @property
    def moved(self) -> list[int]:
        """The indexes of the points that are not where the table has them."""
        return list(np.flatnonzero((self.points != self.start).any(axis=1)))

    @property
    def changes(self) -> str:
        """Words for whatever leaves the page, so that moved points cannot pass for measured."""
        count = len(self.moved)
        return f", with {count} point{'s' * (count > 1)} moved by hand" * bool(count)

    @property
    def title(self) -> str:  # type: ignore[override]
        return f"The data{self.changes}"

    def fit_marks(self, best: Fit | None) -> list[Mark]:
        if not (best and self.other_factors):
            return super().fit_marks(best)
        fitted = rows(self.x, best.fitted)
        size = self.handles().size
        return [
            self.error_marks(best.residuals),
            Dots(fitted, "fit", "fitted from all factors", size=size, shape="ring"),
        ]

    def coefficients_csv(self) -> bytes:
        """Our own words start each text, so no column's name can be read as a formula or a date."""
        best, file = self.fit, io.StringIO()
        x, unit = self.columns[0], self.data.units[0]
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        about = f", with {x} in {unit}" * bool(unit) + self.changes
        writer.writerow([f"fit of {self.columns[-1]}{about}", "value", "standard error"])
        for name, beta, error in zip(best.names, best.beta, best.std_errors, strict=True):
            term = "constant" if name == "1" else f"coefficient of {name}"
            writer.writerow([term, float(beta), "" if np.isnan(error) else float(error)])
        return file.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads x²

    def python(self, source: str, basis: str) -> str:
        """Lines that repeat the present fit, given those that make `table` and name the basis."""
        *factors, y = self.columns
        x, unit = factors[0], self.data.units[0]
        left_out = f"  # leaves out {self.data.dropped} row(s)" * bool(self.data.dropped)
        lines = [source, f"table = table[{self.columns!r}].dropna(){left_out}"]
        if unit:
            lines.append(f"dates = table[{x!r}]")
            lines.append(f"table[{x!r}] = (dates - dates.min()) / np.timedelta64(1, 'D')  # days")
        if self.moved:
            lines.append(
                "# The points that you moved. Delete the .loc lines to fit the data as measured."
            )
            lines += [
                f"table.loc[{self.row_labels[i]}, {[x, y]!r}] = {self.points[i].tolist()}"
                for i in self.moved
            ]
        columns = factors if self.other_factors else x
        lines.append(f"f = fit(table[{columns!r}], table[{y!r}], {basis})")
        numpy = "import numpy as np\n" * (bool(unit) or "np." in basis)
        reader = "datasets, fit" if source.startswith("table = datasets") else "fit, read_table"
        return "\n".join(
            [f"{numpy}from lessons_lib import bases, {reader}", "", *lines, "print(f)"]
        )
