"""The feedback and class pages, in a real browser."""

import pytest

from lessons_lib.course.marking.prose import as_typed, prose
from tests.browser.conftest import browser  # noqa: F401
from tests.browser.lab import axe
from tests.course.marking.classroom import PINNED, Work, grade, hand_in, needs_sandbox

MARKUP = "<img src=x onerror=\"document.title='ran'\">"
HOSTILE = rf"{MARKUP} $\text{{{MARKUP}}}$ $\href{{javascript:1}}{{y}}$ [a](b) ![c](d) $x^2$"


@pytest.mark.parametrize("source", [r"\frac{", r"\def\a{\a\a}\a", "x+" * 600 + "x", "{" * 900])
def test_a_formula_that_cannot_be_typeset_is_shown_as_typed(source):
    assert f"<code>{source}</code>" in prose(f"${source}$")


def test_a_students_text_is_shown_as_typed():
    typed = "-1*0 + 0*1, _a_ \\* `b` costs $5 or $6"
    assert as_typed(f"{typed}\n2. next") == f"<p>{typed}<br>\n2. next</p>\n"


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    hand_in("sign", "ana", folder / "in" / "ana.ipynb")
    work = Work(MARKUP).set("p7-written", HOSTILE)
    work.set("p4a-answer", f"{PINNED}raise ValueError({MARKUP!r})")
    work.save(folder / "in" / "a&b.ipynb")
    grade(folder / "in", folder / "out")
    return folder / "out"


@needs_sandbox
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_pages_read_offline_keep_text_as_text_and_pass_axe(browser, out, scheme):  # noqa: F811
    page = browser.new_page(offline=True, color_scheme=scheme)
    (hostile,) = out.glob("feedback/img*")
    for file in (out / "class.html", hostile):
        page.goto(file.as_uri())
        assert MARKUP in page.locator("main").inner_text()
        assert page.locator("img, script, link, [href^=javascript]").count() == 0
        assert page.locator("math msup").count() > 0 and page.locator(".math code").count() == 0
        assert axe(page) == []
    page.close()
