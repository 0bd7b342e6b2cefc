"""What an explorer needs to know about the notebook around it."""

import sys
from typing import Any, Protocol

from IPython.core.getipython import get_ipython


class Closable(Protocol):
    def close(self) -> None: ...


# For each cell: its latest run that made or showed an explorer, and those explorers.
residents: dict[str, tuple[str, list[Closable]]] = {}


def request() -> dict[str, Any]:
    """The message that the kernel is answering."""
    return getattr(get_ipython(), "parent_header", None) or {}


def cell_id() -> str | None:
    return request().get("metadata", {}).get("cellId")  # type: ignore[no-any-return]


def has_no_browser() -> bool:
    """Notebook pages say which cell they run. nbconvert and the like do not."""
    is_cell = request().get("header", {}).get("msg_type") == "execute_request"
    return is_cell and not cell_id() and sys.platform != "emscripten"


def move_in(explorer: Closable) -> None:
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
