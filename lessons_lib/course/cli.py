"""The `lessons` command. Each subcommand imports what it needs only when it runs."""

import argparse
import sys
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from lessons_lib.course.marking import commands as homework
from lessons_lib.course.notebooks import NOTEBOOKS, copy_notebooks

# The modules that only the `teach` extra installs.
TEACH_MODULES = {
    "nbgrader",
    "jupyterlite_core",
    "jupyterlite_pyodide_kernel",
    "markdown_it",
    "latex2mathml",
}


def run_start(args: argparse.Namespace) -> None:
    if args.copy_only:
        copy_notebooks(args.folder)
    else:
        from lessons_lib.course.start import start

        start(args.folder, args.jupyter_options)


def run_site(args: argparse.Namespace) -> None:
    from lessons_lib.course.site.build import build_site

    build_site(args.out, args.notebooks, args.pyodide)


def run_practice(args: argparse.Namespace) -> None:
    from lessons_lib.course.practice_sheet import write_sheet

    write_sheet(args.out, args.seed, args.topics, args.each, not args.no_solutions)


def parse(words: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="lessons", description="Least Squares, Live")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    start = commands.add_parser(
        "start",
        help="copy the notebooks to a folder and open them",
        usage="lessons start [FOLDER] [Jupyter's own options]",
        description="A notebook that is already in FOLDER is never overwritten.",
    )
    start.add_argument(
        "folder",
        type=Path,
        nargs="?",
        default="least-squares-live",
        metavar="FOLDER",
        help="where your notebooks are kept (default: %(default)s)",
    )
    start.add_argument("--copy-only", action="store_true", help="start no server, as on a hub")
    start.set_defaults(run=run_start)

    homework.add_to(commands)

    practice = commands.add_parser("practice", help="write a sheet of practice problems to print")
    practice.add_argument("--out", type=Path, required=True, metavar="FILE.html", help="the sheet")
    practice.add_argument("--seed", default="1", help="any text; the same seed, the same sheet")
    practice.add_argument(
        "--topics", nargs="+", metavar="TOPIC", help="as in practice.ipynb (default: all)"
    )
    practice.add_argument("--each", type=int, default=1, metavar="N", help="problems on each topic")
    practice.add_argument("--no-solutions", action="store_true", help="write the questions alone")
    practice.set_defaults(run=run_practice)

    site = commands.add_parser("site", help="build the course as a static web site")
    site.add_argument("--out", type=Path, required=True, metavar="DIR", help="where to write")
    site.add_argument(
        "--notebooks", type=Path, default=NOTEBOOKS, metavar="DIR", help="your own edited lessons"
    )
    site.add_argument(
        "--pyodide", type=Path, metavar="DIR", help="a Pyodide to copy in, in place of its CDN"
    )
    site.set_defaults(run=run_site)

    # From its first option on, `start` belongs to Jupyter: in `--port 9000`, 9000 is no folder.
    ours = list(words)
    if ours[:1] == ["start"] and not {"-h", "--help", "--copy-only"} & set(words):
        ours = list(takewhile(lambda word: not word.startswith("-"), words))
    return parser.parse_args(ours, argparse.Namespace(jupyter_options=words[len(ours) :]))


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit code."""
    args = parse(sys.argv[1:] if argv is None else argv)
    try:
        args.run(args)
    except (ValueError, OSError) as error:
        print(f"lessons: {error}", file=sys.stderr)
        return 1
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in TEACH_MODULES:
            raise
        print(
            "lessons: this command needs the `teach` extra. "
            'In a copy of the repository, run: pip install ".[teach]"',
            file=sys.stderr,
        )
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
