"""Any words of the student's that could be the written answer reach the lecturer."""

import pytest
from nbformat.v4 import new_markdown_cell

from lessons_lib.course.marking.alignment import aligned, written_answer
from lessons_lib.course.marking.submissions import parse
from tests.course.marking.classroom import Work, master

WORDS = "The line only passes through the mean point."
PIXEL = "iVBORw0KGgo="


def found(work):
    cells = parse("a", work.text().encode()).cells
    return written_answer(master(2), "p7-written", list(aligned(master(2), cells)))


@pytest.mark.parametrize(
    "write",
    [
        lambda work: work.append("p7-written", WORDS),
        lambda work: work.insert("p7-written", f"# {WORDS}"),
        lambda work: work.insert("p7-text", f"print({WORDS!r})"),
        lambda work: work.append("p7-text", WORDS),
        lambda work: work.append("hand-in", WORDS),
        lambda work: work.insert("hand-in", new_markdown_cell(WORDS)),
        lambda work: work.delete("p7-written").insert("hand-in", WORDS),
        lambda work: work.insert("title", new_markdown_cell(WORDS)),
        lambda work: work.append("p6-answer", f"# {WORDS}"),
    ],
)
def test_an_answer_is_found_wherever_it_stands(write):
    text, _ = found(write(Work("ana", solved=False)))
    assert WORDS in text and len(text) < len(WORDS) + 12


def test_a_blank_answer_is_blank():
    assert found(Work("ana", solved=False).insert("title", new_markdown_cell("Ana Li"))) == ("", [])


def test_photos_are_found_as_jupyter_and_colab_paste_them():
    url = f"data:image/png;base64,{PIXEL}"
    attached = new_markdown_cell("![a.png](attachment:a.png)")
    attached.attachments = {"a.png": {"image/png": PIXEL, "image/svg+xml": "<svg/>"}}
    large = url.removesuffix("=") + "A" * 10**6
    for cell, photo in [(attached, url), (new_markdown_cell(f"![a]({large})"), large)]:
        assert found(Work("ana", solved=False).insert("p7-written", cell)) == ("(photo)", [photo])
