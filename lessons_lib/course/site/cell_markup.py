"""A notebook's cells as HTML, and as the list from which the page runs them."""

import re
from html import escape
from typing import Any

from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from lessons_lib.course.data_files import MAGIC
from lessons_lib.course.site.course_notebook import tags
from lessons_lib.course.site.host.rich_text import EXPLORER, markdown, output_html

WIDGET = "application/vnd.jupyter.widget-view+json"
IN_JUPYTER = (
    '<p class="elsewhere">This part needs Jupyter: <a data-jupyter>open the lesson there</a>.</p>'
)
LINES_OF_A_SHORT_PLOT = 10
ROLES = {"exercise": "exercise", "answer": "exercise", "deal": "deal", "prediction": "prediction"}


def lesson_html(cells: list[NotebookNode]) -> str:
    """The cells have been run. Neighbours that need Jupyter share one link to it."""
    parts: list[str] = []
    first_code = next((cell for cell in cells if cell.cell_type == "code"), None)
    for index, cell in enumerate(cells):
        if "jupyter-only" in tags(cell):
            if cell.cell_type == "code" and parts[-1:] != [IN_JUPYTER]:
                parts.append(IN_JUPYTER)
        elif cell.cell_type == "markdown":
            parts.append(markdown(cell.source, fenced))
        elif cell.cell_type == "code" and cell.source.strip():
            parts.append(code_html(cell, index, is_first=cell is first_code))
    return "\n".join(parts)


def code_html(cell: NotebookNode, index: int, is_first: bool) -> str:
    role = role_of(cell)
    outputs = cell.outputs
    if role in ("exercise", "deal"):  # a check could only say "not written yet"; a deal is random
        outputs = [output for output in outputs if EXPLORER in output.get("data", {})]
    shown = f'<div class="outputs">{"".join(map(ready_made, outputs))}</div>'
    source = f'<pre class="source"><code>{colour(cell.source)}</code></pre>'
    if role in ("prediction", "deal") or cell.metadata.get("jupyter", {}).get("source_hidden"):
        content = shown
    elif role == "code" and is_in_the_way(cell, is_first):
        content = f'{shown}<details class="fold"><summary>The code</summary>{source}</details>'
    else:
        content = source + shown
    return f'<div class="cell {role}" data-cell="{index}">{content}</div>'


def is_in_the_way(cell: NotebookNode, is_first: bool) -> bool:
    """The first imports, or the code of a plot, would push the picture off a phone's screen."""
    forms = [output.get("data", {}) for output in cell.outputs]
    if is_first:
        return all(EXPLORER in data for data in forms)
    is_long = len(cell.source.splitlines()) > LINES_OF_A_SHORT_PLOT
    return is_long and bool(forms) and all("image/png" in data for data in forms)


def ready_made(output: NotebookNode) -> str:
    data = output.get("data") or {"text/plain": output.get("text")}
    width = output.get("metadata", {}).get("image/png", {}).get("width")
    if WIDGET in data:
        return (output_html(data, width) if "image/png" in data else "") + IN_JUPYTER
    return output_html(data, width)


def runnable(cells: list[NotebookNode]) -> list[dict[str, Any]]:
    """What web/lesson.js needs of each cell that it runs. The work in one is kept by its `key`."""
    found: list[dict[str, Any]] = []
    for index, cell in enumerate(cells):
        left_out = "jupyter-only" in tags(cell) or role_of(cell) == "prediction"
        if cell.cell_type == "code" and cell.source.strip() and not left_out:
            # A changed exercise has a new name, so an answer never meets another question.
            name = re.search(r'\b(?:check|deal)\(\s*"(\w+)"', cell.source)
            key = f"{role_of(cell)}/{name[1] if name else index}"
            if any(other["key"] == key for other in found):
                key += f"/{index}"
            source = MAGIC.sub("", cell.source)
            found.append({"index": index, "role": role_of(cell), "key": key, "source": source})
    return found


def role_of(cell: NotebookNode) -> str:
    return next((role for tag, role in ROLES.items() if tag in tags(cell)), "code")


def fenced(code: str, language: str, _attributes: str) -> str:
    return colour(code) if language in ("python", "py") else escape(code)


def colour(code: str) -> str:
    html: str = highlight(code, PythonLexer(), HtmlFormatter(nowrap=True))
    return html.rstrip("\n")
