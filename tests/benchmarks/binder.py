"""Rehearse a Binder launch without Docker, and measure its memory with every lesson left open.

    python -m tests.benchmarks.binder [FOLDER]

Needs Linux, git and micromamba, and builds what is committed. Given a FOLDER, it keeps Binder's
base environment there for the next run.
"""

import os
import re
import secrets
import shutil
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

import psutil
from playwright.sync_api import expect, sync_playwright

from lessons_lib.course.notebooks import for_students
from tests.browser.lab import PATIENCE, OpenNotebook, free_port, launch_chromium

ROOT = Path(__file__).parents[2]
LIMIT = 1000  # MB: half of mybinder.org's limit, and what the manual asks of a hub

# Installed from PyPI at the versions in Binder's lock file, so that our pins must upgrade them.
BASE = re.compile(r"/(jupyter[\w-]*|notebook|ipykernel|ipywidgets|ipython)-(\d[\d.]*)-")


def build(folder):
    """Follow repo2docker's steps. Returns the home folder and the environment variables."""
    home, prefix = folder / "jovyan", folder / "env"
    shutil.rmtree(home, ignore_errors=True)
    subprocess.run(["git", "clone", "-q", ROOT, home], check=True)
    environment = os.environ | {
        "NB_PYTHON_PREFIX": str(prefix),
        "PATH": f"{prefix / 'bin'}:{os.environ['PATH']}",
    }

    def step(*command, **variables):
        subprocess.run(command, cwd=home, env=environment | variables, stdout=2, check=True)

    if not prefix.exists():
        version = (home / "binder/runtime.txt").read_text().strip().removeprefix("python-")
        lock = files("repo2docker") / f"buildpacks/conda/environment.py-{version}-linux-64.lock"
        base = [
            f"{'jupyterhub' if name.startswith('jupyterhub') else name}=={pinned}"
            for name, pinned in BASE.findall(lock.read_text())
        ]
        step(
            "micromamba", "create", "-qyp", prefix, "-c", "conda-forge", f"python={version}", "pip"
        )
        step("pip", "install", "-q", *base)
    step("pip", "install", "-q", "-r", "binder/requirements.txt")
    step("pip", "check")
    step("./binder/postBuild", HOME=str(home))
    return home, environment | {"HOME": str(home)}


@contextmanager
def launch(home, environment):
    """Start the server under a prefix and with a default URL, as BinderHub does."""
    port, token = free_port(), secrets.token_hex()
    command = [
        *("jupyter-lab", "--ip=127.0.0.1", f"--port={port}", "--no-browser", "--allow-root"),
        *("--ServerApp.base_url=/user/me/", "--ServerApp.default_url=/lab/"),
        *(f"--IdentityProvider.token={token}", "--expose-app-in-browser"),
    ]
    with (home.parent / "server.log").open("w") as log:
        server = psutil.Popen(command, cwd=home, env=environment, stderr=log)
    address = f"http://127.0.0.1:{port}/user/me/"
    try:
        for _ in range(300):
            with suppress(OSError):
                urlopen(f"{address}api").close()
                break
            time.sleep(0.2)
        yield server, f"{address}?token={token}"
    finally:
        server.terminate()
        server.wait()


def megabytes(server):
    """The server and its kernels together, with each shared page counted once (PSS)."""
    total = 0
    for process in [server, *server.children(recursive=True)]:
        with suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total / 1e6


def watch_memory(server, readings):
    with suppress(psutil.NoSuchProcess):
        while True:
            readings.append(megabytes(server))
            time.sleep(0.5)


def drag_a_point(notebook):
    notebook.page.wait_for_timeout(5000)  # Run All scrolls to the last cell some time afterwards
    explorer = notebook.page.locator(".jp-OutputArea .lsl-explorer").filter(visible=True).first
    explorer.scroll_into_view_if_needed()
    numbers = explorer.locator("[data-readout]")
    numbers.first.wait_for()
    before = numbers.all_text_contents()
    notebook.drag(explorer.locator(".lsl-handle").first, 25, -25)
    expect(numbers).not_to_have_text(before, timeout=PATIENCE / 4)


def show(notebook, path):
    notebook.command("docmanager:open", path=str(path))
    in_front = "(path) => jupyterapp.shell.currentWidget?.context?.path === path"
    notebook.page.wait_for_function(in_front, arg=str(path))


def run_to_the_end(notebook, command):
    notebook.command(command)
    cells = notebook.page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")
    for cell in cells:
        if cell["cell_type"] == "code" and cell["source"]:
            failed = any(output["output_type"] == "error" for output in cell["outputs"])
            assert cell["execution_count"] and not failed, cell


def work_through(page, server, home):
    """Open each notebook in a tab of its own, run it, and leave it open."""
    notebook = OpenNotebook(page)
    first, *others = [path.relative_to(home) for path in for_students(home / "notebooks")]
    expect(page.locator(".jp-mod-current")).to_contain_text(first.name, timeout=PATIENCE)
    print("| after running | kernels | MB |\n|---|---|---|")
    for path in [first, *others]:
        show(notebook, path)
        notebook.wait_for_kernel()
        run_to_the_end(notebook, "notebook:run-all-cells")
        if path == first:
            drag_a_point(notebook)
        print(f"| {path.stem} | {len(server.children())} | {megabytes(server):.0f} |", flush=True)

    # The first lesson's kernel has been stopped by now. Its outputs must be there, and it must run.
    show(notebook, first)
    assert '"output_type"' in (home / first).read_text(), "the first lesson's work was not saved"
    run_to_the_end(notebook, "notebook:restart-run-all")  # the toolbar's ⏩
    drag_a_point(notebook)


def rehearse(folder):
    home, environment = build(folder)
    readings = []
    with launch(home, environment) as (server, address), sync_playwright() as playwright:
        threading.Thread(target=watch_memory, args=(server, readings), daemon=True).start()
        page = launch_chromium(playwright).new_page()
        page.goto(address)
        try:
            work_through(page, server, home)
            assert page.locator(".lsl-notebook").count(), "the course's extension did not load"
        finally:
            page.screenshot(path=folder / "last-screen.png")
    print(f"| peak | | {max(readings):.0f} |")
    assert max(readings) < LIMIT


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        rehearse(Path(sys.argv[1] if sys.argv[1:] else scratch).resolve())
