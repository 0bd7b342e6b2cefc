"""How soon a lesson's page is alive, beside JupyterLite, and how closely it follows the hand.

python -m tests.benchmarks.live_pages [--parts opening hand explorers] [--rounds 3]
"""

import argparse
import json
import shutil
import sys
import tempfile
import time
from pathlib import Path

import nbformat
import numpy as np
from nbformat.v4 import new_code_cell, new_notebook

from lessons_lib.course.notebooks import lessons
from lessons_lib.course.site.build import build_site
from tests.benchmarks.digits import print_table
from tests.benchmarks.distance import far_away
from tests.benchmarks.hand import refit_rate
from tests.benchmarks.peers import CONTENDERS
from tests.benchmarks.slow_phone import MeteredHandler, as_sent, renderers, slowed
from tests.browser.lab import QUIET, running_lab
from tests.browser.offline_pyodide import make_pyodide
from tests.browser.static_host import centre, hosting, wait_for_python
from tests.explore.examples import EXAMPLES, SETUP

CHROMIUM = shutil.which("chromium")  # or else Playwright's own
LESSON = lessons()[0]
ADDRESSES = {
    "page": f"{LESSON.stem}.html",
    "JupyterLite": f"lite/lab/index.html?path={LESSON.name}",
}

# A reader who loses no time: they run the notebook as soon as they can, and move the first point.
READER = """window.times = (async () => {
  const until = async (look) => {
    while (!look()) {
      if (performance.now() > 600_000) throw new Error(`Never came true: ${look}`);
      await new Promise((done) => setTimeout(done, 10));
    }
    await new Promise(requestAnimationFrame);
    return performance.now() / 1000;
  };
  if (location.pathname.includes("/lite/")) {
    await until(() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel);
    jupyterapp.commands.execute("notebook:run-all-cells");
  }
  const picture = await until(() => document.querySelector(".lsl-marks path[d]"));
  const slope = () => document.querySelector("[data-readout=a]").textContent;
  const before = slope();
  for (const type of ["keydown", "keyup"]) {
    const key = new KeyboardEvent(type, { key: "ArrowUp", bubbles: true });
    document.querySelector(".lsl-handle").dispatchEvent(key);
  }
  return [picture, await until(() => slope() !== before)];
})()"""

# The ms from each of 30 steps of the hand to the refresh that shows its fit.
LAGS = """async ({ x, y, picture }) => {
  const look = new Function(`return ${picture}`);
  const target = document.elementFromPoint(x, y);
  const lags = [];
  for (let step = 4; step < 34; step++) {
    await new Promise((done) => setTimeout(requestAnimationFrame, 50, done));
    const [before, start] = [look(), performance.now()];
    const event = { clientX: x, clientY: y + 3 * step, bubbles: true, view: window, buttons: 1 };
    target.dispatchEvent(new PointerEvent("pointermove", { ...event, isPrimary: true }));
    target.dispatchEvent(new MouseEvent("mousemove", event));
    // A timer set in a refresh fires once that refresh has been drawn.
    const refreshed = (done) => requestAnimationFrame(() => setTimeout(done, 0, performance.now()));
    let now;
    do now = await new Promise(refreshed);
    while (look() === before && now - start < 2000);
    lags.push(now - start);
  }
  return lags;
}"""


def build(folder):
    """The first lesson, a page with the peers' scene, and one with every explorer."""
    notebooks, site = folder / "notebooks", folder / "site"
    notebooks.mkdir()
    shutil.copy(LESSON, notebooks)
    for name, cells in {
        "98-scene": [f"n = 20\n{CONTENDERS['ours'].code}"],
        "99-explorers": [SETUP, *EXAMPLES.values()],
    }.items():
        notebook = new_notebook(cells=list(map(new_code_cell, cells)))
        nbformat.write(notebook, notebooks / f"{name}.ipynb")
    build_site(site, notebooks, make_pyodide(folder))
    config = json.loads((path := site / "lite" / "jupyter-lite.json").read_text())
    config["jupyter-config-data"]["exposeAppInBrowser"] = True
    path.write_text(json.dumps(config))
    for file in filter(Path.is_file, site.rglob("*")):
        as_sent(file)  # so that no visit waits for gzip
    return site


def visits(browser, address, folder, slowness, count):
    """For each visit: the seconds to the first picture, to the first refit and of CPU; the MB."""
    with tempfile.TemporaryDirectory(dir=folder) as profile:  # a private window caches too little
        context = browser.browser_type.launch_persistent_context(
            profile, executable_path=CHROMIUM, args=QUIET
        )
        context.add_init_script(READER)
        found = []
        for _ in range(count):
            page, MeteredHandler.sent = context.new_page(), 0
            before = renderers()
            with slowed(slowness):
                page.goto(address, wait_until="commit")
                times = page.evaluate("times")
            work = max(seconds - before.get(process, 0) for process, seconds in renderers().items())
            found.append([*times, work, MeteredHandler.sent / 1e6])
            page.wait_for_timeout(3000)  # for what it keeps for the next visit
            page.close()
        context.close()
    return found


def opening(lab, host, rounds):
    rows = []
    for setting, bits, slowness in [("loopback", np.inf, 1), ("10 Mbit/s, 4× slower", 1e7, 4)]:
        MeteredHandler.bits_a_second = bits
        for name, address in ADDRESSES.items():
            is_quick = name == "page" or slowness == 1
            runs = [
                visits(lab.browser, host + address, lab.folder, slowness, 2 if is_quick else 1)
                for _ in range(rounds if name == "page" and slowness == 1 else 1)
            ]
            for visit, figures in zip(["first", "second"], np.median(runs, axis=0), strict=False):
                rows.append([f"{name}, {setting}, {visit} visit", *(f"{f:.2f}" for f in figures)])
                print(*rows[-1], file=sys.stderr)
    MeteredHandler.bits_a_second = np.inf
    print_table(["", "first picture, s", "first refit, s", "processor, s", "fetched, MB"], rows)


def lag(page, contender):
    page.wait_for_timeout(1000)
    x, y = centre(page.locator(contender.point))
    page.mouse.move(x, y)
    page.mouse.down()
    lags = page.evaluate(LAGS, {"x": x, "y": y, "picture": contender.picture})
    page.mouse.up()
    return f"{np.median(lags):.0f}"


def open_page(lab, address):
    lab.pages.append(page := lab.browser.new_page(viewport={"width": 1280, "height": 900}))
    page.goto(address)
    wait_for_python(page)
    return page


def hand(lab, host):
    rows = [["page", lag(open_page(lab, f"{host}98-scene.html"), CONTENDERS["ours"])]]
    with far_away(lab.port, 0.08) as port:
        bqplot = CONTENDERS["bqplot"]
        page = lab.open([f"n = 20\n{bqplot.code}"], port=port).page
        rows.append(["bqplot, 80 ms away", lag(page, bqplot)])
        lab.close_notebooks()
    print_table(["", "hand to picture, ms"], rows)


def explorers(lab, host):
    page, rows = open_page(lab, f"{host}99-explorers.html"), []
    for name, explorer in zip(EXAMPLES, page.locator(".lsl-explorer").all(), strict=True):
        rows.append([name, f"{refit_rate(page, explorer, 1):.0f}"])
    lab.close_notebooks()
    print_table(["explorer", "refits a second"], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parts = ["opening", "hand", "explorers"]
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--rounds", type=int, default=3, help="of the page on loopback")
    options = parser.parse_args()
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        site = build(Path(folder))
        with hosting(site, MeteredHandler) as host, running_lab(folder) as lab:
            if "opening" in options.parts:
                opening(lab, host, options.rounds)
            if "hand" in options.parts:
                hand(lab, host)
            if "explorers" in options.parts:
                explorers(lab, host)
    print(f"{time.monotonic() - started:.0f} s")


if __name__ == "__main__":
    main()
