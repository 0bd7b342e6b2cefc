"""A notebook's cells and outputs as HTML, with the formulas marked for typesetting."""

import re
from html import escape

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from lessons_lib.course.site.katex import FORMULA, mark

WIDGET = "application/vnd.jupyter.widget-view+json"
CODE_OR_FORMULA = re.compile(
    rf"(?P<ticks>`+)(?!`).+?(?<!`)(?P=ticks)(?!`)|{FORMULA.pattern}", re.DOTALL
)
PLACEHOLDER = re.compile("\ue000([0-9]+)\ue001")  # private-use characters, which no lesson holds


def cell_html(cell: NotebookNode) -> str:
    if cell.cell_type == "markdown":
        return markdown(cell.source)
    if cell.cell_type != "code" or not cell.source.strip():
        return ""
    tags = cell.metadata.get("tags", [])
    hidden = "prediction" in tags or cell.metadata.get("jupyter", {}).get("source_hidden")
    source = "" if hidden else f'<pre class="source"><code>{colour(cell.source)}</code></pre>'
    outputs = cell.outputs
    if "exercise" in tags:  # its check could only say "not written yet"
        outputs = [output for output in outputs if "image/png" in output.get("data", {})]
    kind = "cell exercise" if "exercise" in tags else "cell"
    return f'<div class="{kind}">{source}{"".join(map(output_html, outputs))}</div>'


def output_html(output: NotebookNode) -> str:
    data = output.get("data", {})
    if "image/png" in data:
        return picture(output)
    if WIDGET in data:
        return '<p class="invitation">The controls here need Python: <a data-live>open it live</a>.'
    if "text/html" in data:
        return f'<div class="output">{mark_formulas(data["text/html"])}</div>'
    if prose := data.get("text/markdown") or data.get("text/latex"):
        return f'<div class="output">{markdown(prose)}</div>'
    text = output.get("text") or data.get("text/plain")
    return f'<pre class="output">{escape(text)}</pre>' if text else ""


def picture(output: NotebookNode) -> str:
    data = output.data
    is_explorer = WIDGET in data
    description = data["text/plain"] if is_explorer else "The plot that the code above draws"
    width = output.metadata.get("image/png", {}).get("width")
    size = f' width="{int(width)}"' if width else ""
    image = (
        f'<img src="data:image/png;base64,{data["image/png"]}" alt="{escape(description)}"{size}>'
    )
    if not is_explorer:
        return f"<figure>{image}</figure>"
    caption = "A still picture of an explorer. <a data-live>Open the lesson live</a> to move it."
    return f'<figure>{image}<figcaption class="invitation">{caption}</figcaption></figure>'


def markdown(text: str) -> str:
    """As in JupyterLab, formulas are set aside first: their _, * and | are not Markdown."""
    formulas = []

    def set_aside(match: re.Match[str]) -> str:
        if match["ticks"]:
            return match[0]
        formulas.append(mark(match))
        return f"\ue000{len(formulas) - 1}\ue001"

    parser = MarkdownIt("js-default", {"html": True, "highlight": fenced})
    html = parser.render(CODE_OR_FORMULA.sub(set_aside, text))
    return PLACEHOLDER.sub(lambda match: formulas[int(match[1])], html)


def mark_formulas(html: str) -> str:
    """Mark the formulas in the text of an HTML output."""
    soup = BeautifulSoup(html, "html.parser")
    for text in soup.find_all(string=FORMULA):
        if not text.find_parent(["pre", "code", "style", "script", "textarea"]):
            marked, end = "", 0
            for formula in FORMULA.finditer(text):
                marked += escape(text[end : formula.start()]) + mark(formula)
                end = formula.end()
            text.replace_with(BeautifulSoup(marked + escape(text[end:]), "html.parser"))
    return str(soup)


def fenced(code: str, language: str, _attributes: str) -> str:
    return colour(code) if language in ("python", "py") else escape(code)


def colour(code: str) -> str:
    html: str = highlight(code, PythonLexer(), HtmlFormatter(nowrap=True))
    return html.rstrip("\n")
