"""A small table of named numpy columns, so that a lesson starts without importing pandas."""

import csv
from dataclasses import dataclass, replace
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, overload

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    import pandas as pd

Column = NDArray[Any]

ROWS_SHOWN = 5


@dataclass(eq=False, repr=False)
class Dataset:
    """Columns by name, `d.x` or `d["x"]`. A missing number is NaN and missing text is ""."""

    _columns: dict[str, Column]
    path: Path
    credit: str
    terms: str

    @classmethod
    def read(cls, path: Path, *, credit: str, terms: str) -> Self:
        """Read a plain UTF-8 CSV file whose first row names the columns."""
        with path.open(encoding="utf-8", newline="") as file:
            columns = zip(*csv.reader(file), strict=True)
            return cls({name: _column(cells) for name, *cells in columns}, path, credit, terms)

    @property
    def columns(self) -> list[str]:
        """The names of the columns."""
        return list(self._columns)

    def complete(self) -> Self:
        """The rows with nothing missing."""
        present = [c != "" if c.dtype.kind == "U" else ~np.isnan(c) for c in self._columns.values()]
        return self[np.asarray(np.all(present, axis=0))]

    def to_pandas(self) -> "pd.DataFrame":
        """A copy as a pandas DataFrame."""
        import pandas as pd

        return pd.DataFrame(self._columns).replace("", np.nan)

    @overload
    def __getitem__(self, key: str | list[str]) -> Column: ...
    @overload
    def __getitem__(self, key: NDArray[np.bool_] | slice) -> Self: ...
    def __getitem__(self, key: str | list[str] | NDArray[np.bool_] | slice) -> Column | Self:
        """A name gives a column, k names an n × k array, and a mask or a slice those rows."""
        if isinstance(key, str):
            if key not in self._columns:
                raise KeyError(self._no_column(key))
            return self._columns[key]
        if isinstance(key, list) and all(isinstance(name, str) for name in key):
            return np.column_stack([self[name] for name in key])
        if not isinstance(key, slice) and np.ndim(key) != 1:
            raise TypeError("Choose with a column's name, a list of names, a mask or a slice.")
        return replace(self, _columns={name: c[key].copy() for name, c in self._columns.items()})

    def __getattr__(self, name: str) -> Column:
        if name.startswith("_"):  # copy and pickle ask for these before the columns exist
            raise AttributeError(name)
        if name not in self._columns:
            raise AttributeError(self._no_column(name))
        return self._columns[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._columns]

    def __len__(self) -> int:
        return len(self[self.columns[0]])

    def __repr__(self) -> str:
        rows = self._first_rows()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.rjust, row, widths)) for row in rows]
        return "\n".join([*lines, self._caption()])

    def _repr_html_(self) -> str:
        names, *rows = self._first_rows()
        return (
            f"<table><thead>{_html_row(names, 'th')}</thead>"
            f"<tbody>{''.join(_html_row(row, 'td') for row in rows)}</tbody></table>"
            f"<p><small>{escape(self._caption())}</small></p>"
        )

    def _first_rows(self) -> list[list[str]]:
        rows = zip(*(column[:ROWS_SHOWN] for column in self._columns.values()), strict=True)
        return [self.columns, *([v if isinstance(v, str) else f"{v:.8g}" for v in r] for r in rows)]

    def _caption(self) -> str:
        return f"{min(len(self), ROWS_SHOWN)} of {len(self)} rows. Data: {self.credit}"

    def _no_column(self, name: str) -> str:
        return f"There is no column {name!r}. The columns are {', '.join(self._columns)}."


def _column(cells: list[str]) -> Column:
    try:
        return np.array([float(cell or "nan") for cell in cells])
    except ValueError:
        return np.array(cells)


def _html_row(cells: list[str], tag: str) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"
