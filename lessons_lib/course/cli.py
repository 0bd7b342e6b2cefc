"""The `lessons` command. Each subcommand imports what it needs only when it runs."""

import argparse
import sys
from collections.abc import Sequence

from lessons_lib.course.homework import commands as homework

# The modules that only the `teach` extra installs.
TEACH_MODULES = {"nbgrader", "jupyterlite_core", "jupyterlite_pyodide_kernel"}


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit code."""
    parser = argparse.ArgumentParser(prog="lessons", description="Least Squares, Live")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    homework.add_to(commands)
    args = parser.parse_args(argv)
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
