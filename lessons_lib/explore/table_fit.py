"""Some columns of a table as points to move, and the fit as files and as Python."""

import csv
import io
import textwrap
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal, NoReturn

import numpy as np

from lessons_lib.explore.curve_fit import CurveFit
from lessons_lib.fitting import Fit
from lessons_lib.fitting.fitters import best_fit
from lessons_lib.fitting.inputs import observations
from lessons_lib.fitting.plots import with_unit
from lessons_lib.maths.bases import Basis
from lessons_lib.scene import Dots, Handles, Mark, Panel, Scene, rows

if TYPE_CHECKING:
    import pandas as pd

TimeUnit = Literal["s", "m", "h"]
TIME_UNITS: dict[TimeUnit, str] = {"s": "seconds", "m": "minutes", "h": "hours"}


class TableFit(CurveFit):
    """y against the first predictor. Each point keeps its values of the other predictors."""

    editable = False

    def __init__(
        self, table: "pd.DataFrame", predictors: Sequence[str], y: str, basis: Basis
    ) -> None:
        self.columns = [*predictors, y]
        table = table[self.columns].copy()
        times = [name for name in self.columns if table[name].dtype.kind == "m"]
        self.time_units = {name: _time_unit(table[name].max()) for name in times}
        for name, unit in self.time_units.items():
            table[name] = table[name].to_numpy() / np.timedelta64(1, unit)

        data = observations(table[list(predictors)], table[y], drop_missing=True)
        self.units = dict(zip(self.columns, data.units, strict=True))
        self.units |= {name: TIME_UNITS[unit] for name, unit in self.time_units.items()}
        x, *self.other_predictors = np.atleast_2d(data.x.T)
        labels = [with_unit(name, self.units[name]) for name in (predictors[0], y)]
        super().__init__(x, data.y, basis, labels=labels)
        self.data, self.start = data, self.points.copy()
        self.row_labels = table.dropna().index.to_numpy()

    def add(self, *_: object) -> NoReturn:
        raise ValueError("These points are the rows of a table. Add or remove rows in the file.")

    remove = add  # type: ignore[assignment]

    def fit_with(self, basis: Basis | None, absolute: bool = False) -> Fit:
        x = rows(self.x, *self.other_predictors) if self.other_predictors else self.x
        return best_fit(replace(self.data, x=x, y=self.y), basis, absolute)

    @property
    def moved(self) -> list[int]:
        """The indexes of the points that are not where the table has them."""
        return list(np.flatnonzero((self.points != self.start).any(axis=1)))

    @property
    def changes(self) -> str:
        """Words to put beside every result, so that moved points cannot pass for measured."""
        if not (count := len(self.moved)):
            return ""
        return f"with {count} {'point' if count == 1 else 'points'} moved by hand"

    @property
    def title(self) -> str:  # type: ignore[override]
        return f"The data, {self.changes}" if self.changes else "The data"

    def formula_rows(self, best: Fit | None) -> list[Any]:
        warning = [[f"{self.changes.capitalize()}:"]] if self.changes else []
        return [*warning, *super().formula_rows(best)]

    def fit_marks(self, best: Fit | None) -> list[Mark]:
        size = self.handles().size
        if best and self.other_predictors:
            fitted = Dots(
                rows(self.x, best.fitted), "fit", "fitted values", size=size, shape="ring"
            )
            marks = [self.error_marks(best.residuals), fitted]
        else:
            marks = super().fit_marks(best)
        if moved := self.moved:
            marks.append(Dots(self.start[moved], "guide", "as measured", size=5, shape="diamond"))
        return marks

    def scene_for_print(self) -> Scene:
        """The picture with no point selected."""
        scene = self.scene()
        panels = [
            replace(panel, marks=_unselected(panel.marks)) if isinstance(panel, Panel) else panel
            for panel in scene.panels
        ]
        return replace(scene, panels=panels)

    def coefficients_csv(self) -> bytes:
        """Our own words start each text, so no column's name can be read as a formula or a date."""
        best, file = self.fit, io.StringIO()
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        units = [f"with {name} in {unit}" for name, unit in self.units.items() if unit]
        about = ", ".join(filter(None, [f"fit of {self.columns[-1]}", *units, self.changes]))
        writer.writerow([about, "value", "standard error"])
        for name, beta, error in zip(best.names, best.beta, best.std_errors, strict=True):
            term = "constant" if name == "1" else f"coefficient of {name}"
            writer.writerow([term, float(beta), "" if np.isnan(error) else float(error)])
        return file.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads x²

    def python(self, basis: str, source: str | None) -> str:
        """Lines that repeat the present fit, given the Python for its basis and for its table.

        With no `source`, the numbers themselves are written out.
        """
        *predictors, y = self.columns
        x = predictors[0]
        lines = self._loading(source) if source else self._listing()
        if moved := self.moved:
            lines.append(
                "# The points that you moved. Without these lines, the data is as measured."
            )
            lines.append("table = table.astype(float)")
            lines += [
                f"table.loc[{self.row_labels[i]}, {[x, y]!r}] = {self.points[i].tolist()}"
                for i in moved
            ]
        columns = predictors if self.other_predictors else x
        lines += [f"f = fit(table[{columns!r}], table[{y!r}], {basis})", "print(f)"]

        imports = ["import numpy as np"] if any("np." in line for line in lines) else []
        if source is None:
            imports += ["import pandas as pd", "from lessons_lib import bases, fit"]
        elif source.startswith("datasets."):
            imports.append("from lessons_lib import bases, datasets, fit")
        else:
            imports.append("from lessons_lib import bases, fit, read_table")
        return "\n".join([*imports, "", *lines])

    def _loading(self, source: str) -> list[str]:
        x = self.columns[0]
        lines = [f"table = {source}", f"table = table[{self.columns!r}].dropna()"]
        if self.data.dropped:
            lines[-1] += f"  # leaves out {self.data.dropped} row(s)"
        if self.data.origin is not None:
            lines.append(f"dates = table[{x!r}]")
            lines.append(f"table[{x!r}] = (dates - dates.min()) / np.timedelta64(1, 'D')  # days")
        for name, unit in self.time_units.items():
            column = f"table[{name!r}]"
            lines.append(f"{column} = {column} / np.timedelta64(1, {unit!r})  # {TIME_UNITS[unit]}")
        return lines

    def _listing(self) -> list[str]:
        measured = [self.start[:, 0], *self.other_predictors, self.start[:, 1]]
        lines = [f"table = pd.DataFrame(index={_wrapped(self.row_labels)})"]
        for name, values in zip(self.columns, measured, strict=True):
            unit = f"  # {self.units[name]}" if self.units[name] else ""
            lines.append(f"table[{name!r}] = {_wrapped(values)}{unit}")
        return lines


def _time_unit(longest: Any) -> TimeUnit:
    if longest < np.timedelta64(10, "m"):
        return "s"
    return "m" if longest < np.timedelta64(5, "h") else "h"


def _unselected(marks: Sequence[Mark]) -> list[Mark]:
    kept = [mark for mark in marks if not mark.label.startswith(("selected point", "this point"))]
    return [replace(mark, selected=None) if isinstance(mark, Handles) else mark for mark in kept]


def _wrapped(values: np.ndarray) -> str:
    return textwrap.fill(
        repr(values.tolist()), 88, subsequent_indent="    ", break_on_hyphens=False
    )
