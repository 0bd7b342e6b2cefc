"""Every lesson in real JupyterLab: its explorers move, and its page is sound."""

import pytest
from playwright.sync_api import expect

from lessons_lib.course.notebooks import lessons
from tests.browser.lab import axe, readouts

RAW_LATEX = r"""() => [...document.querySelectorAll(".jp-RenderedHTMLCommon")].flatMap((block) => {
  const copy = block.cloneNode(true);
  const broken = [...copy.querySelectorAll("mjx-merror, [style*='color: red']")];
  copy.querySelectorAll("mjx-container, pre, code, style").forEach((e) => e.remove());
  const raw = copy.textContent.match(/.*(\$|\\[a-z]{2}).*/g) ?? [];
  return [...broken.map((e) => e.outerHTML), ...raw];
})"""


@pytest.mark.parametrize("path", lessons(), ids=lambda path: path.stem)
def test_explorers_move_and_the_page_is_sound(lab, path):
    notebook = lab.open(path)
    page = notebook.page
    for cell in page.locator(".jp-Cell").all():
        cell.evaluate("(e) => { e.scrollIntoView(); return new Promise(requestAnimationFrame) }")
    assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
    assert notebook.explorers.count() > 0
    for explorer in notebook.explorers.all():
        explorer.evaluate("(e) => e.scrollIntoView()")
        status, before = explorer.get_by_role("status").first, readouts(explorer)
        spoken = status.text_content()
        handles = explorer.locator(".lsl-handle")
        movable = handles.first if handles.count() else explorer.get_by_role("slider").first
        notebook.drag(movable, 35, -35)
        expect(status).not_to_have_text(spoken)
        assert readouts(explorer) != before
        spoken = status.text_content()
        for key in "ArrowDown", "ArrowLeft", "ArrowDown":
            movable.press(key)
        expect(status).not_to_have_text(spoken)
        assert axe(page, explorer.element_handle()) == []
    assert axe(page, ".lsl-prediction, .lsl-verdict") == []
    assert page.evaluate(RAW_LATEX) == []
    assert notebook.errors == []
