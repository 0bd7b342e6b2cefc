"""Typeset mathematics with KaTeX as the site is built, so that reading needs no script or CDN."""

import json
import re
import shutil
from html import unescape
from pathlib import Path

from lessons_lib.course.site.nodejs import Node

MARKED = re.compile(r'<tex-source mode="(display|inline)">(.*?)</tex-source>', re.DOTALL)
BEFORE_PUNCTUATION = re.compile(r'(<tex-source mode="inline">[^<]*)(</tex-source>)([,.;:?)]+)')


def typeset(page: str, node: Node) -> str:
    """Replace each formula that `rich_text.mark` has marked."""
    page = BEFORE_PUNCTUATION.sub(r"\1\\text{\3}\2", page)  # or a line could start with a comma
    formulas = [(unescape(source), mode == "display") for mode, source in MARKED.findall(page)]
    drawn = iter(json.loads(node.run("typeset.cjs", stdin=json.dumps(formulas))))
    return MARKED.sub(lambda _: next(drawn), page)


def copy_style(node: Node, target: Path) -> None:
    katex = node.packages / "katex"
    older_formats = shutil.ignore_patterns("*.ttf", "*.woff")
    shutil.copytree(katex / "dist" / "fonts", target / "fonts", ignore=older_formats)
    for name in ("dist/katex.min.css", "LICENSE"):
        shutil.copy(katex / name, target)
