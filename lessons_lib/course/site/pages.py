"""The contents page, and a page for each lesson."""

from base64 import b64decode
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from nbformat import NotebookNode

from lessons_lib.course.site import katex
from lessons_lib.course.site.cell_markup import lesson_html, runnable
from lessons_lib.course.site.course_notebook import CourseNotebook, address_of
from lessons_lib.course.site.host.rich_text import markdown
from lessons_lib.course.site.nodejs import Node
from lessons_lib.course.site.page_python import versioned

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
)
TEMPLATES.filters["markdown"] = lambda text: Markup(markdown(text))
PNG = "data:image/png;base64,"


@dataclass
class PageWriter:
    site: Path
    node: Node
    python: dict[str, Any]  # for web/worker.js
    lessons: list[CourseNotebook]
    companions: list[CourseNotebook]
    homework: list[CourseNotebook]
    tasks: dict[str, list[str]] = field(default_factory=dict)  # the keys of each lesson's work

    @cached_property
    def links(self) -> dict[str, str]:
        """Where each notebook and file is, by its path among the notebooks."""
        paged = self.lessons + self.companions
        files = {name: address_of(name) for notebook in paged for name in notebook.files}
        return (
            files | {n.path: n.page for n in paged} | {n.path: n.in_jupyter for n in self.homework}
        )

    def write_all(self, outputs: dict[str, list[NotebookNode]]) -> None:
        neighbours = zip(
            [None, *self.lessons], self.lessons, [*self.lessons[1:], None], strict=False
        )
        for before, lesson, after in neighbours:
            self.write_lesson(lesson, outputs[lesson.path], before=before, after=after)
        for companion in self.companions:
            self.write_lesson(companion, outputs[companion.path], before=None, after=None)
        self.write("index", "contents.html", **vars(self))

    def write_lesson(self, lesson: CourseNotebook, cells: list[NotebookNode], **more: Any) -> None:
        body = BeautifulSoup(lesson_html(cells), "html.parser")
        relink(body, self.links, lesson.in_jupyter)
        prepare_for_reading(body)
        save_pictures(body, self.site, lesson.name)
        code = runnable(cells)
        self.tasks[lesson.name] = [cell["key"] for cell in code if cell["role"] == "exercise"]
        for number, prediction in enumerate(body.select(".lsl-prediction")):
            prediction["data-key"] = key = f"prediction/{prediction.get('data-name') or number}"
            self.tasks[lesson.name].append(key)
        files = {name: address_of(name) for name in lesson.files}
        worker = versioned(self.site / "scripts" / "worker.js", self.site)
        python = self.python | {"files": files, "worker": worker}
        settings = {"name": lesson.name, "cells": code, "links": self.links, "python": python}
        sections = [(h.name, h["id"], h.decode_contents()) for h in body.select("h2, h3")]
        values = {"lesson": lesson, "body": str(body), "settings": settings, "sections": sections}
        self.write(lesson.name, "lesson.html", **values, **more)

    def write(self, name: str, template: str, **values: Any) -> None:
        values["versioned"] = lambda path: versioned(self.site / path, self.site)
        try:
            page = katex.typeset(TEMPLATES.get_template(template).render(values), self.node)
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
        (self.site / f"{name}.html").write_text(page, encoding="utf-8")


def relink(body: BeautifulSoup, links: dict[str, str], in_jupyter: str) -> None:
    """Point links at what the site has. A link to anything else beside a lesson becomes text."""
    for element in body.select("a[href], img[src]"):
        attribute = "href" if element.name == "a" else "src"
        address = urlsplit(str(element[attribute]))
        if address.scheme or not address.path or address.path.startswith("/"):
            continue
        if target := links.get(unquote(address.path).removeprefix("./")):
            element[attribute] = f"{target}#{address.fragment}" if address.fragment else target
        else:
            element.unwrap()
    for link in body.select("a[data-jupyter]"):
        link["href"] = in_jupyter


def prepare_for_reading(body: BeautifulSoup) -> None:
    taken: set[str] = set()
    for heading in body.select("h1, h2, h3, h4"):
        anchor = heading.get_text().replace(" ", "-")  # as in JupyterLab
        heading["id"] = f"{anchor}-{len(taken)}" if anchor in taken else anchor
        taken.add(str(heading["id"]))
    for table in body("table"):
        table["tabindex"] = "0"  # it scrolls on a narrow screen


def save_pictures(body: BeautifulSoup, site: Path, name: str) -> None:
    """Pictures in files of their own let the text show before they arrive."""
    (site / "pictures").mkdir(exist_ok=True)
    for number, image in enumerate(body.select(f'img[src^="{PNG}"]'), start=1):
        path = f"pictures/{name}-{number}.png"
        (site / path).write_bytes(b64decode(str(image["src"]).removeprefix(PNG)))
        image["src"], image["fetchpriority"] = quote(path), "low"
