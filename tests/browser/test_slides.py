"""Every lesson as a deck on a 1280 × 720 projector."""

import nbformat
import pytest
from playwright.sync_api import expect

from lessons_lib.course.notebooks import lessons
from tests.browser.lab import readouts

# Opens each prediction at its longest answer, and lists what spills out of the screen or its box.
SPILLS = """async () => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const cells = [...document.querySelectorAll(".jp-Cell.jp-deck-mod-visible")];
  const faults = [];
  for (const cell of cells) {
    const longest = [...cell.querySelectorAll(".lsl-prediction details p[class^=lsl-]")]
      .filter((p) => document.getElementById(p.className))
      .sort((a, b) => b.textContent.length - a.textContent.length)[0];
    if (longest) {
      document.getElementById(longest.className).checked = true;
      longest.parentNode.open = true;
    }
  }
  const wide = "mjx-math, table, pre, img, .lsl-control, .lsl-row";
  for (const element of cells.flatMap((cell) => [cell, ...cell.querySelectorAll(wide)])) {
    const { top, bottom, right, width } = element.getBoundingClientRect();
    const edge = element.closest(".jp-Cell").getBoundingClientRect().right + 1;
    if (width && (top < 0 || bottom > innerHeight || right > Math.min(edge, innerWidth))) {
      faults.push(`${element.tagName} from ${top} to ${bottom}, right edge ${right}`);
    }
  }
  for (const plot of cells.flatMap((cell) => [...cell.querySelectorAll(".lsl-plot")])) {
    if (plot.offsetHeight < 150) faults.push(`a plot is only ${plot.offsetHeight} px high`);
  }
  return faults.slice(0, 2);
}"""
ACTIVE = "jupyterapp.shell.currentWidget.content.activeCellIndex"


def present(lab, name):
    notebook = lab.open(name, size=(1280, 720))
    notebook.page.evaluate(f"{ACTIVE} = 0")
    notebook.command("deck:start")
    notebook.page.locator(".jp-deck-mod-visible h1").wait_for()
    return notebook


def step_to(page, index):
    page.keyboard.press("Space")
    page.wait_for_function(f"{ACTIVE} === {index}", timeout=20_000)
    page.locator(f'.jp-deck-mod-visible[data-windowed-list-index="{index}"]').wait_for()


def stops(path):
    cells = nbformat.read(path, as_version=4).cells
    kinds = [cell.metadata.get("slideshow", {}).get("slide_type") for cell in cells]
    return [(index, cell.id) for index, cell in enumerate(cells) if kinds[index] != "skip"]


@pytest.mark.parametrize("path", lessons(), ids=lambda path: path.stem)
def test_deck_steps_through_without_overflow(lab, path):
    page = present(lab, path).page
    faults = {}
    for index, name in stops(path):
        if index:
            step_to(page, index)
        page.wait_for_function(
            "![...document.querySelectorAll('.jp-deck-mod-visible .jp-RenderedMarkdown')]"
            ".some((text) => text.innerText.includes('$$'))"
        )
        if spills := page.evaluate(SPILLS):
            faults[name] = spills
    assert faults == {}


def test_a_point_moves_on_a_slide(lab):
    notebook = present(lab, "05-slope-and-intercept")
    step_to(notebook.page, 2)
    explorer = notebook.explorers.first
    assert readouts(explorer)["a"] == "454.2"
    notebook.drag(explorer.get_by_label("Point 1", exact=True), 0, -80)
    slope = explorer.locator("[data-readout=a]")
    expect(slope).not_to_have_text("454.2")
    dragged = slope.text_content()
    notebook.page.keyboard.press("ArrowRight")
    expect(slope).not_to_have_text(dragged)
    assert notebook.page.evaluate(ACTIVE) == 2
