"""Untrusted Markdown with mathematics, as HTML that needs no script, font or network."""

import re
from contextlib import suppress
from functools import lru_cache
from html import escape, unescape
from typing import Any
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

MAX_PROSE = 20_000
MAX_FORMULA = 1_000
MACRO = re.compile(r"\\(def|let|newcommand|newenvironment|DeclareMathOperator)")  # may never end
MATHML = {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mfrac", "msqrt", "mroot"),
    *("msub", "msup", "msubsup", "mover", "munder", "munderover", "mtable", "mtr", "mtd"),
}
ATTRIBUTES = {"display", "mathvariant", "stretchy", "accent", "width", "lspace", "rspace"}


@lru_cache(maxsize=256)
def prose(text: str) -> str:
    """Markdown in which tags, links, pictures and headings stay as they were typed."""
    parser = MarkdownIt("js-default", {"html": False})
    parser.disable(["link", "image", "autolink", "reference", "heading", "lheading"])
    return rendered(parser, text)


def as_typed(text: str) -> str:
    """A person's words, in which only `$…$` is markup: a `*` may well mean times."""
    return rendered(MarkdownIt("zero", {"breaks": True}).enable("newline"), text, strict=True)


def rendered(parser: MarkdownIt, text: str, strict: bool = False) -> str:
    if len(text) > MAX_PROSE:
        return f"<pre>{escape(text)}</pre>"
    options = {"double_inline": True, "allow_labels": False, "allow_digits": not strict}
    html: str = parser.use(dollarmath_plugin, renderer=formula, **options).render(text)
    return html


def formula(source: str, options: dict[str, Any]) -> str:
    if len(source) <= MAX_FORMULA and not MACRO.search(source):
        with suppress(Exception):  # latex2mathml's errors have no common base
            display = "block" if options["display_mode"] else "inline"
            return markup(convert_to_element(source, display=display))
    return f"<code>{escape(source)}</code>"


def markup(element: Element) -> str:
    """MathML's own tags and nothing else: latex2mathml would pass on HTML in \\text, and \\href."""
    tag = element.tag if element.tag in MATHML else "mrow"
    kept = (f' {name}="{escape(value)}"' for name, value in element.items() if name in ATTRIBUTES)
    inside = escape(unescape(element.text or "")) + "".join(map(markup, element))
    return f"<{tag}{''.join(kept)}>{inside}</{tag}>"
