"""The contents page, and a page for each lesson."""

import re
from base64 import b64decode
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from nbformat import NotebookNode

from lessons_lib.course.site import katex
from lessons_lib.course.site.cells import cell_html, markdown

TEMPLATES = Path(__file__).with_name("templates")
PNG = "data:image/png;base64,"


@dataclass(frozen=True)
class Entry:
    """A notebook, as the contents page lists it."""

    path: str
    notebook: NotebookNode

    @property
    def name(self) -> str:
        return Path(self.path).stem

    @property
    def page(self) -> str:
        return f"{quote(self.name)}.html"

    @property
    def live(self) -> str:
        return f"lite/lab/index.html?path={quote(self.path)}"

    @property
    def download(self) -> str:
        return f"lite/files/{quote(self.path)}"

    @property
    def title(self) -> str:
        prose = "\n".join(c.source for c in self.notebook.cells if c.cell_type == "markdown")
        heading = re.search(r"^# +(.+)", prose, re.MULTILINE)
        return heading[1].strip() if heading else self.name

    @property
    def about(self) -> NotebookNode:
        """Its `question`, `minutes` and `needs`."""
        return NotebookNode(self.notebook.metadata.get("lesson", {}))


def write_pages(
    site: Path, lessons: dict[str, NotebookNode], homework: dict[str, NotebookNode], tex: Path
) -> None:
    """`lessons` have been run. Both are keyed by their path among the notebooks."""
    templates = Environment(
        loader=FileSystemLoader(TEMPLATES), autoescape=True, undefined=StrictUndefined
    )
    templates.filters["markdown"] = lambda text: Markup(markdown(text))
    course = [Entry(*item) for item in lessons.items()]
    sets = [Entry(*item) for item in homework.items()]
    links = {entry.path: entry.page for entry in course} | {e.path: e.live for e in sets}

    def write(name: str, template: str, **values: object) -> None:
        try:
            page = katex.typeset(templates.get_template(template).render(values), tex)
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
        (site / f"{name}.html").write_text(page, encoding="utf-8")

    write("index", "contents.html", lessons=course, homework=sets)
    neighbours = zip([None, *course], course, [*course[1:], None], strict=False)
    for before, lesson, after in neighbours:
        body = BeautifulSoup("\n".join(map(cell_html, lesson.notebook.cells)), "html.parser")
        relink(body, links, lesson.live)
        save_pictures(body, site, lesson.name)
        sections = [(heading["id"], heading.decode_contents()) for heading in body("h2")]
        values = {"before": before, "after": after, "sections": sections}
        write(lesson.name, "lesson.html", lesson=lesson, body=str(body), **values)


def relink(body: BeautifulSoup, links: dict[str, str], live: str) -> None:
    """Point links to notebooks at their pages, and give headings JupyterLab's anchors."""
    for link in body("a", href=True):
        path, mark, anchor = str(link["href"]).partition("#")
        link["href"] = links.get(unquote(path).removeprefix("./"), path) + mark + anchor
    for link in body.select("a[data-live]"):
        link["href"] = live
    for heading in body.select("h1, h2, h3, h4"):
        heading["id"] = heading.get_text().replace(" ", "-")
    for table in body("table"):
        table["tabindex"] = "0"  # it scrolls on a narrow screen


def save_pictures(body: BeautifulSoup, site: Path, name: str) -> None:
    """Pictures in files of their own let the text show before they arrive."""
    (site / "pictures").mkdir(exist_ok=True)
    for number, image in enumerate(body.select(f'img[src^="{PNG}"]'), start=1):
        path = f"pictures/{name}-{number}.png"
        (site / path).write_bytes(b64decode(str(image["src"]).removeprefix(PNG)))
        image["src"] = quote(path)
