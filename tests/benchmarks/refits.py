"""Refits shown a second in real JupyterLab, beside the other ways to plot in a notebook.

python -m tests.benchmarks.refits [--rounds 3] [--parts peers explorers memory]
"""

import argparse
import tempfile
import time
from collections import defaultdict
from statistics import median

import numpy as np
import psutil

from lessons_lib.course.notebooks import lessons
from lessons_lib.scene import four_digits
from tests.benchmarks.digits import print_table
from tests.benchmarks.distance import far_away
from tests.benchmarks.hand import COUNT_CANVAS_IMAGES, FIRST_SIGHT, refit_rate, wave
from tests.benchmarks.peers import CONTENDERS
from tests.browser.lab import readouts, running_lab

SETTINGS = {"20 points": (20, False), "10,000 points": (10_000, False), "80 ms away": (20, True)}

# Times each explorer of a notebook from state to scene, while its first handle or slider moves.
SCENE_TIMES = """
def scene_times():
    import time, ipywidgets, statistics
    from lessons_lib.explore import Explorer
    from lessons_lib.explore.controls import Slider
    from lessons_lib.scene import Handles
    found = []
    for w in list(ipywidgets.widgets.widget._instances.values()):
        if isinstance(w, Explorer):
            state, times = w.state, []
            panels = [p for p in state.scene().panels if hasattr(p, "marks")]
            held = [(p, m) for p in panels for m in p.marks if isinstance(m, Handles)]
            for k in range(30):
                share = 0.3 + k / 100
                if held:
                    panel, mark = held[0]
                    state.drag(mark.name, 0, [axis.value_at(share) for axis in panel.axes])
                else:
                    s = next(c for c in state.controls() if isinstance(c, Slider))
                    setattr(state, s.name, s.low + s.step * int(share * (s.high - s.low) / s.step))
                start = time.perf_counter()
                state.scene()
                times.append(1000 * (time.perf_counter() - start))
            found.append((type(state).__name__, statistics.median(times)))
    return found
"""


def contest(lab, name, n, port):
    """One contender in a fresh page and kernel: its first picture, a drag and a slide."""
    code, picture, point, slider = CONTENDERS[name]
    notebook = lab.open([f"n = {n}\n{code}"], run=False, port=port)
    page = notebook.page
    page.evaluate(COUNT_CANVAS_IMAGES)
    page.wait_for_timeout(1500)  # JupyterLab is still busy starting
    things = [picture, f"document.querySelector({slider!r})"] if slider else [picture]
    times = page.evaluate(FIRST_SIGHT, things)
    results = {"first picture": times[0], "picture and slider": max(times)}
    page.wait_for_timeout(1000)
    if point:
        results["drag"] = wave(page, page.locator(point), picture, 0, 70)
    if slider:
        results["slider"] = wave(page, page.locator(slider), picture, 60, 0)
    if name.startswith("ours"):
        a, b = np.polyfit(*notebook.python("(w.x, w.y)"), 1)
        page.wait_for_timeout(300)
        shown = readouts(notebook.explorers.first)
        assert (shown["a"], shown["b"]) == (four_digits(a), four_digits(b)), "a stale last picture"
    lab.close_notebooks()
    return results


def peers(lab, rounds, names):
    found = defaultdict(list)
    with far_away(lab.port, 0.08) as far_port:
        for _ in range(rounds):
            for setting, (n, far) in SETTINGS.items():
                for name in names:
                    for what, result in contest(lab, name, n, far_port if far else None).items():
                        found[what, setting, name].append(result)
    rows = []
    for what in ("drag", "slider"):
        for setting in SETTINGS:
            moves = [found[what, setting, name] for name in names]
            medians = [np.median(move, axis=0) if move else None for move in moves]
            cells = ["" if m is None else f"{m[0]:.1f} ({m[1]:.0f})" for m in medians]
            rows.append([f"{what}, {setting}", *cells])
    for what in ("first picture", "picture and slider"):
        times = [median(found[what, "20 points", name]) for name in names]
        rows.append([f"{what}, ms", *(f"{ms:.0f}" for ms in times)])
    print("Refits shown a second (ms from the hand's stopping to the last picture)\n")
    print_table(["", *names], rows)


def explorers(lab):
    rows = []
    for path in lessons():
        notebook = lab.open(path)
        rates = [f"{refit_rate(notebook.page, each, 2):.0f}" for each in notebook.explorers.all()]
        notebook.python(f"exec({SCENE_TIMES!r}, globals())")
        times = [f"{name} {ms:.1f}" for name, ms in notebook.python("scene_times()")]
        rows.append([path.stem, ", ".join(rates), ", ".join(times)])
        lab.close_notebooks()
    print_table(["lesson", "refits a second, each explorer", "state → scene, ms"], rows)


def growth(lab, code, act, count):
    """The MB that the kernel and the page gain over `count` acts, once they have warmed up."""
    notebook = lab.open([f"n = 20\n{code}"])
    kernel = psutil.Process(notebook.python("__import__('os').getpid()"))
    tools = notebook.page.context.new_cdp_session(notebook.page)

    def megabytes():
        notebook.python("__import__('gc').collect()")
        tools.send("HeapProfiler.collectGarbage")
        heap = tools.send("Runtime.getHeapUsage")["usedSize"]
        return np.array([kernel.memory_info().rss, heap]) / 1e6

    act(notebook, count // 20)
    before = megabytes()
    act(notebook, count)
    gained = megabytes() - before
    lab.close_notebooks()
    return [f"{size:+.1f}" for size in gained]


def memory(lab):
    code, picture, point, _ = CONTENDERS["ours, all panels"]

    def move(notebook, count):
        page = notebook.page
        while count > 0:
            count -= 10 * wave(page, page.locator(point), picture, 40, 60, seconds=10).rate

    def rerun(notebook, count):
        for _ in range(count):
            notebook.run_all()

    rows = [
        ["10,000 moves", *growth(lab, code, move, 10_000)],
        ["200 runs of the cell", *growth(lab, code, rerun, 200)],
        [
            "200 runs of an empty anywidget",
            *growth(lab, CONTENDERS["empty widget"].code, rerun, 200),
        ],
    ]
    print_table(["after", "kernel, MB", "page's JavaScript heap, MB"], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", nargs="+", choices=CONTENDERS, default=list(CONTENDERS))
    parts = ["peers", "explorers", "memory"]
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    options = parser.parse_args()
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as folder, running_lab(folder) as lab:
        if "peers" in options.parts:
            peers(lab, options.rounds, options.only)
        if "explorers" in options.parts:
            explorers(lab)
        if "memory" in options.parts:
            memory(lab)
    print(f"{time.monotonic() - started:.0f} s")


if __name__ == "__main__":
    main()
