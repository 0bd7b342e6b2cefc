"""Front ends that are not today's JupyterLab in Chromium: each trick of ours must fail soft."""

import subprocess
import sys

import numpy as np
import pytest
from playwright.sync_api import expect

from lessons_lib.scene import four_digits
from tests.browser.lab import Lab

LINE = "from lessons_lib import explore\nw = explore.line([1.0137, 2, 3], [2.0137, 4, 3])\nw"

# The painter is loaded from a Blob. In its text, one of JupyterLab's names gives way to an unknown.
RENAMED = """
    const Real = Blob;
    Blob = class extends Real {
      constructor(parts, options) {
        const renamed = parts?.map((text) => text.replaceAll?.("%s", "missing") ?? text);
        window.wasRenamed ||= renamed?.some((text, i) => text !== parts[i]);
        super(renamed, options);
      }
    };"""

# Scripts for the empty page, each of which takes away one thing that explore/jupyter/ leans on.
WITHOUT = {
    "slider tracks": """
        const find = Element.prototype.querySelector;
        Element.prototype.querySelector = function (selector) {
          return selector === ".noUi-target" ? null : find.call(this, selector);
        };""",
    "widget manager": RENAMED % "widget_manager",
    "kernel status": RENAMED % "_updateStatus",
    "cell ids": """
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (message) {
          const bytes = new Uint8Array(message);
          const at = new TextDecoder("latin1").decode(bytes).indexOf('"cellId"');
          if (at >= 0) bytes[at + 1] = 120;
          send.call(this, message);
        };""",
    "extension": """
        const plugins = (window._JUPYTERLAB = {});
        const empty = { init() {}, get: async () => () => ({ __esModule: true, default: [] }) };
        Object.defineProperty(plugins, "least-squares-live", { get: () => empty, set() {} });""",
}


def moves_by_point_and_by_slider(notebook):
    """Both refit before the hand lets go, and nothing moves by itself."""
    explorer, mouse = notebook.explorers.first, notebook.page.mouse
    slope = explorer.locator("[data-readout=a]")
    assert notebook.python("(w.x[0], w.y[0])") == [1.0137, 2.0137]
    for held in ".lsl-handle", ".lsl-sets-point_y [tabindex]":
        before = slope.text_content()
        notebook.drag(explorer.locator(held).first, 25, -25, release=False)
        expect(slope).not_to_have_text(before)
        mouse.up()
        notebook.page.wait_for_timeout(500)
        expect(slope).to_have_text(four_digits(np.polyfit(*notebook.python("(w.x, w.y)"), 1)[0]))
    explorer.get_by_role("button", name="Reset").click()
    expect(slope).to_have_text(four_digits(np.polyfit([1.0137, 2, 3], [2.0137, 4, 3], 1)[0]))
    assert notebook.python("(w.x[0], w.y[0])") == [1.0137, 2.0137]


@pytest.mark.parametrize("thing", WITHOUT)
def test_an_explorer_works_without(lab, thing):
    notebook = lab.open([LINE], before=WITHOUT[thing])
    moves_by_point_and_by_slider(notebook)
    assert notebook.errors == []
    really_gone = {
        "slider tracks": lambda: notebook.python("w._bar.widgets['point_y'].continuous_update"),
        "cell ids": lambda: not notebook.python("len(explore.jupyter.lifetime.by_cell)"),
        "extension": lambda: not notebook.page.locator(".lsl-notebook").count(),
    }
    assert really_gone.get(thing, lambda: notebook.page.evaluate("wasRenamed"))()


def test_ipywidgets_7_as_on_colab(browser, tmp_path):
    old = tmp_path / "old"
    install = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", old]
    subprocess.run(
        [*install, "ipywidgets==7.7.1", "ipython-genutils", "jupyterlab-widgets==1.1.11"],
        check=True,
    )
    lab = Lab(tmp_path, browser, PYTHONPATH=str(old), JUPYTER_PATH=str(old / "share" / "jupyter"))
    try:
        notebook = lab.open([LINE, "explore.your_data()"])
        assert notebook.python("__import__('ipywidgets').__version__") == "7.7.1"
        moves_by_point_and_by_slider(notebook)
        expect(notebook.page.locator(".lsl-workbench .lsl-handle").first).to_be_attached()
        notebook.run_all()
        assert (
            notebook.page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
        )
    finally:
        lab.close_notebooks()
        lab.stop()


def test_ink_shows_on_the_white_that_vs_code_puts_behind_widgets(lab):
    notebook = lab.open([LINE])
    notebook.page.evaluate("document.body.classList.add('vscode-dark')")
    notebook.page.add_style_tag(
        content="body { color-scheme: dark; --jp-ui-font-color1: #ccc; --jp-widgets-color: #ccc }"
    )
    explorer = notebook.explorers.first
    expect(explorer).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(explorer.locator(".lsl-handle").first).to_have_css("color", "rgb(38, 50, 56)")
    for words in ".lsl-scene", ".widget-label", ".widget-readout":
        expect(explorer.locator(words).first).to_have_css("color", "rgb(33, 33, 33)")
