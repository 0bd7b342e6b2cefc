"""The `lessons homework` commands."""

import argparse
import math
import os
from contextlib import chdir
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
    releasing.add_argument(
        "--instant-checks",
        action="store_true",
        help="with --master: checks say what is right, but a student can decode their code",
    )
    option = grading.add_argument
    option("submissions", type=Path, metavar="SUBMISSIONS", help="a folder or a zip")
    option("--roster", type=Path, metavar="FILE", help="Moodle's worksheet or Canvas's gradebook")
    option("--assignment", default="", metavar="NAME", help="its column in Canvas's gradebook")
    option("--timeout", type=float, default=10, metavar="SECONDS", help="for a cell (default: 10)")
    option("--jobs", type=int, default=cores(), metavar="J", help="notebooks marked at a time")
    option("--trust-submissions", action="store_true", help="run students' code with no sandbox")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def release(args: argparse.Namespace) -> None:
    from lessons_lib.course.marking.handout import hand_out
    from lessons_lib.course.marking.master import Master

    master = Master(args.number, args.master)
    for path in hand_out(master, args.out, args.instant_checks):
        print(f"Hand out {path}")
    if shared := ", ".join(master.shared_names()):
        print(
            f"Several problems use the names {shared}: rename them, or the order of work matters."
        )


def grade(args: argparse.Namespace) -> None:
    from lessons_lib.course.marking import batch, sandbox
    from lessons_lib.course.marking.kernel import Confinement
    from lessons_lib.course.marking.master import Master

    if not 0 < args.timeout < math.inf or args.jobs < 1:
        raise ValueError("--timeout and --jobs must be positive numbers.")
    master = Master(args.number, args.master)
    source, out = args.submissions.resolve(), args.out.resolve()
    command = [] if args.trust_submissions else sandbox.bubblewrap([master.path, source, out])
    roster = args.roster and args.roster.resolve()
    confinement = Confinement(command, args.timeout)
    with chdir(master.path.parent):  # where its checks find their data files
        batch.grade(master, source, out, roster, args.assignment, confinement, args.jobs)
