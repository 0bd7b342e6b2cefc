"""Markdown and a cell's outputs as HTML, with the formulas marked for KaTeX.

The build and the page both use this, so an output looks the same ready made and live.
"""

import re
from collections.abc import Callable, Mapping
from html import escape, unescape
from typing import Any

EXPLORER = "application/vnd.lessons.explorer+text"  # the first reply, as JSON

# What JupyterLab takes for mathematics.
FORMULA = re.compile(
    r"(?<!\\)\$\$(?P<display>.+?)\$\$"
    r"|(?P<environment>\\begin\{(?P<name>[a-z]+\*?)\}.+?\\end\{(?P=name)\})"
    r"|(?<!\\)\$(?P<inline>(?:\\.|(?!\n\s*\n)[^$\\])+)\$",
    re.DOTALL,
)
CODE_OR_FORMULA = re.compile(
    rf"(?P<ticks>`+)(?!`).+?(?<!`)(?P=ticks)(?!`)|{FORMULA.pattern}", re.DOTALL
)
NOT_PROSE = re.compile(r"(<(?:pre|code|style|script)\b.*?</(?:pre|code|style|script)>|<.*?>)", re.S)
PLACEHOLDER = re.compile("\ue000([0-9]+)\ue001")  # private-use characters, which no lesson holds


def output_html(data: Mapping[str, Any], width: int | None = None) -> str:
    """The richest form of an output, which is given by MIME type as in a notebook."""
    if EXPLORER in data:
        reply = data[EXPLORER].replace("<", "\\u003c")
        return f'<div class="lsl-explorer"><script type="application/json">{reply}</script></div>'
    if "image/png" in data:
        size = f' width="{width}"' if width else ""
        source = f"data:image/png;base64,{data['image/png']}"
        return f'<figure><img src="{source}" alt="The plot that the code draws"{size}></figure>'
    if html := data.get("text/html"):
        # As in JupyterLab, this class keeps a $ in a student's own text from starting a formula.
        marked = html if "mathjax_ignore" in html else mark_formulas(html)
        return f'<div class="output">{marked}</div>'
    if prose := data.get("text/markdown") or data.get("text/latex"):
        return f'<div class="output">{markdown(prose)}</div>'
    text = data.get("text/plain")
    return f'<pre class="output">{escape(text)}</pre>' if text else ""


def markdown(text: str, highlight: Callable[[str, str, str], str] | None = None) -> str:
    """As in JupyterLab, formulas are set aside first: their _, * and | are not Markdown."""
    from markdown_it import MarkdownIt

    formulas = []

    def set_aside(match: re.Match[str]) -> str:
        if match["ticks"]:
            return match[0]
        formulas.append(mark(match))
        return f"\ue000{len(formulas) - 1}\ue001"

    parser = MarkdownIt("js-default", {"html": True, "highlight": highlight})
    html = parser.render(CODE_OR_FORMULA.sub(set_aside, text))
    return PLACEHOLDER.sub(lambda match: formulas[int(match[1])], html)


def mark_formulas(html: str) -> str:
    pieces = NOT_PROSE.split(html)
    pieces[::2] = [FORMULA.sub(lambda found: mark(found, True), text) for text in pieces[::2]]
    return "".join(pieces)


def mark(formula: re.Match[str], is_escaped: bool = False) -> str:
    """HTML that holds a formula's place until it is typeset."""
    mode = "inline" if formula["inline"] else "display"
    source = formula["inline"] or formula["display"] or formula["environment"]
    source = unescape(source) if is_escaped else source
    return f'<tex-source mode="{mode}">{escape(source)}</tex-source>'
