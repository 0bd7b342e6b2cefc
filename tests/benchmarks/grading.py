"""Mark a simulated class, beside stock `nbgrader autograde` on a sample of the same files.

python -m tests.benchmarks.grading [--students 200] [--sample 12]
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from nbgrader.api import Gradebook

from lessons_lib.course.marking.commands import cores
from tests.course.marking.classroom import KINDS, grades, hand_in, master, points

ORDINARY = ["right", "sign", "right", "origin", "copied", "untouched", "right", "fitter", "syntax"]
BROKEN = [kind for kind in KINDS if kind not in ORDINARY]
LESSONS = [sys.executable, "-c", "from lessons_lib.course.cli import main; exit(main())"]


def kind_of(index):
    """Every tenth file is broken. Stock nbgrader is spared those, which would only slow it."""
    return BROKEN[index // 10 % len(BROKEN)] if index % 10 == 9 else ORDINARY[index % 10]


def timed(command, folder):
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start


def ours(folder, kinds, *options):
    """Seconds taken, and how many files got exactly the expected marks."""
    out = Path(tempfile.mkdtemp(dir=folder.parent))
    seconds = timed([*LESSONS, "homework", "grade", "2", folder, "--out", out, *options], folder)
    rows = grades(out)
    return seconds, sum(points(rows[f"{s}.ipynb"]) == KINDS[k].points for s, k in kinds.items())


def stock(folder, kinds):
    course = folder.parent / "course"
    copies = {master(2).path: "source"} | {folder / f"{s}.ipynb": f"submitted/{s}" for s in kinds}
    for file, place in copies.items():
        (course / place / "set").mkdir(parents=True)
        shutil.copy(file, course / place / "set" / "homework-2.ipynb")
    nbgrader = [sys.executable, "-m", "nbgrader"]
    timed([*nbgrader, "generate_assignment", "set"], course)
    seconds = timed([*nbgrader, "autograde", "set"], course)
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
        scores = {student: book.find_submission("set", student).code_score for student in kinds}
    return seconds, sum(scores[s] == sum(KINDS[kind].points) for s, kind in kinds.items())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--sample", type=int, default=12, help="files that nbgrader marks too")
    args = parser.parse_args()
    everyone = {f"s{index:03}": kind_of(index) for index in range(args.students)}
    sample = dict([pair for pair in everyone.items() if pair[1] in ORDINARY][: args.sample])
    with tempfile.TemporaryDirectory() as scratch:
        whole, part = Path(scratch, "class"), Path(scratch, "sample")
        for folder, kinds in [(whole, everyone), (part, sample)]:
            for student, kind in kinds.items():
                hand_in(kind, student, folder / f"{student}.ipynb")
        runs = [
            ("`nbgrader autograde`, the sample", sample, stock(part, sample)),
            ("`lessons homework grade`, the sample", sample, ours(part, sample)),
            ("`lessons homework grade`, the class", everyone, ours(whole, everyone)),
        ]
    print(f"| on {cores()} cores | files | marked as expected | seconds | files a minute | ratio |")
    print("|---|--:|--:|--:|--:|--:|")
    rates = [60 * len(kinds) / seconds for _, kinds, (seconds, _) in runs]
    for (name, kinds, (seconds, right)), rate in zip(runs, rates, strict=True):
        figures = f"{len(kinds)} | {right} | {seconds:.1f} | {rate:.0f} | {rate / rates[0]:.1f}×"
        print(f"| {name} | {figures} |")


if __name__ == "__main__":
    main()
