"""From a file to a fit with no code typed: a form around a `TableFit`."""

import io
from typing import Any

import ipywidgets
import numpy as np

from lessons_lib.data import datasets
from lessons_lib.explore.jupyter import lifetime
from lessons_lib.explore.jupyter.form.parts import (
    alert,
    close_inside,
    labelled,
    listing,
    menu,
    paragraph,
    row,
)
from lessons_lib.explore.jupyter.form.table_fit import TableFit
from lessons_lib.explore.jupyter.form.table_picker import Picked, TablePicker
from lessons_lib.explore.jupyter.form.transfer import Downloads
from lessons_lib.explore.jupyter.widget import Explorer
from lessons_lib.maths.bases import Basis, factors, functions, polynomial, seasonal

DEGREES = ["constant", "line", "parabola", "cubic", *(f"degree {p}" for p in range(4, 11))]
# Each basis, and the Python that makes it.
BASES = {
    **{name: (polynomial(p), f"bases.polynomial({p})") for p, name in enumerate(DEGREES)},
    "line through 0": (polynomial(1, intercept=False), "bases.polynomial(1, intercept=False)"),
    **{
        name: (polynomial(0) + functions(phi), f"bases.polynomial(0) + bases.functions({code})")
        for name, phi, code in [
            ("logarithm", np.log, "np.log"),
            ("square root", np.sqrt, "np.sqrt"),
        ]
    },
}
# The x and y to start with, where they are not a bundled set's first two columns of numbers.
PAIRS = {
    "penguins": ("flipper_length_mm", "body_mass_g"),
    "stackloss": ("air_flow", "stack_loss"),
    "longley": ("gnp", "employed"),
    "co2": ("decimal_year", "co2_ppm"),
    "el_nino": ("month", "sst_celsius"),
}
FILES = {
    "fit.png": "Download the figure",
    "coefficients.csv": "Download the coefficients",
    "repeat_fit.py": "Download the Python",
}


class Workbench(lifetime.CellWidget):
    """Upload a file or take a bundled set, choose columns and a basis, and save the result.

    `.explorer` is the present picture, and `.python` the lines that repeat its fit.
    """

    def __init__(self, dataset: str = "penguins") -> None:
        if dataset not in datasets.ALL:
            raise ValueError(f"Start with one of the bundled sets: {', '.join(datasets.ALL)}.")
        self.explorer: Any = None
        self.python, self.loading, self.picker = "", False, TablePicker(self.load)
        self.x, self.y, self.basis = menu("x"), menu("y"), menu("basis", list(BASES), "line")
        self.others = ipywidgets.SelectMultiple(rows=3, **labelled("more factors"))
        self.period = ipywidgets.BoundedFloatText(max=1e300, **labelled("wave period", "13em"))
        self.about, self.summary, self.code = (ipywidgets.HTML() for _ in range(3))
        self.summary.add_class("jp-RenderedHTMLCommon")  # the notebook's own look for a table
        self.stage = ipywidgets.VBox()
        self.results = ipywidgets.VBox([Downloads(FILES, self.file), self.summary, self.code])
        choices = row(self.x, self.y, self.basis, self.period, self.others)
        super().__init__(
            [self.picker, choices, self.about, self.stage, self.results],
            layout={"max_width": "1100px"},
            _dom_classes=["lsl-workbench", "mathjax_ignore"],
        )
        for control in (self.x, self.y, self.others):
            control.observe(self.choose_columns, "value")
        for control in (self.basis, self.period):
            control.observe(self.report, "value")
        self.picker.bundled.value = dataset

    def load(self, picked: Picked) -> None:
        numbers = list(picked.table.select_dtypes("number"))
        xs = [*picked.table.select_dtypes("datetime"), *numbers]
        if not numbers or len(xs) < 2:
            raise ValueError("A fit needs a column of numbers for y, and another column for x.")
        self.picked, self.loading = picked, True
        self.x.options, self.y.options = xs, numbers
        self.others.options = [("none", None), *((name, name) for name in numbers)]
        first_two = xs[0], next(name for name in numbers if name != xs[0])
        bundled = self.picker.bundled.value
        self.x.value, self.y.value = PAIRS.get(bundled, first_two)
        self.others.value, self.basis.value, self.period.value = (None,), "line", 0
        self.loading = False
        self.choose_columns()

    def factors(self) -> list[str]:
        taken = (None, self.x.value, self.y.value)
        return [self.x.value, *(name for name in self.others.value if name not in taken)]

    def chosen_basis(self) -> tuple[Basis, str]:
        if len(self.factors()) > 1:
            return factors(), "bases.factors()"
        basis, code = BASES[self.basis.value]
        if period := self.period.value:
            return basis + seasonal(period), f"{code} + bases.seasonal({period!r})"
        return basis, code

    def choose_columns(self, _change: object = None) -> None:
        if self.loading:
            return
        old, self.explorer, self.python = self.explorer, None, ""
        self.basis.disabled = self.period.disabled = len(self.factors()) > 1
        try:
            if self.x.value == self.y.value:
                raise ValueError("x and y are the same column. Change one of them.")
            basis, _ = self.chosen_basis()
            state = TableFit(self.picked.table, self.factors(), self.y.value, basis)
            self.explorer = Explorer(state)
        except ValueError as error:
            self.about.value = alert(f"{self.picked.name}: {error}")
        else:
            self.explorer.on_rest(self.report)
        self.stage.children = [self.explorer] if self.explorer else []
        self.results.layout.display = None if self.explorer else "none"
        if old:
            old.close()
        self.report()

    def report(self, _change: object = None) -> None:
        """Bring the picture into line with the form, and the words around it with the picture."""
        if self.loading or not self.explorer:
            return
        state, (basis, code) = self.explorer.state, self.chosen_basis()
        if state.basis != basis:  # after Reset too, which is for the points alone
            self.explorer.basis = basis
        name, table, notes, source = self.picked
        text = ", ".join(str(column) for column in table if column not in self.x.options)
        count = f"{len(state.points):,} rows used, {state.data.dropped:,} left out"
        about = [f"{name}: {count} for a missing value.", *notes]
        self.about.value = paragraph(" ".join(about + [f"Text columns: {text}."] * bool(text)))
        best, reason = state.try_fit()
        self.summary.value = best._repr_html_() if best else paragraph(reason)
        self.python = state.python(source, code)
        self.code.value = listing(self.python)

    def file(self, name: str) -> bytes:
        """The contents of one of `FILES`, for the picture as it is now."""
        if name == "fit.png":
            picture = io.BytesIO()
            self.explorer.figure().savefig(picture, format="png", dpi=200)
            return picture.getvalue()
        if name == "coefficients.csv":
            return bytes(self.explorer.state.coefficients_csv())
        return f"{self.python}\n".encode()

    def close(self) -> None:
        if self.comm is not None:
            close_inside(self)
            super().close()

    def _register(self) -> None:
        """Whichever cell shows the form shows its picture."""
        super()._register()
        if self.explorer:
            lifetime.register(self.explorer)

    def __repr__(self) -> str:
        return f"A form to choose data, columns and a basis. {self.explorer or ''}"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        still = self.explorer._repr_mimebundle_() if self.explorer else {}
        return {**still, **super()._repr_mimebundle_(**options)}


your_data = Workbench
