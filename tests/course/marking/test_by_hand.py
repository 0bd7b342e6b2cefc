"""A student works a homework in JupyterLab with real keys and clicks, and it is marked."""

from playwright.sync_api import expect

from tests.browser.conftest import browser, lab, server  # noqa: F401
from tests.browser.lab import PATIENCE, choose
from tests.course.marking.classroom import awaited, grade, needs_sandbox, page

WORDS = "add more: -1*0 + 0*1"  # in command mode these keys would add and delete cells


def work_by_hand(notebook, look=lambda name: None):
    tab = notebook.page

    def cell(text):
        """Scroll from the top until the cell with this text is in view."""
        found = tab.locator(".jp-Cell:visible").filter(has_text=text).first
        tab.mouse.move(1200, 500)
        tab.mouse.wheel(0, -100_000)
        while not found.count():
            tab.mouse.wheel(0, 600)
            tab.wait_for_timeout(150)
        found.scroll_into_view_if_needed()
        return found

    def type_over(text, typed):
        cell(text).locator(".cm-content").first.click()
        tab.keyboard.press("Control+a")
        tab.keyboard.insert_text(typed)
        tab.keyboard.press("Shift+Enter")

    def check_says(names, status):
        tab.keyboard.press("Shift+Enter")
        verdict = cell(f'hw.check("{names}")').locator(".lsl-verdict")
        expect(verdict).to_have_attribute("data-status", status, timeout=PATIENCE)
        look(names)

    type_over('STUDENT_ID = ""', 'STUDENT_ID = "s100"')
    choose(tab, "Run", "Run All Cells")
    notebook.python("0")
    type_over("errors = ...", "errors = y - (a0 * x + b0)\nfriend_R = errors @ errors")
    check_says("errors, friend_R", "right")

    notebook.drag(cell("hw.given(5)").locator("[aria-label^='Point 6']").first, 0, 250)
    cell("hw.points(w)").locator(".cm-content").first.click()
    tab.keyboard.press("Control+Enter")
    printed = cell("hw.points(w)").locator(".jp-OutputArea-output")
    expect(printed).to_contain_text(str(notebook.python("w.y.round(3)[-1]")), timeout=PATIENCE)
    type_over("falling = ...", f"falling = {printed.inner_text().strip()}")
    check_says("falling", "right")

    cell("Click below this line").click()
    tab.keyboard.type(WORDS)
    look("written")
    with tab.expect_download() as started:  # without saving
        choose(tab, "File", "Download")
    return started.value.path()


@needs_sandbox
def test_what_is_typed_and_moved_earns_its_marks(lab, tmp_path):  # noqa: F811
    download = work_by_hand(lab.open("homework/homework-2", run=False))
    (row,) = grade(download, tmp_path).values()
    assert (row["score"], row["problem_1"], row["problem_5"], row["note"]) == ("4", "2", "2", "")
    assert list(awaited(tmp_path)) == [("s100", "7")] and f"<p>{WORDS}</p>" in page(
        tmp_path, "s100"
    )
