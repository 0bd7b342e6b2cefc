"""Mark a simulated class, and work every set for many IDs.

python -m tests.benchmarks.grading                 # 250 students, from download to upload
python -m tests.benchmarks.grading --nbgrader 12   # beside stock `nbgrader autograde`
python -m tests.benchmarks.grading --sweep 1000    # right work passes, and named mistakes do not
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
from tests.course.marking import lms
from tests.course.marking.classroom import KINDS, decide_all, grades, hand_in, master, points
from tests.course.marking.sweep import sweep

ORDINARY = ["right", "sign", "right", "origin", "copied", "untouched", "right", "fitter", "syntax"]
BROKEN = [kind for kind in KINDS if kind not in ORDINARY]
LESSONS = [sys.executable, "-c", "from lessons_lib.course.cli import main; exit(main())"]


def kind_of(index):
    """Every tenth file is broken."""
    return BROKEN[index // 10 % len(BROKEN)] if index % 10 == 9 else ORDINARY[index % 10]


def timed(command, folder):
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start


def simulated_class(size):
    for index in range(size):
        made = KINDS[kind_of(index)].make(f"s{index:03}")
        files = {"homework-2.ipynb": made if isinstance(made, str) else made.text()}
        yield lms.Student(1000 + index, f"Student {index}", f"s{index:03}", files, index % 25 == 3)


def round_trips(scratch, size):
    print(f"| on {cores()} cores | students | as expected | first run | decisions | second run |")
    print("|---|--:|--:|--:|--:|--:|")
    students = list(simulated_class(size))
    for system in (lms.Moodle, lms.Canvas):
        site, out = system(scratch / system.__name__, students), scratch / system.__name__ / "marks"
        command = [*LESSONS, "homework", "grade", "2", site.download, "--out", out]
        first = timed([*command, "--roster", site.roster], scratch)
        rows = list(grades(out).values())
        right = sum(points(row) == KINDS[kind_of(i)].points for i, row in enumerate(rows))
        decisions = decide_all(out)
        second = timed(command, scratch)
        uploaded, feedback = site.uploaded(out)
        scores = [float(row["score"]) * site.out_of / 30 for row in grades(out).values()]
        assert list(uploaded.values()) == [float(f"{score:.2f}") for score in scores]
        assert uploaded.keys() == feedback.keys() == {student.number for student in students}
        figures = f"{size} | {right} | {first:.1f} s | {decisions} | {second:.1f} s"
        print(f"| {system.__name__} | {figures} |")


def beside_nbgrader(scratch, size):
    """Stock nbgrader is spared the broken files, which would only slow it."""
    kinds = {f"s{index:03}": ORDINARY[index % len(ORDINARY)] for index in range(size)}
    course = scratch / "course"
    (course / "source" / "set").mkdir(parents=True)
    shutil.copy(master(2).path, course / "source" / "set")
    for student, kind in kinds.items():
        hand_in(kind, student, course / "submitted" / student / "set" / "homework-2.ipynb")
    nbgrader = [sys.executable, "-m", "nbgrader"]
    timed([*nbgrader, "generate_assignment", "set"], course)
    theirs = timed([*nbgrader, "autograde", "set"], course)
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
        assert book.find_submission("set", "s000").code_score == 27
    ours = timed([*LESSONS, "homework", "grade", "2", "submitted", "--out", "marks"], course)
    print(f"{size} files: nbgrader {theirs:.1f} s, ours {ours:.1f} s, ratio {theirs / ours:.1f}")


def sweep_all(size):
    for number in range(1, 5):
        lost, passed, coincided = sweep(number, [f"s{1000 + index}" for index in range(size)])
        print(f"Set {number}, {size} IDs: right work lost marks {lost.total()} times;", end=" ")
        print(f"a named mistake passed {passed.total()} times.", *lost.items(), *passed.items())
        for (key, message), count in coincided.most_common():
            print(f"  {count} IDs for which a mistake gives the right answer: {key}: {message}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=250)
    parser.add_argument("--nbgrader", type=int, metavar="FILES")
    parser.add_argument("--sweep", type=int, metavar="IDS")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if args.sweep:
            sweep_all(args.sweep)
        elif args.nbgrader:
            beside_nbgrader(Path(scratch), args.nbgrader)
        else:
            round_trips(Path(scratch), args.students)


if __name__ == "__main__":
    main()
