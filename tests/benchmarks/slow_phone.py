"""A web host with a narrow line, and a browser with a slow processor.

Chromium's own throttles leave out workers, which is where Python runs.
"""

import gzip
import threading
import time
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import psutil

from tests.browser.static_host import QuietHandler

PACKED = {".zip", ".whl", ".png", ".woff2"}
CHUNK = 16_384


@cache
def as_sent(path):
    return path.read_bytes() if path.suffix in PACKED else gzip.compress(path.read_bytes(), 6)


class MeteredHandler(QuietHandler):
    """It compresses, and lets a browser keep a file for ten minutes, as GitHub Pages does."""

    bits_a_second = float("inf")  # for all requests together
    sent = 0
    line = threading.Lock()

    def do_GET(self):
        path = Path(self.translate_path(self.path))
        if not path.is_file():
            return self.send_error(404)
        body = as_sent(path)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=600")
        if path.suffix not in PACKED:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        for start in range(0, len(body), CHUNK):
            chunk = body[start : start + CHUNK]
            with self.line:
                time.sleep(8 * len(chunk) / self.bits_a_second)
                MeteredHandler.sent += len(chunk)
            self.wfile.write(chunk)


def renderers():
    """The processes that run the pages of this program's own browser, and their CPU seconds."""
    found = {}
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "--type=renderer" in " ".join(child.cmdline()):
                found[child] = sum(child.cpu_times()[:2])
    return found


@contextmanager
def slowed(times):
    """The pages run for only 1/`times` of every 12 ms."""
    over = threading.Event()

    def for_each(processes, act):
        for process in processes:
            with suppress(psutil.Error):
                act(process)

    def pace():
        while not over.is_set():
            pages = list(renderers())
            for _ in range(40):
                for_each(pages, psutil.Process.suspend)
                time.sleep(0.012 * (1 - 1 / times))
                for_each(pages, psutil.Process.resume)
                time.sleep(0.012 / times)

    pacer = threading.Thread(target=pace if times > 1 else None)
    pacer.start()
    try:
        yield
    finally:
        over.set()
        pacer.join()
