"""What an explorer needs to know about the notebook around it."""

import sys
from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython


class Resident(ipywidgets.VBox):
    """A widget that lives as long as some cell's latest run has made or shown it."""

    _is_open = False

    def __init__(self, children: list[ipywidgets.Widget], **traits: Any) -> None:
        super().__init__(children, **traits)
        self._is_open = True
        self._move_in()

    def _move_in(self) -> None:
        move_in(self)

    @property
    def model_id(self) -> str:
        """A box asks for this when it takes the widget in, and so its cell shows it too."""
        if self.comm is None:
            raise ValueError("This explorer is closed. Run the cell that made it again.")
        if self._is_open:  # ipywidgets itself asks, as it opens and closes
            self._move_in()
        return str(self.comm.comm_id)

    def close(self) -> None:
        if self._is_open:
            self._is_open = False
            super().close()
            del self._repr_mimebundle_  # ipywidgets blanks it; ours can still show a picture

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        self._move_in()
        live = super()._repr_mimebundle_(**options) if self._is_open else {}
        return {**live, "text/plain": repr(self)}


# For each cell: its latest run that made or showed an explorer, and those explorers.
residents: dict[str, tuple[str, list[Resident]]] = {}


def request() -> dict[str, Any]:
    """The message that the kernel is answering."""
    return getattr(get_ipython(), "parent_header", None) or {}


def cell_id() -> str | None:
    return request().get("metadata", {}).get("cellId")  # type: ignore[no-any-return]


def has_no_browser() -> bool:
    """Notebook pages say which cell they run. nbconvert and the like do not."""
    is_cell = request().get("header", {}).get("msg_type") == "execute_request"
    return is_cell and not cell_id() and sys.platform != "emscripten"


def move_in(explorer: Resident) -> None:
    """Close the explorers that this cell's last run left, unless another cell shows them.

    ipywidgets keeps each widget alive until it is closed, in the kernel and in the page.
    """
    if not (cell := cell_id()):
        return
    run = request()["header"]["msg_id"]
    last_run, earlier = residents.get(cell, (run, []))
    residents[cell] = (run, [*earlier, explorer] if run == last_run else [explorer])
    for old in earlier:
        if not any(old in others for _, others in residents.values()):
            old.close()
