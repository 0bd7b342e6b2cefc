"""What is sent, and what is shown, when Python is far away, slow, or playing by itself."""

from playwright.sync_api import expect

from tests.benchmarks.distance import far_away

COUNTED = """import time
from lessons_lib import explore
from lessons_lib.explore.gallery.line import BestLine
drags, delay = [], {delay}
class Counted(BestLine):
    def drag(self, name, index, to):
        drags.append((time.time(), to[1]))
        time.sleep(delay)
        super().drag(name, index, to)
w = explore.Explorer(Counted([1, 2, 3], [2, 4, 3]))
w"""

# Moves the pointer once a frame.
SWEEP = """async ([x, y, frames]) => {
  for (let k = 1; k <= frames; k++) {
    const at = { clientX: x, clientY: y - k * 100 / frames, isPrimary: true };
    dispatchEvent(new PointerEvent("pointermove", at));
    await new Promise(requestAnimationFrame);
  }
}"""


def sweep(notebook, frames):
    point = notebook.explorers.first.get_by_label("Point 1", exact=True)
    point.hover()
    box = point.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    notebook.page.mouse.down()
    notebook.page.evaluate(SWEEP, [x, y, frames])
    return point, box


def test_gestures_do_not_wait_for_a_distant_answer(lab):
    with far_away(lab.port, 0.3) as port:
        notebook = lab.open([COUNTED.format(delay=0)], port=port)
        notebook.page.evaluate(
            """() => {
              const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
              window.traffic = "";
              kernel.anyMessage.connect((_, { direction, msg }) => {
                if (msg.content.data?.method === "custom") traffic += direction[0];
              });
            }"""
        )
        point, box = sweep(notebook, 60)
        notebook.page.mouse.up()
        heights = [height for _, height in notebook.python("drags") if height is not None]
        assert notebook.page.evaluate("traffic").startswith("sss")  # three sent, none yet received
        assert heights == sorted(heights) and heights[-1] == notebook.python("w.y[0]")
        assert abs(point.bounding_box()["y"] - (box["y"] - 100)) < 2


def test_slow_python_is_left_no_backlog(lab):
    notebook = lab.open([COUNTED.format(delay=0.3)])
    sweep(notebook, 90)
    released = notebook.page.evaluate("Date.now() / 1000")
    notebook.page.mouse.up()
    late = [height for moment, height in notebook.python("drags") if moment > released]
    assert len(late) <= 5  # one for each frame would leave about 85
    assert notebook.python("drags[-1][1] == w.y[0] > 3")


def test_play_takes_each_step_until_it_is_paused(lab):
    cell = "from lessons_lib import explore\nw = explore.descent([1, 2, 3], [2, 4, 3], steps=6)\nw"
    notebook = lab.open([cell + ".on_rest(lambda: seen.append(w.steps)); seen = []; w"])
    explorer = notebook.explorers.first
    explorer.get_by_role("button", name="Play").click()
    expect(explorer.get_by_role("button", name="Pause")).to_be_visible()
    notebook.wait_until(lambda: len(set(notebook.python("seen"))) > 5)
    explorer.get_by_role("button", name="Pause").click()
    expect(explorer.get_by_role("button", name="Play")).to_be_visible()
    seen = notebook.python("seen")
    notebook.page.wait_for_timeout(600)
    assert notebook.python("w.steps") == seen[-1]
    assert sorted(set(seen)) == list(range(min(seen), max(seen) + 1))
