"""From a file to a fit with no code typed: a form around a `TableFit`."""

import io
from collections.abc import Callable
from typing import Any

import ipywidgets
import numpy as np

from lessons_lib.data import datasets
from lessons_lib.explore.jupyter import lifetime
from lessons_lib.explore.jupyter.form.parts import (
    ROW,
    alert,
    close_inside,
    discard,
    labelled,
    listing,
    menu,
    paragraph,
    row,
    show,
)
from lessons_lib.explore.jupyter.form.table_picker import Picked, TablePicker
from lessons_lib.explore.jupyter.form.transfer import Downloads
from lessons_lib.explore.jupyter.widget import Explorer
from lessons_lib.explore.table_fit import TableFit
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


class MorePredictors(ipywidgets.HBox):
    """A menu for each further predictor, and a last one to add another."""

    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__(layout=ROW)
        self.changed, self.filling = changed, False

    @property
    def names(self) -> list[str]:
        return [choice.value for choice in self.children if choice.value]

    def offer(self, columns: list[str], chosen: list[str]) -> None:
        """The menus that stay are not made anew, so that they keep the keyboard's focus."""
        chosen = [name for name in chosen if name in columns]
        values = [*chosen, ""][: len(columns)]
        menus: list[Any] = list(self.children)
        while len(menus) < len(values):
            menus.append(menu(f"predictor {len(menus) + 2}"))
            menus[-1].observe(self.report, "value")
        self.filling = True
        for choice, value in zip(menus, values, strict=False):
            free = [name for name in columns if name == value or name not in chosen]
            choice.options = [("none", ""), *((name, name) for name in free)]
            choice.value = value
        self.filling = False
        self.children: tuple[Any, ...] = tuple(menus[: len(values)])
        for choice in menus[len(values) :]:
            discard(choice)

    def report(self, _change: object) -> None:
        if not self.filling:
            self.changed()


class Workbench(lifetime.CellWidget):
    """Upload a file or take a bundled set, choose columns and a basis, and save the result.

    `.explorer` is the present picture, and `.python` the lines that repeat its fit.
    """

    def __init__(self, dataset: str = "penguins") -> None:
        if dataset not in datasets.ALL:
            raise ValueError(f"Start with one of the bundled sets: {', '.join(datasets.ALL)}.")
        self.explorer: Any = None
        self.picked: Any = None
        self.python, self.loading, self.picker = "", False, TablePicker(self.load)
        self.x, self.y, self.basis = menu("x"), menu("y"), menu("basis", list(BASES), "line")
        self.others = MorePredictors(self.choose_columns)
        self.period = ipywidgets.BoundedFloatText(max=1e300, **labelled("wave period", "13em"))
        self.about, self.moved, self.summary, self.code = (ipywidgets.HTML() for _ in range(4))
        self.summary.add_class("jp-RenderedHTMLCommon")  # the notebook's own look for a table
        self.stage = ipywidgets.VBox()
        self.results = ipywidgets.VBox(
            [self.moved, self.summary, Downloads(FILES, self.file), self.code]
        )
        choices = row(self.x, self.y, self.basis, self.period, self.others)
        super().__init__(
            [self.picker, choices, self.about, self.stage, self.results],
            layout={"max_width": "1100px"},
            _dom_classes=["lsl-workbench", "mathjax_ignore"],
        )
        for control in (self.x, self.y):
            control.observe(self.choose_columns, "value")
        for control in (self.basis, self.period):
            control.observe(self.report, "value")
        self.picker.bundled.value = dataset

    def load(self, picked: Picked) -> None:
        kinds = {str(name): c.dtype.kind for name, c in picked.table.items() if c.notna().any()}
        ys = [name for name, kind in kinds.items() if kind in "ifm"]
        xs = sorted((n for n in kinds if kinds[n] in "ifmM"), key=lambda n: kinds[n] != "M")
        if not ys or len(xs) < 2:
            raise ValueError("A fit needs a column of numbers for y, and another column for x.")
        pair = self.x.value, self.y.value
        is_reread = self.picked and self.picked.name == picked.name
        self.picked, self.loading = picked, True
        if not (is_reread and pair[0] in xs and pair[1] in ys):
            others = sorted((name for name in ys if name != xs[0]), key=lambda n: kinds[n] == "m")
            pair = PAIRS.get(self.picker.bundled.value, (xs[0], others[0]))
            self.basis.value, self.period.value = "line", 0
            self.others.offer([], [])
        self.x.options, self.y.options = xs, ys
        self.x.value, self.y.value = pair
        self.loading = False
        self.choose_columns()

    def predictors(self) -> list[str]:
        return [self.x.value, *self.others.names]

    def chosen_basis(self) -> tuple[Basis, str]:
        if len(self.predictors()) > 1:
            return factors(), "bases.factors()"
        basis, code = BASES[self.basis.value]
        if period := self.period.value:
            return basis + seasonal(period), f"{code} + bases.seasonal({period!r})"
        return basis, code

    def choose_columns(self, _change: object = None) -> None:
        if self.loading:
            return
        old, self.explorer, self.python = self.explorer, None, ""
        free = [name for name in self.y.options if name not in (self.x.value, self.y.value)]
        self.others.offer(free, self.others.names)
        self.basis.disabled = self.period.disabled = len(self.predictors()) > 1
        try:
            if self.x.value == self.y.value:
                raise ValueError("x and y are the same column. Change one of them.")
            basis, _ = self.chosen_basis()
            state = TableFit(self.picked.table, self.predictors(), self.y.value, basis)
            self.explorer = Explorer(state)
        except ValueError as error:
            self.about.value = alert(f"{self.picked.name}: {error}")
        else:
            self.explorer.on_rest(self.report)
        self.stage.children = [self.explorer] if self.explorer else []
        show(self.results, bool(self.explorer))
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
        name, _, notes, source = self.picked
        count = f"{len(state.points):,} rows used, {state.data.dropped:,} left out"
        self.about.value = paragraph(" ".join([f"{name}: {count} for a missing value.", *notes]))
        best, reason = state.try_fit()
        self.summary.value = best._repr_html_() if best else paragraph(reason)
        self.moved.value = state.changes and alert(
            f"This is the fit {state.changes}, not the fit of the data as measured. "
            "Press Reset to undo that."
        )
        self.python = state.python(code, source)
        self.code.value = listing(self.python)

    def file(self, name: str) -> bytes:
        """The contents of one of `FILES`, for the picture as it is now."""
        state = self.explorer.state
        if name == "fit.png":
            from lessons_lib.scene.figure import figure

            picture = io.BytesIO()
            figure(state.scene_for_print()).savefig(picture, format="png", dpi=200)
            return picture.getvalue()
        if name == "coefficients.csv":
            return bytes(state.coefficients_csv())
        # It will be run on another computer, so an upload's numbers go with it.
        source = self.picked.python
        portable = source if source and source.startswith("datasets.") else None
        return f"{state.python(self.chosen_basis()[1], portable)}\n".encode()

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
