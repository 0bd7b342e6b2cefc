"""Small parts of a form. A user's words go only through `paragraph`, `alert` or a menu's options:
ipywidgets would typeset them in a label."""

from html import escape
from typing import Any

import ipywidgets

from lessons_lib.explore.jupyter.widget import Explorer

ROW = {"flex_flow": "row wrap", "align_items": "center", "grid_gap": "0 1em"}
BOX = "line-height:1.4;padding:.5em .9em;border-radius:6px;overflow-wrap:anywhere"


def paragraph(text: str) -> str:
    return f'<p style="line-height:1.4;margin:.3em 0;overflow-wrap:anywhere">{escape(text)}</p>'


def alert(text: str) -> str:
    style = f"{BOX};background:#fff4d6;color:#4a3400"
    return text and f'<div role="alert" style="{style}">{escape(text)}</div>'


def listing(code: str) -> str:
    return f'<pre style="{BOX};background:#8881;white-space:pre-wrap">{escape(code)}</pre>'


def menu(label: str, options: Any = (), value: str | None = None) -> ipywidgets.Dropdown:
    return ipywidgets.Dropdown(options=options, value=value, **labelled(label))


def labelled(label: str, width: str = "auto") -> dict[str, Any]:
    style = {"description_width": "initial"}
    return {"description": label, "style": style, "layout": {"width": width, "max_width": "24em"}}


def row(*children: ipywidgets.Widget) -> ipywidgets.HBox:
    return ipywidgets.HBox(children, layout=ROW)


def show(widget: ipywidgets.Widget, shown: bool) -> None:
    widget.layout.display = None if shown else "none"


def discard(widget: ipywidgets.Widget) -> None:
    close_inside(widget)
    widget.close()


def close_inside(widget: ipywidgets.Widget) -> None:
    """ipywidgets closes neither the children of a box nor a widget's layout and style."""
    parts = [getattr(widget, name) for name in ("layout", "style") if widget.has_trait(name)]
    for part in [*getattr(widget, "children", ()), *parts]:
        if not isinstance(part, Explorer):
            close_inside(part)
        part.close()
