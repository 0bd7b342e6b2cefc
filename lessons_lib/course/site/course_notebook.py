"""A notebook as the site knows it: its addresses, its title and the files that it needs."""

import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

import nbformat
from nbformat import NotebookNode

from lessons_lib.course.data_files import data_files

NOTEBOOK_LINK = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\(([^()#:]+\.ipynb)(?:#[^)]*)?\)")


@dataclass(frozen=True)
class CourseNotebook:
    path: str  # among the notebooks, like those in `files`
    notebook: NotebookNode
    files: list[str]

    @property
    def name(self) -> str:
        return Path(self.path).stem

    @property
    def page(self) -> str:
        return f"{quote(self.name)}.html"

    @property
    def in_jupyter(self) -> str:
        return f"lite/lab/index.html?path={quote(self.path)}"

    @property
    def download(self) -> str:
        return address_of(self.path)

    @property
    def title(self) -> str:
        prose = "\n".join(c.source for c in self.notebook.cells if c.cell_type == "markdown")
        heading = re.search(r"^# +(.+)", prose, re.MULTILINE)
        return heading[1].strip() if heading else self.name

    @property
    def about(self) -> NotebookNode:
        """Its `question`, `minutes`, `core_minutes` and `needs`."""
        return NotebookNode(self.notebook.metadata.get("lesson", {}))


def address_of(path: str) -> str:
    """JupyterLite's copy of a file is the only one."""
    return f"lite/files/{quote(path)}"


def read_notebook(path: Path, root: Path, published: list[Path]) -> CourseNotebook:
    """A link to a notebook that is not `published` becomes plain text."""
    try:
        notebook: NotebookNode = nbformat.read(path, as_version=4)
    except (ValueError, nbformat.ValidationError) as error:
        raise ValueError(f"{path.name} is not a notebook: {error}") from None
    there = {other.resolve() for other in published}

    def if_there(link: re.Match[str]) -> str:
        target = path.parent / unquote(urlsplit(link[2]).path)
        return link[0] if target.resolve() in there else link[1]

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = NOTEBOOK_LINK.sub(if_there, cell.source)
    files = [file.relative_to(root).as_posix() for file in data_files(notebook, path.parent, root)]
    return CourseNotebook(path.relative_to(root).as_posix(), notebook, files)


def copy_files(notebook: CourseNotebook, root: Path, target: Path) -> None:
    for name in notebook.files:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (target / name).write_bytes((root / name).read_bytes())


def tags(cell: NotebookNode) -> set[str]:
    return set(cell.metadata.get("tags", []))
