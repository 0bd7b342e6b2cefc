"""A student's two days in lesson 00, by real keys and clicks alone."""

import base64
import io
import json
import shutil
from pathlib import Path

import matplotlib.image
import nbformat
import numpy as np
from playwright.sync_api import expect

from tests.browser.lab import Lab, choose

RELEASED = Path(__file__).parents[1] / "released" / "worked-05-slope-and-intercept.ipynb"
LESSON = "00-start-here.ipynb"


def code_cell(page, text):
    return page.locator(".jp-CodeCell").filter(has=page.locator(".cm-content", has_text=text))


def retype(cell, source):
    cell.locator(".cm-content").click()
    cell.page.keyboard.press("Control+a")
    cell.page.keyboard.insert_text(source)


def download(page):
    with page.expect_download() as started:
        choose(page, "File", "Download")
    return started.value.path()


def dismiss_lost_connection(page):
    """JupyterLab says that the server has gone, and a save under way may have failed before."""
    dialog, is_dismissed = page.locator(".jp-Dialog"), False
    while not is_dismissed or dialog.count():
        if "Server Connection Error" in dialog.inner_text():
            dialog.get_by_role("checkbox").check()  # do not show this again
            is_dismissed = True
        dialog.get_by_role("button").last.click()
        page.wait_for_timeout(1000)


def wait_until_saved(notebook, lab, text):
    notebook.wait_until(lambda: text in (lab.folder / LESSON).read_text(encoding="utf-8"))


def first_day(lab):
    notebook = lab.open(LESSON, run=False)
    page, keys = notebook.page, notebook.page.keyboard
    first = code_cell(page, "explore.line")
    first.locator(".cm-content").click()
    keys.press("Shift+Enter")
    status, slope = first.get_by_role("status"), first.locator("[data-readout=a]")
    notebook.drag(first.get_by_label("Point 8", exact=True), 0, 90)
    expect(status).to_contain_text("Point 8")
    dragged = slope.text_content()
    keys.press("Shift+Enter")
    expect(first).not_to_contain_class("jp-mod-active")
    expect(slope).to_have_text(dragged)

    first.get_by_role("button", name="Add a point").click()
    expect(first.get_by_label("Point 9", exact=True)).to_be_focused()
    added = status.text_content()
    keys.press("ArrowUp")
    expect(status).not_to_have_text(added)
    for typed, shown in ("1,5", "1.500"), ("7/2", "3.500"), ("−100", "0.2"):
        first.get_by_role("textbox", name="Type a value for x").click()
        page.wait_for_function("getSelection().toString()")
        keys.type(typed)
        keys.press("Enter")
        expect(status).to_contain_text(shown)

    prediction = code_cell(page, "ask(")
    prediction.locator(".cm-content").click()
    keys.press("Shift+Enter")
    prediction.get_by_text("It goes down too.").click()
    assert "No." not in prediction.inner_text() and "Yes." not in prediction.inner_text()
    keys.press("Tab")
    keys.press("Enter")
    expect(prediction.get_by_text("No.", exact=False).first).to_be_visible()
    assert "Yes." not in prediction.inner_text()
    keys.press("Shift+Enter")
    expect(prediction).not_to_contain_class("jp-mod-active")
    expect(prediction.locator(".lsl-option[open]")).to_have_count(1)

    page.get_by_text("Hint", exact=True).dblclick()
    expect(page.get_by_text("Solution", exact=True)).to_be_visible()
    exercise = code_cell(page, "def height")
    retype(exercise, 'def height(a, b, x):\n    return b + x * a\ncheck("height", height)')
    keys.press("Shift+Enter")
    expect(exercise.locator(".lsl-verdict")).to_contain_text("Right")
    copy = download(page)  # at once, and with no saving
    assert "b + x * a" in copy.read_text(encoding="utf-8")
    wait_until_saved(notebook, lab, "Right")
    assert notebook.errors == []
    return status.text_content(), copy.read_bytes()


def test_two_days_and_an_uploaded_copy(browser, tmp_path):
    lab = Lab(tmp_path, browser)
    try:
        left, copy = first_day(lab)
    finally:
        lab.stop()
    # The server has gone, as Binder's does, and the page still gives the work back.
    dismiss_lost_connection(lab.pages[0])
    assert "b + x * a" in download(lab.pages[0]).read_text(encoding="utf-8")
    lab.pages[0].context.close()

    stored = nbformat.read(lab.folder / LESSON, as_version=4)
    nbformat.validate(stored)
    assert "widget-view" not in json.dumps(stored) and "widgets" not in stored.metadata
    (still,) = [o.data for c in stored.cells for o in c.get("outputs", []) if "image/png" in o.data]
    assert left in still["text/plain"]
    pixels = matplotlib.image.imread(io.BytesIO(base64.b64decode(still["image/png"])))
    assert (pixels[..., 2] - pixels[..., 0] > 0.5).sum() > 1000  # the blue line

    lab = Lab(tmp_path, browser)
    try:
        page = lab.visit(LESSON).page
        expect(code_cell(page, "explore.line").locator("img")).to_be_visible()
        exercise = code_cell(page, "def height")
        exercise.locator(".cm-content").click()
        page.keyboard.press("Shift+Enter")
        exercise.get_by_role("button", name="Run the cells above").click()
        expect(exercise.locator(".lsl-verdict")).to_contain_text("Right")
        expect(page.get_by_label("Point 8", exact=True)).to_be_visible()

        # An uploaded copy is not trusted, so JupyterLab strips its style.
        (lab.folder / "copy.ipynb").write_bytes(copy.replace(b"hours of study", b"hours"))
        page = lab.visit("copy.ipynb").page
        expect(code_cell(page, "explore.line").locator("img")).to_be_visible()
        prediction = code_cell(page, "ask(")
        expect(prediction.locator(".lsl-option")).to_have_count(3)
        assert prediction.locator("style").count() == 0
        tops = [option.bounding_box()["y"] for option in prediction.locator(".lsl-option").all()]
        assert (np.diff(tops) > 10).all()
        prediction.get_by_text("It goes up.").click()
        assert "Yes." not in prediction.inner_text()
        prediction.locator(".lsl-option[open] details summary").click()
        assert "Yes." in prediction.inner_text() and "No." not in prediction.inner_text()
    finally:
        lab.close_notebooks()
        lab.stop()


def test_run_all_says_where_it_stopped_and_can_go_on(lab):
    cells = ["import lessons_lib", "def mine(x):\n    return (x +", "mine(1)", "6 * 7"]
    page = lab.open(cells, run=False).page
    choose(page, "Run", "Run All Cells")
    code_cell(page, "def mine").get_by_role("button", name="Run the cells below").click()
    expect(code_cell(page, "mine(1)").get_by_role("alert")).to_contain_text("stopped with an error")
    expect(code_cell(page, "6 * 7").locator(".jp-OutputArea")).to_contain_text("42")


def test_control_s_saves_from_a_point(lab):
    notebook = lab.open(LESSON)
    page = notebook.page
    choose(page, "Settings", "Autosave Documents")
    notebook.drag(page.get_by_label("Point 8", exact=True), 0, 90)
    page.keyboard.press("Control+s")
    wait_until_saved(notebook, lab, "Point 8 of 8")


def test_typing_during_a_slow_save_is_saved_with_no_question(lab):
    notebook = lab.open(LESSON, run=False)
    page, held = notebook.page, []

    def hold_first_answer(route):
        if route.request.method == "PUT" and not held:
            held.append((route, route.fetch()))
        else:
            route.continue_()

    page.route(f"**/api/contents/{LESSON}*", hold_first_answer)
    retype(code_cell(page, "def height"), "# first")
    notebook.wait_until(lambda: held)
    page.keyboard.type(" and second")
    page.keyboard.press("Control+s")
    page.wait_for_timeout(3000)
    route, response = held[0]
    route.fulfill(response=response)
    wait_until_saved(notebook, lab, "# first and second")
    expect(page.locator(".jp-Dialog")).to_have_count(0)


def test_a_narrow_screen_opens_with_no_file_list(lab):
    lab.open(LESSON, run=False).page.close()
    page = lab.visit(LESSON, size=(768, 1024)).page
    expect(page.locator("#filebrowser")).to_be_hidden()
    assert page.locator(".jp-Notebook").bounding_box()["width"] > 650


def test_a_lesson_worked_with_version_1_opens_whole_and_runs(lab):
    shutil.copy(RELEASED, lab.folder)
    worked = nbformat.read(RELEASED, as_version=4)
    notebook = lab.visit(RELEASED.name)
    page = notebook.page
    expect(page.get_by_text("To make this live").first).to_be_visible()
    assert "model not found" not in page.locator(".jp-Notebook").text_content()
    notebook.run_all()
    exercises = [cell for cell in worked.cells if "exercise" in cell.metadata.get("tags", [])]
    for cell in page.locator(".jp-Cell").all():
        cell.scroll_into_view_if_needed()
    expect(page.locator(".lsl-verdict[data-status=right]")).to_have_count(len(exercises))
    now = nbformat.read(download(page), as_version=4)
    assert [cell.source for cell in now.cells] == [cell.source for cell in worked.cells]
