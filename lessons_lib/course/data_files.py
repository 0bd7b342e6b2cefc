"""The files that a notebook reads or shows, so that they can travel with it."""

import ast
import os
import re
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from urllib.parse import unquote

from nbformat import NotebookNode

LINK = re.compile(r"""\]\(<?([^)>"]+?)>?(?: +"[^"]*")?\)|\b(?:src|href)=["']([^"']+)""")
MAGIC = re.compile(r"^[%!].*", re.MULTILINE)


def data_files(notebook: NotebookNode, folder: Path, root: Path) -> list[Path]:
    """The files under `root` that a notebook in `folder` names in a string or a link.

    Only those: the marks may lie in the same folder. Never a notebook, or a hidden file.
    """
    root = Path(os.path.abspath(root))
    named = {Path(os.path.abspath(folder / name)) for name in names_in(notebook)}
    return sorted(
        path
        for path in named
        if path.is_relative_to(root)
        and os.path.isfile(path)
        and path.suffix != ".ipynb"
        and not any(part.startswith(".") for part in path.relative_to(root).parts)
    )


def names_in(notebook: NotebookNode) -> Iterator[str]:
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            yield from (unquote(link or source) for link, source in LINK.findall(cell.source))
        elif cell.cell_type == "code":
            strings = strings_in(cell.source)
            yield from strings
            yield from map("/".join, product(strings, strings))  # Path("data") / "heights.csv"


def strings_in(source: str) -> set[str]:
    try:
        nodes = ast.walk(ast.parse(MAGIC.sub("", source)))
    except SyntaxError:
        return set()
    values = (node.value for node in nodes if isinstance(node, ast.Constant))
    return {value for value in values if isinstance(value, str) and "\0" not in value}
