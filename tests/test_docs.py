"""The docs' examples run, their links lead somewhere, and the README lists the lessons."""

import re
from pathlib import Path

import nbformat
import pytest

from lessons_lib.course.notebooks import lessons

ROOT = Path(__file__).parents[1]


def first_example(page):
    """The names that a page's first block of Python leaves behind."""
    text, names = (ROOT / page).read_text(encoding="utf-8"), {}
    exec(re.search(r"```python\n(.*?)```", text, re.DOTALL)[1], names)
    return names


def test_the_readme_example_runs():
    assert len(first_example("README.md")["co2"].co2_ppm) == 521


def test_the_example_explorer_works():
    w = first_example("docs/writing.md")["w"]
    assert "slope is 1.357" in repr(w)  # 19/14
    w.b = 1.0
    assert "slope is 0.9286" in repr(w)  # 13/14


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_links(page):
    targets = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("path", lessons(), ids=lambda path: path.stem)
def test_the_readme_lists_the_lesson(path):
    about = nbformat.read(path, as_version=4).metadata.lesson
    needs = ", ".join(str(int(number)) for number in about.needs)
    core = about.core_minutes or ""
    row = f"(notebooks/{path.name}) | {about.question} | {about.minutes} | {core} | {needs} |"
    assert row in (ROOT / "README.md").read_text(encoding="utf-8")
