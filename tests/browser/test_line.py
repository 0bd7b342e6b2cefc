"""`explore.line` under a real hand, in real JupyterLab."""

import numpy as np
import pytest
from playwright.sync_api import expect

from lessons_lib.scene import four_digits
from tests.browser.lab import axe, readouts

HUBBLE = """from lessons_lib import datasets, explore
hubble = datasets.hubble()
w = explore.line(hubble.distance_mpc, hubble.velocity_km_s, labels=("<b>far</b>", "$fast$"))
w"""
KERNEL = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"


def point(notebook, number):
    return notebook.explorers.first.get_by_label(f"Point {number}", exact=True)


def slope(notebook):
    return notebook.explorers.first.locator("[data-readout=a]")


def after(notebook, gesture):
    """The points after a gesture, once the page shows the line that numpy finds for them."""
    before = slope(notebook).text_content()
    gesture()
    expect(slope(notebook)).not_to_have_text(before)
    x, y = notebook.python("(w.x, w.y)")
    for name, value in zip("ab", np.polyfit(x, y, 1), strict=True):
        expect(notebook.explorers.first.locator(f"[data-readout={name}]")).to_have_text(
            four_digits(value)
        )
    return np.array([x, y]).T


@pytest.mark.parametrize("app", ["lab", "notebook"])
def test_drag_slider_and_keyboard(lab, app):
    notebook = lab.open([HUBBLE], app=app)
    explorer, keys = notebook.explorers.first, notebook.page.keyboard
    start = np.array(notebook.python("w.points"))
    assert readouts(explorer)["a"] == "454.2"
    assert explorer.locator(".lsl-axes text", has_text="<b>far</b>").count() == 1

    slider = explorer.get_by_role("slider", name="y", exact=True)
    slid = after(notebook, lambda: notebook.drag(slider, 30, 0))
    assert np.argwhere(slid != start).tolist() == [[0, 1]]
    stepped = after(notebook, lambda: slider.press("ArrowRight"))
    assert stepped[0, 1] > slid[0, 1]
    dragged = after(notebook, lambda: notebook.drag(point(notebook, 2), 40, -60))
    assert (dragged[1] > start[1]).all() and (dragged[2:] == start[2:]).all()
    pressed = after(notebook, lambda: keys.press("ArrowUp"))
    assert np.argwhere(pressed != dragged).tolist() == [[1, 1]]
    expect(explorer.get_by_role("status")).to_contain_text(f"slope {readouts(explorer)['a']}")

    keys.press("Enter")
    expect(point(notebook, 3)).to_be_focused()
    assert point(notebook, 3).evaluate("(e) => getComputedStyle(e).outlineStyle") == "solid"
    assert len(after(notebook, lambda: keys.press("Delete"))) == 23
    plot = explorer.locator(".lsl-plot").first
    assert len(after(notebook, lambda: plot.dblclick(position={"x": 120, "y": 20}))) == 24
    assert (after(notebook, explorer.get_by_role("button", name="Reset").click) == start).all()
    assert app == "notebook" or notebook.errors == []


def test_all_follows_before_release_while_axes_hold_still(lab):
    notebook = lab.open([HUBBLE])
    explorer = notebook.explorers.first
    slider = explorer.get_by_role("slider", name="y", exact=True)
    for held, dx, dy in (point(notebook, 1), 30, -90), (slider, -40, 0):
        held.scroll_into_view_if_needed()
        element, before = held.element_handle(), slope(notebook).text_content()
        bowl = explorer.locator(".lsl-marks").last.inner_html()
        ticks = explorer.locator(".lsl-tick").all_text_contents()
        notebook.drag(held, dx, dy, release=False)
        expect(slope(notebook)).not_to_have_text(before)
        assert explorer.locator(".lsl-marks").last.inner_html() != bowl
        assert explorer.locator(".lsl-tick").all_text_contents() == ticks
        assert element.evaluate("(e) => e.isConnected")
        notebook.page.mouse.up()


def test_touch_on_a_dark_tablet(lab):
    notebook = lab.open([HUBBLE], size=(768, 1024), has_touch=True)
    notebook.command("apputils:change-theme", theme="JupyterLab Dark")
    expect(point(notebook, 1)).to_have_css("color", "rgb(236, 239, 241)")
    expect(notebook.page.locator("#jupyterlab-splash")).to_have_count(0)
    box = point(notebook, 1).bounding_box()
    x, y = box["x"] + 16, box["y"] + 16
    touch = notebook.page.context.new_cdp_session(notebook.page)

    def swipe():
        for kind, rise in ("touchStart", 0), ("touchMove", 30), ("touchMove", 80):
            fingers = [{"x": x, "y": y - rise}]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        expect(notebook.explorers.first.get_by_role("status")).not_to_contain_text("170.0")

    assert after(notebook, swipe)[0, 1] > 600
    assert notebook.explorers.first.evaluate("(e) => e.scrollWidth <= e.clientWidth + 1")
    assert axe(notebook.page, ".lsl-explorer") == []


def test_state_survives_a_reload(lab):
    notebook = lab.open([HUBBLE])
    moved = after(notebook, lambda: notebook.drag(point(notebook, 1), 0, -80))
    shown = slope(notebook).text_content()
    notebook.command("docmanager:save")
    notebook.page.reload()
    expect(slope(notebook)).to_have_text(shown)
    notebook.wait_for_kernel()
    again = after(notebook, lambda: notebook.drag(point(notebook, 2), 0, -40))
    assert (again[0] == moved[0]).all()


def test_the_controls_survive_a_reconnection(lab):
    notebook = lab.open([HUBBLE])
    reset = notebook.explorers.first.get_by_role("button", name="Reset")
    after(notebook, lambda: notebook.drag(point(notebook, 1), 0, -80))
    notebook.page.evaluate(f"{KERNEL}.reconnect()")
    after(notebook, lambda: notebook.drag(point(notebook, 2), 0, -40))
    expect(reset).to_be_visible()
    after(notebook, reset.click)


def test_a_busy_or_restarted_kernel_is_announced(lab):
    notebook = lab.open([HUBBLE])
    alert = notebook.explorers.first.get_by_role("alert")
    notebook.page.evaluate(f"void {KERNEL}.requestExecute({{code: 'import time; time.sleep(99)'}})")
    point(notebook, 1).press("ArrowUp")
    expect(alert).to_contain_text("not answering")
    notebook.page.evaluate(f"{KERNEL}.interrupt()")
    expect(alert).to_be_hidden()
    expect(slope(notebook)).not_to_have_text("454.2")
    notebook.page.evaluate(f"{KERNEL}.restart()")
    notebook.explorers.first.get_by_role("button", name="Reset").click()
    expect(alert).to_contain_text("not answering")


def test_a_point_is_picked_from_a_cloud_of_ten_thousand(lab):
    setup = "import numpy as np; from lessons_lib import explore; t = np.linspace(0, 1, 10_000)"
    notebook = lab.open([setup, "w = explore.line(t, t / 1000); w"])
    plot = notebook.explorers.first.locator(".lsl-marks").first
    moved = after(notebook, lambda: notebook.drag(plot, 150, 100))
    (index,) = np.flatnonzero(moved[:, 0] != np.linspace(0, 1, 10_000))
    assert 4000 < index < 6000
    assert notebook.page.locator(".lsl-handle").count() == 1


def test_running_a_cell_again_leaves_no_widgets_or_elements_behind(lab):
    notebook = lab.open([HUBBLE])
    tools = notebook.page.context.new_cdp_session(notebook.page)

    def counts_after(runs):
        for _ in range(runs):
            notebook.run_all()
        for _ in range(3):
            tools.send("HeapProfiler.collectGarbage")
        widgets = notebook.python("len(__import__('ipywidgets').widgets.widget._instances)")
        return widgets, tools.send("Memory.getDOMCounters")["nodes"]

    (widgets, nodes), (later_widgets, later_nodes) = counts_after(4), counts_after(12)
    assert later_widgets == widgets
    assert later_nodes - nodes < 600  # one run's controls have 100; the last few may linger
    after(notebook, lambda: notebook.drag(point(notebook, 1), 0, -80))


def test_an_explorer_in_another_cells_box_outlives_a_run_of_its_own_cell(lab):
    notebook = lab.open([HUBBLE + ";", "import ipywidgets; old = w; ipywidgets.VBox([w])"])
    notebook.page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 0")
    notebook.command("notebook:run-cell")
    assert notebook.python("w is not old")
    notebook.drag(point(notebook, 1), 0, -80)
    expect(slope(notebook)).not_to_have_text("454.2")
