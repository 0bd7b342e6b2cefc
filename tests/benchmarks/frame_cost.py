"""Processor time from a gesture to its frame, and the bytes sent, for each explorer. About 10 s.

python -m tests.benchmarks.frame_cost
"""

import json
from statistics import median
from time import process_time

from lessons_lib import explore
from lessons_lib.explore.explorer import BaseExplorer
from lessons_lib.scene import Handles
from tests.explore.examples import EXAMPLES, SETUP

MANY = "rng.normal(size=100_000), rng.normal(size=100_000)"
LARGE = {
    f"{name}, 100,000 points": f"explore.{name}({MANY})"
    for name in ("line", "polynomial", "descent", "robust")
}


def drags(controller, count=40):
    """A drag of the first thing that moves, across the middle of its panel."""
    key, panel, mark = next(
        (key, panel, mark)
        for key, panel in enumerate(controller.scene.panels)
        for mark in getattr(panel, "marks", ())
        if isinstance(mark, Handles)
    )
    for k in range(count):
        to = [0.3 + 0.4 * k / count] * len(panel.axes)
        yield {"kind": "drag", "panel": key, "name": mark.name, "index": 0, "to": to}


def cost(controller):
    controller.at_rest()
    times, sizes = [], []
    for gesture in drags(controller):
        start = process_time()
        changes = controller.answer(gesture | {"final": False})["changes"]
        times.append(1000 * (process_time() - start))
        parts = [part if isinstance(part, bytes) else json.dumps(part) for part in changes.values()]
        sizes.append(sum(map(len, parts)))
    return median(times), median(sizes) / 1000


def main():
    explore.Explorer = BaseExplorer
    names = {}
    exec(SETUP, names)
    print("| explorer | ms | KB |\n|---|--:|--:|")
    for name, call in (EXAMPLES | LARGE).items():
        ms, kilobytes = cost(eval(call, names)._controller)
        print(f"| {name} | {ms:.2f} | {kilobytes:.1f} |")


if __name__ == "__main__":
    main()
