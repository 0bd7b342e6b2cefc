"""A built site on a loopback web host, and a reader in its pages. For tests and benchmarks."""

import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from tests.browser.lab import PATIENCE

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def handle(self):
        with suppress(ConnectionError):  # a reader has left the page
            super().handle()


@contextmanager
def hosting(folder, handler=QuietHandler):
    """The address at which `folder` is served."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder)) as host:
        threading.Thread(target=host.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}/"
        finally:
            host.shutdown()


def wait_for_python(page, state="ready"):
    expect(page.locator("body")).to_have_attribute("data-python", state, timeout=PATIENCE)
    expect(page.locator(".running")).to_have_count(0, timeout=PATIENCE)


def write(exercise, source):
    """Replace the code of an exercise, as by pasting."""
    editor = exercise.get_by_role("textbox", name="Your code")
    editor.click()
    editor.press("ControlOrMeta+a")
    exercise.page.keyboard.insert_text(source)


def answer(exercise, source):
    """Write an exercise's code and press Run. Returns when it and what it affects have run."""
    write(exercise, source)
    exercise.get_by_role("button", name="Run").click()
    expect(exercise.page.locator(".running")).to_have_count(0, timeout=PATIENCE)


def swipe(page, start, end, steps=8):
    """A real finger, which the browser may also take for a scroll."""
    tools = page.context.new_cdp_session(page)

    def touch(kind, *points):
        tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(points)})

    for step in range(steps + 1):
        x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
        touch("touchMove" if step else "touchStart", {"x": x, "y": y})
        page.wait_for_timeout(20)
    touch("touchEnd")
    tools.detach()


def centre(element):
    """Where it is, once it has been brought to the middle of the screen."""
    element.evaluate("(e) => e.scrollIntoView({block: 'center'})")
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
