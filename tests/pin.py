"""Rewrite the two requirements files from pyproject.toml: `python -m tests.pin [--upgrade]`.

Pins that still fit are kept. They hold for every system and every Python from 3.11 on.
"""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
COMPILE = [
    *(sys.executable, "-m", "uv", "pip", "compile", "-", "--quiet", "--no-annotate"),
    *("--universal", "--python-version=3.11", "--fork-strategy=fewest"),
    "--custom-compile-command=python -m tests.pin",
]

# On an Intel Mac later releases, or what they depend on, have no wheel and need a compiler.
HELD_BACK = [
    "argon2-cffi-bindings<26",
    "nbconvert<7.18 ; sys_platform == 'darwin' and platform_machine == 'x86_64'",
    "nbconvert>=7.18 ; sys_platform != 'darwin' or platform_machine != 'x86_64'",
]


def pin(wanted, path):
    command = [*COMPILE, "-o", path, *sys.argv[1:]]
    subprocess.run(command, input=wanted, text=True, cwd=ROOT, check=True)
    return (ROOT / path).read_text()


if __name__ == "__main__":
    course = pin("\n".join(["-e .", *HELD_BACK]), "requirements.txt")
    pin(course.replace("-e .", "-e .[dev]"), "tests/requirements.txt")
