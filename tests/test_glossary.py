"""The glossary sends its reader to lessons that really use each term."""

import re

import nbformat

from lessons_lib.course.notebooks import NOTEBOOKS

ENTRY = re.compile(r"^- \*\*(.+?)\*\* \((\[.+?\))\)\. ", re.MULTILINE)


def text(name):
    cells = nbformat.reads((NOTEBOOKS / name).read_text(encoding="utf-8"), as_version=4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def test_terms_are_in_alphabetical_order():
    terms = [term.casefold() for term, _ in ENTRY.findall(text("glossary.ipynb"))]
    assert len(terms) > 100
    assert terms == sorted(set(terms))


def test_each_term_is_used_in_the_lessons_that_it_links_to():
    missing = [
        (term, lesson)
        for term, links in ENTRY.findall(text("glossary.ipynb"))
        for lesson in re.findall(r"\((.+?\.ipynb)\)", links)
        if term.casefold() not in text(lesson).casefold()
    ]
    assert missing == []
