"""Every lesson as a deck on a 1280 × 720 projector."""

import nbformat
import pytest
from playwright.sync_api import expect

from lessons_lib.course.notebooks import lessons
from tests.browser.lab import choose

# Opens each prediction at its longest answer, and lists what spills out of the screen or its box.
SPILLS = """async () => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const cells = [...document.querySelectorAll(".jp-Cell.jp-deck-mod-visible")];
  const faults = [];
  for (const cell of cells) {
    const longest = [...cell.querySelectorAll(".lsl-option details")]
      .sort((a, b) => b.textContent.length - a.textContent.length)[0];
    if (longest) longest.open = longest.parentNode.open = true;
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
    page.keyboard.press("PageDown")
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


def test_a_lecturer_goes_through_a_deck_by_hand_on_a_large_screen(lab):
    page = lab.open("00-start-here", run=False, size=(1920, 1080)).page
    choose(page, "Run", "Run All Cells")
    page.locator(".lsl-verdict").wait_for()
    page.locator("h1").click()
    page.locator("[data-command='deck:toggle']").click()
    shown = page.locator(".jp-deck-mod-visible")

    def turn(key, until):
        for _ in range(8):
            if shown.locator(until).count():
                return
            before = page.evaluate(ACTIVE)
            page.keyboard.press(key)
            page.wait_for_function(f"{ACTIVE} !== {before}")
        raise AssertionError(f"{key} did not reach {until}")

    shown.locator("h1").dblclick()
    expect(shown.locator("h1")).to_be_visible()
    assert shown.locator("p").first.bounding_box()["height"] > 1.45 * 26 * 1.35

    turn("PageDown", ".lsl-explorer")
    assert shown.locator(".lsl-tick").first.bounding_box()["height"] > 1.45 * 15
    assert page.evaluate(SPILLS) == []
    reset = shown.get_by_role("button", name="Reset").bounding_box()
    arrows = page.locator(".jp-Deck-Remote-directions").bounding_box()
    assert reset["x"] + reset["width"] + 8 < arrows["x"]

    point, slope = shown.get_by_label("Point 8", exact=True), page.locator("[data-readout=a]")
    box, before = point.bounding_box(), slope.text_content()
    point.hover()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2 + 300, steps=3)
    page.mouse.up()
    expect(slope).not_to_have_text(before)
    assert point.bounding_box()["y"] == pytest.approx(box["y"] + 300, abs=4)
    expect(shown.get_by_role("status")).to_contain_text("Point 8")
    dragged = slope.text_content()

    turn("ArrowRight", ".lsl-prediction")
    shown.get_by_text("It goes down too.").click()
    turn("ArrowLeft", ".lsl-explorer")
    expect(slope).to_have_text(dragged)
    shown.get_by_role("slider", name="y", exact=True).click()
    turn("ArrowDown", ".lsl-prediction")
    expect(page.locator(".lsl-option[open]")).to_contain_text("It goes down too.")
    turn("PageUp", ".lsl-explorer")
    shown.locator(".widget-readout").last.click()
    turn("PageUp", "h1")
