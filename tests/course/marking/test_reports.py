"""The feedback and class pages, and the round trip of a student's work, in a real browser."""

import pytest
from playwright.sync_api import expect

from lessons_lib.course.marking.prose import as_typed, prose
from tests.browser.conftest import browser, lab, server  # noqa: F401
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


@needs_sandbox
def test_a_point_moved_in_jupyterlab_earns_its_marks(lab, tmp_path):  # noqa: F811
    notebook = lab.open(Work("ana", solved=False).save(tmp_path / "homework-2.ipynb"))
    cell = "jupyterapp.shell.currentWidget.content.widgets.find((c) => c.model.id === {!r})".format
    notebook.page.evaluate(
        f"jupyterapp.shell.currentWidget.content.scrollToCell({cell('p5-given')})"
    )
    notebook.drag(notebook.page.locator("[aria-label^='Point 6']").first, 0, 250)
    assert notebook.python("w.fit.a") < 0

    def run(key):
        notebook.page.evaluate(f"""() => {{ const {{ content }} = jupyterapp.shell.currentWidget;
            content.activeCellIndex = content.widgets.indexOf({cell(key)}) }}""")
        notebook.command("notebook:run-cell")
        return notebook.page.evaluate(f"{cell(key)}.model.toJSON().outputs")

    answer = "falling = " + run("p5-points")[0]["text"]
    notebook.page.evaluate(
        f"(text) => {cell('p5a-answer')}.model.sharedModel.setSource(text)", answer
    )
    run("p5a-answer")
    run("p5a-check")
    expect(notebook.page.locator(".lsl-verdict[data-status=right]")).to_have_count(1)
    notebook.command("docmanager:save")
    (row,) = grade(lab.folder / "homework-2.ipynb", tmp_path / "out").values()
    assert (row["score"], row["problem_5"], row["note"]) == ("2", "2", "")
