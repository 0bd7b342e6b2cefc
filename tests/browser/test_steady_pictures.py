"""Every explorer holds still and stays readable, from a phone to a desk."""

import pytest
from playwright.sync_api import expect

from lessons_lib.scene import four_digits
from tests.explore.examples import EXAMPLES, SETUP

PHONE, TABLET, LAPTOP, DESK = (390, 844), (768, 1024), (960, 720), (1280, 900)

# Where each plot and control lies in its explorer.
PLACES = """(root) => {
  const { x, y } = root.getBoundingClientRect();
  return [...root.querySelectorAll(".lsl-plot, .lsl-control, .slider-container")].map((e) => {
    const box = e.getBoundingClientRect();
    return [box.x - x, box.y - y, box.width, box.height].map(Math.round);
  });
}"""

UNREADABLE = """(root) => {
  const seen = (e) => e.checkVisibility({ visibilityProperty: true });
  const all = (selector, parent = root) => [...parent.querySelectorAll(selector)].filter(seen);
  const box = (e) => e.getBoundingClientRect();
  const sticksOut = (a, b) => a.left < b.left - 2 || a.right > b.right + 2;
  const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);
  const meet = (a, b) => shared(a, b, "left", "right") > 2 && shared(a, b, "top", "bottom") > 4;
  const faults = [];
  const words = ".lsl-number, .lsl-words, .lsl-legend span, text, .lsl-control, .widget-readout";
  for (const e of all(words)) {
    const holder = e.closest(".lsl-marks, .lsl-formulas, .lsl-explorer");
    if (box(e).width && sticksOut(box(e), box(holder))) faults.push(`cut off: ${e.textContent}`);
  }
  for (const plot of all(".lsl-plot")) {
    for (const labels of [all(".lsl-marks text", plot), all(".lsl-axes text", plot)]) {
      labels.forEach((a, i) => {
        const b = labels.slice(0, i).find((b) => meet(box(a), box(b)));
        if (b) faults.push(`${a.textContent} meets ${b.textContent}`);
      });
    }
  }
  for (const notice of all(".lsl-notice")) {
    const under = all(".lsl-panel, .lsl-control").some((e) => meet(box(e), box(notice)));
    if (under) faults.push(`in the way: ${notice.textContent}`);
  }
  return faults;
}"""


def settled(notebook):
    notebook.python("0")  # the kernel answers in order
    notebook.page.evaluate(
        "async () => { for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame) }"
    )


def resize(notebook, size):
    notebook.page.set_viewport_size({"width": size[0], "height": size[1]})
    settled(notebook)


def shown(notebook, explorer):
    explorer.evaluate("(e) => e.scrollIntoView()")
    settled(notebook)
    return explorer


def test_every_explorer_is_readable_and_still_at_every_width(lab):
    notebook = lab.open([SETUP, *EXAMPLES.values()])
    explorers, faults = notebook.page.locator(".jp-Cell .lsl-explorer").all(), []
    for size in DESK, LAPTOP, TABLET, PHONE:
        resize(notebook, size)
        for name, explorer in zip(EXAMPLES, explorers, strict=True):
            before = shown(notebook, explorer).evaluate(PLACES)
            faults += [(size, name, fault) for fault in explorer.evaluate(UNREADABLE)]
            top, bottom = before[0][1], explorer.get_by_role("slider").first.bounding_box()["y"]
            if bottom - explorer.bounding_box()["y"] - top > size[1]:
                faults.append((size, name, "its first slider is a screen away from its picture"))
            if size in (LAPTOP, PHONE):
                notebook.drag(explorer.locator(".lsl-handle").first, 300, -200)
                if explorer.evaluate(PLACES) != before:
                    faults.append((size, name, "it moved"))
    assert not faults, "\n".join(map(str, faults))
    assert notebook.errors == []


# Each makes the numbers longer, adds terms or labels, or brings a notice.
CHANGES = {
    "explore.chain_rule([[1, -1], [0.5, 2]], x=(-1.5, -0.5))": "setattr(w, 'A', -np.eye(2) / 3e4)",
    "explore.polynomial(x, y, 0)": "setattr(w, 'degree', 9)",
    "explore.polynomial([2, 1, 2, 3], [3, 2, 4, 3], 2)": "w.move(1, x=2)",
    "explore.four_views([-1, 2, 2], [1, 4, 2])": "w.move(0, x=2)",
    "explore.four_views([1, 2, 3], [2, 4, 3])": "w.move(1, y=2.52)",
    "explore.your_line(x, y, bowl=True)": "setattr(w, 'show_best', True)",
    "explore.descent([1, 2, 3], [2, 4, 3], rate=0.07)": "setattr(w, 'steps', 100)",
    "explore.line([1, 2], [2, 3])": "w.remove(0)",
    "explore.digits(degree=4)": "setattr(w, 'power', 12)",
}


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_longer_words_and_notices_move_nothing_and_hide_nothing(lab, size):
    cells = [f"made.append({call}); made[-1]" for call in CHANGES]
    notebook = lab.open([f"{SETUP}made = []", *cells], size=size)
    notebook.page.set_viewport_size({"width": size[0], "height": 1400})
    for k, (call, change) in enumerate(CHANGES.items()):
        explorer = shown(notebook, notebook.explorers.nth(k))
        before, status = explorer.evaluate(PLACES), explorer.get_by_role("status")
        said = status.text_content()
        notebook.python(f"(lambda w: {change})(made[{k}])")
        expect(status).not_to_have_text(said)
        assert explorer.evaluate(PLACES) == before, call
        assert explorer.evaluate(UNREADABLE) == [], call
    assert notebook.errors == []


def test_a_sum_shows_one_sign(lab):
    notebook = lab.open([SETUP, "w = explore.your_line(x, y, start=(2, -35.16)); w"])
    b = notebook.page.locator("[data-readout=b]")
    plus = "(e) => getComputedStyle(e.firstChild, '::before').content"
    expect(b).to_have_text(four_digits(-35.16))
    assert b.evaluate(plus) == "none"
    notebook.python("setattr(w, 'b', 4.0)")
    expect(b).to_have_text("4.000")
    assert b.evaluate(plus) == '"+"'


def test_a_finger_moves_points_and_turns_the_view_but_may_always_scroll(lab):
    filler = "print('\\n' * 80)"
    notebook = lab.open(
        [SETUP, "w = explore.plane(lengths, mass); w", filler], size=PHONE, has_touch=True
    )
    explorer = shown(notebook, notebook.explorers.first)
    cube, touch = (
        explorer.locator(".lsl-turns"),
        notebook.page.context.new_cdp_session(notebook.page),
    )

    def swipe(element, at, dx, dy):
        """Whether the page scrolled, the view turned, and the data moved."""

        def now():
            view = cube.locator(".lsl-axes").inner_html()
            return explorer.bounding_box()["y"], view, notebook.python("w.points")

        before, box = now(), element.bounding_box()
        for step in range(9):
            finger = {"x": box["x"] + at[0] + dx * step / 8, "y": box["y"] + at[1] + dy * step / 8}
            kind = "touchMove" if step else "touchStart"
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        settled(notebook)
        return [old != new for old, new in zip(before, now(), strict=True)]

    point = explorer.get_by_label("Floor point 1", exact=True)
    assert swipe(cube, (15, 15), 90, 0) == [False, True, False]
    assert swipe(point, (16, 16), 0, -40) == [False, False, True]
    assert swipe(cube, (10, 150), 0, -90) == [True, False, False]


def test_a_click_that_slips_selects_a_point_and_moves_nothing(lab):
    notebook = lab.open([SETUP, "w = explore.line(x, y); w"])
    notebook.drag(notebook.explorers.first.get_by_label("Point 3", exact=True), 1, 2)
    assert notebook.python("(w.point, (w.x == x).all(), (w.y == y).all())") == [3, True, True]
