"""Which cell is running. Notebook pages say so in their request; no standard obliges them."""

from typing import Any

from IPython.core.getipython import get_ipython


def request() -> dict[str, Any]:
    """The message that the kernel is answering."""
    kernel: Any = getattr(get_ipython(), "kernel", None)
    return (kernel.get_parent() if hasattr(kernel, "get_parent") else None) or {}


def running() -> tuple[str, str] | None:
    """The ids of the cell and of this run of it."""
    message = request()
    metadata = message.get("metadata", {})
    cell = metadata.get("cellId") or metadata.get("colab", {}).get("cell_id")
    return (cell, message["header"]["msg_id"]) if cell else None


def has_no_browser() -> bool:
    """nbconvert and the like run a cell without naming it."""
    return request().get("header", {}).get("msg_type") == "execute_request" and not running()
