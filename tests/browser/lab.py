"""Real JupyterLab in Chromium, for tests, benchmarks and screenshots."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from ast import literal_eval
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import sync_playwright

from lessons_lib.course.notebooks import NOTEBOOKS, SETTINGS

PATIENCE = 120_000  # ms; generous, as a test measures no speed
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def launch_chromium(playwright):
    """The browser on PATH, or else Playwright's own."""
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    return playwright.chromium.launch(executable_path=path, args=QUIET)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Lab:
    """A Jupyter server on loopback, serving `folder`."""

    def __init__(self, folder, browser, **environment):
        self.folder, self.browser = Path(folder) / "served", browser
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port, self.token, self.pages = free_port(), secrets.token_hex(), []
        home = Path(folder) / "home"
        self.log = (Path(folder) / "server.log").open("w")
        self.server = subprocess.Popen(
            [
                *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
                *("--ip=127.0.0.1", f"--port={self.port}", "--expose-app-in-browser"),
                f"--IdentityProvider.token={self.token}",
                f"--ServerApp.root_dir={self.folder}",
                f"--LabApp.app_settings_dir={SETTINGS}",
                "--LabApp.extension_manager=readonly",
                "--JupyterNotebookApp.expose_app_in_browser=True",
            ],
            env=os.environ
            | {
                "JUPYTER_CONFIG_DIR": str(home / "config"),
                "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
                "IPYTHONDIR": str(home / "ipython"),
                "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
                "JUPYTERLAB_WORKSPACES_DIR": str(home / "workspaces"),
                "JUPYTER_DATA_DIR": str(home / "data"),  # which notebooks are trusted
            }
            | environment,
            stdout=self.log,
            stderr=subprocess.STDOUT,
        )
        for _ in range(600):
            try:
                self.api("status")
                return
            except OSError:
                time.sleep(0.2)
        self.stop()
        raise RuntimeError(Path(self.log.name).read_text())

    def api(self, path, method="GET"):
        address = f"http://127.0.0.1:{self.port}/api/{path}?token={self.token}"
        with urllib.request.urlopen(urllib.request.Request(address, method=method)) as response:
            return json.loads(response.read() or "null")

    def open(self, notebook, *, run=True, app="lab", port=None, size=(1280, 900), **context):
        """Open a lesson by its name or path, or a list of code cells as a new notebook."""
        name = f"{secrets.token_hex(4)}.ipynb"
        if isinstance(notebook, list):
            new = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, notebook)))
            new.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
            nbformat.write(new, self.folder / name)
        else:
            source = (NOTEBOOKS / notebook).with_suffix(".ipynb")
            name = source.name
            shutil.copyfile(source, self.folder / name)
        opened = self.visit(name, app=app, port=port, size=size, **context)
        if app == "lab":
            opened.page.evaluate("jupyterapp.shell.collapseLeft()")
        if run:
            opened.run_all()
        return opened

    def visit(self, name, *, app="lab", port=None, size=(1280, 900), before="", **context):
        """Open a file that is in the served folder. `before` is a script for the empty page."""
        route = f"lab/workspaces/{secrets.token_hex(4)}/tree" if app == "lab" else "notebooks"
        page = self.browser.new_page(viewport={"width": size[0], "height": size[1]}, **context)
        self.pages.append(page)
        page.add_init_script(before)
        opened = OpenNotebook(page)
        page.goto(f"http://127.0.0.1:{port or self.port}/{route}/{name}?token={self.token}")
        opened.wait_for_kernel()
        return opened

    def close_notebooks(self):
        while self.pages:
            self.pages.pop().context.close()
        for session in self.api("sessions"):
            self.api(f"sessions/{session['id']}", "DELETE")
        # JupyterLab remembers the theme, and that a deck was showing.
        shutil.rmtree(self.folder.parent / "home" / "settings", ignore_errors=True)

    def stop(self):
        self.server.terminate()
        self.server.wait()
        self.log.close()


class OpenNotebook:
    """A notebook in a page. `errors` collects what the page throws or logs as an error."""

    def __init__(self, page):
        self.page, self.errors = page, []
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self.note)
        self.explorers = page.locator(".lsl-explorer")

    def note(self, message):
        # JupyterLite's kernel extension, from the `teach` extra, cannot load in a real JupyterLab.
        if message.type == "error" and "@jupyterlite/" not in message.text:
            self.errors.append(message.text)

    def wait_for_kernel(self):
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
            " === 'idle' && !document.querySelector('#jupyterlab-splash')"
        )

    def wait_until(self, holds):
        deadline = time.monotonic() + PATIENCE / 4000
        while not holds():
            assert time.monotonic() < deadline, "it never happened"
            self.page.wait_for_timeout(200)

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([name, options]) => { await jupyterapp.commands.execute(name, options) }",
            [name, arguments],
        )

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.page.wait_for_function(
            """() => {
              const outputs = jupyterapp.shell.currentWidget.model.sharedModel.toJSON().cells
                .flatMap((cell) => cell.outputs ?? [])
                .filter(({ data }) => data?.["application/vnd.jupyter.widget-view+json"]);
              const explorers = [...document.querySelectorAll(".lsl-explorer")];
              return document.querySelectorAll(".jp-OutputArea-output > .jupyter-widgets").length
                >= outputs.length && explorers.every(
                  (e) => e.querySelector(".lsl-spine") && e.querySelector(".lsl-control"));
            }""",
            polling=200,
        )

    def python(self, expression):
        """The value of an expression in the notebook's kernel, through JSON."""
        reply = self.page.evaluate(
            """async (value) => {
              const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
              const request = { code: "", silent: true, user_expressions: { value } };
              return (await kernel.requestExecute(request).done).content.user_expressions.value;
            }""",
            f"__import__('json').dumps({expression}, default=lambda v: v.tolist())",
        )
        assert reply["status"] == "ok", reply
        return json.loads(literal_eval(reply["data"]["text/plain"]))

    def drag(self, element, dx, dy, *, release=True):
        """Drag with the real mouse."""
        element.evaluate("(e) => e.scrollIntoView({block: 'center'})")
        element.hover(force=True)
        box = element.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + dx, y + dy, steps=4)
        if release:
            self.page.mouse.up()
            self.python("0")  # the kernel answers in order, so the move has been dealt with
            self.page.evaluate(
                "new Promise((done) => setTimeout(requestAnimationFrame, 100, done))"
            )


def choose(page, menu, item):
    """Click an item in one of JupyterLab's menus."""
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.locator(".lm-Menu").get_by_text(item, exact=True).click()


def readouts(explorer):
    """An explorer's live numbers by name, as the texts that it shows."""
    return explorer.evaluate(
        """(root) => Object.fromEntries([...root.querySelectorAll("[data-readout]")]
             .map((number) => [number.dataset.readout, number.textContent]))"""
    )


@contextmanager
def running_lab(folder):
    """A `Lab` with a browser of its own, for scripts."""
    with sync_playwright() as playwright:
        lab = Lab(folder, launch_chromium(playwright))
        try:
            yield lab
        finally:
            lab.browser.close()
            lab.stop()


@cache
def axe_source():
    if not (npm := shutil.which("npm")):
        pytest.skip("axe-core is fetched with npm, which is not installed")
    with tempfile.TemporaryDirectory() as folder:
        install = [npm, "install", "--prefix", folder, "--ignore-scripts", "--silent"]
        subprocess.run([*install, "axe-core@4.14.1"], check=True)
        return Path(folder, "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")


def axe(page, selector="body"):
    """The serious faults that axe-core finds inside the elements that `selector` matches."""
    page.evaluate(axe_source())
    found = page.evaluate("(selector) => axe.run(selector)", selector)["violations"]
    return [
        (fault["id"], [(node["html"][:160], node["failureSummary"]) for node in fault["nodes"][:3]])
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ]
