"""The `lessons homework` commands."""

import argparse
import math
import os
from pathlib import Path


def add_to(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    """Add `homework release` and `homework grade` to the `lessons` command."""
    homework = subparsers.add_parser("homework", help="hand out a homework set, or mark it")
    actions = homework.add_subparsers(required=True, metavar="ACTION")
    releasing = actions.add_parser("release", help="write the students' copy of a set")
    releasing.set_defaults(run=release)
    grading = actions.add_parser("grade", help="mark a folder or zip of handed-in notebooks")
    grading.set_defaults(run=grade)
    for action in (releasing, grading):
        action.add_argument("number", type=int, metavar="N", help="the set's number")
        action.add_argument("--out", type=Path, required=True, metavar="DIR", help="where to write")
        action.add_argument("--master", type=Path, metavar="PATH", help="your own master notebook")
    option = grading.add_argument
    option("submissions", type=Path, metavar="SUBMISSIONS", help="a folder or a zip")
    option("--timeout", type=float, default=10, metavar="SECONDS", help="for a cell (default: 10)")
    option("--jobs", type=int, default=cores(), metavar="J", help="notebooks marked at a time")
    option("--trust-submissions", action="store_true", help="run students' code with no sandbox")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def release(args: argparse.Namespace) -> None:
    from lessons_lib.course.marking.master import Master

    print(f"Hand out {Master(args.number, args.master).release(args.out)}")


def grade(args: argparse.Namespace) -> None:
    from lessons_lib.course.marking import batch, sandbox
    from lessons_lib.course.marking.kernel import Confinement
    from lessons_lib.course.marking.master import Master

    if not 0 < args.timeout < math.inf or args.jobs < 1:
        raise ValueError("--timeout and --jobs must be positive numbers.")
    master = Master(args.number, args.master)
    private = [master.path, args.submissions, args.out]
    walls = [] if args.trust_submissions else sandbox.bubblewrap(private)
    batch.grade(master, args.submissions, args.out, Confinement(walls, args.timeout), args.jobs)
