"""The `lessons homework` commands."""

import argparse
from pathlib import Path


def add_to(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    """Add `homework release` and `homework grade` to the `lessons` command."""
    homework = subparsers.add_parser("homework", help="hand out a homework set, or mark it")
    actions = homework.add_subparsers(required=True, metavar="ACTION")
    release = actions.add_parser("release", help="write the students' copy of a set")
    grade = actions.add_parser("grade", help="mark a folder or zip of handed-in notebooks")
    for action in (release, grade):
        action.add_argument("number", type=int, metavar="N", help="the set's number")
        action.add_argument("--out", type=Path, required=True, metavar="DIR", help="where to write")
        action.add_argument("--master", type=Path, metavar="PATH", help="your own master notebook")
    grade.add_argument("submissions", type=Path, metavar="SUBMISSIONS", help="a folder or a zip")
