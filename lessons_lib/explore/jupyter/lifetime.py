"""How long a widget lives: ipywidgets frees none by itself, in the kernel or in the page."""

from typing import Any

import ipywidgets

from lessons_lib.explore.jupyter import cell_ids

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class CellWidget(ipywidgets.VBox):
    """A widget that lives as long as some cell's latest run has made or shown it."""

    _is_open = False
    _ipython_display_ = None  # so that ipywidgets 7, too, shows it by `_repr_mimebundle_`

    def __init__(self, children: list[ipywidgets.Widget], **traits: Any) -> None:
        super().__init__(children, **traits)
        self._is_open = True
        self._register()

    def _register(self) -> None:
        register(self)

    @property
    def model_id(self) -> str:
        """A box asks for this when it takes the widget in, and so its cell shows it too."""
        if self.comm is None:
            raise ValueError("This explorer is closed. Run the cell that made it again.")
        if self._is_open:  # ipywidgets itself asks, as it opens and closes
            self._register()
        return str(self.comm.comm_id)

    def close(self) -> None:
        if self._is_open:
            self._is_open = False
            super().close()
            self.__dict__.pop("_repr_mimebundle_", None)  # ipywidgets blanks it; we show a still

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle: dict[str, Any] = {"text/plain": repr(self)}
        if self._is_open:
            bundle[WIDGET_VIEW] = {
                "model_id": self.model_id,
                "version_major": 2,
                "version_minor": 0,
            }
        return bundle


# For each cell: its latest run that made or showed a widget of ours, and those widgets.
by_cell: dict[str, tuple[str, list[CellWidget]]] = {}


def register(widget: CellWidget) -> None:
    """Close the widgets that this cell's last run left, unless another cell shows them."""
    if not (running := cell_ids.running()):
        return
    cell, run = running
    last_run, earlier = by_cell.get(cell, (run, []))
    by_cell[cell] = (run, list(dict.fromkeys([*earlier, widget])) if run == last_run else [widget])
    for old in earlier:
        if not any(old in others for _, others in by_cell.values()):
            old.close()
