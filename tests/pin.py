"""Rewrite the two requirements files from pyproject.toml: `python -m tests.pin [--upgrade]`.

Pins that still fit are kept. The students' are then looked up as wheels for each Python and system.
"""

import subprocess
import sys
from itertools import product
from pathlib import Path

from run import PYTHONS

ROOT = Path(__file__).parents[1]
COMPILE = [sys.executable, "-m", "uv", "pip", "compile", "-", "--quiet", "--no-annotate"]
UNIVERSAL = [
    *("--universal", f"--python-version={PYTHONS[0]}", "--fork-strategy=fewest"),
    "--custom-compile-command=python -m tests.pin",
]
SYSTEMS = [
    *("x86_64-manylinux_2_28", "aarch64-manylinux_2_28"),
    *("x86_64-apple-darwin", "aarch64-apple-darwin"),
    *("x86_64-pc-windows-msvc", "aarch64-pc-windows-msvc"),
]

# On an Intel Mac or on Windows for Arm, later releases or what they depend on have no wheel.
INTEL_MAC = "sys_platform == 'darwin' and platform_machine == 'x86_64'"
ARM_WINDOWS = "sys_platform == 'win32' and platform_machine == 'ARM64'"
ELSEWHERE = (
    "(sys_platform != 'darwin' or platform_machine != 'x86_64')"
    " and (sys_platform != 'win32' or platform_machine != 'ARM64')"
)
HELD_BACK = [
    "argon2-cffi-bindings<26",
    f"nbconvert<7.18 ; ({INTEL_MAC}) or ({ARM_WINDOWS})",
    f"nbconvert>=7.18 ; {ELSEWHERE}",
]

# No release of these has wheels for both Python 3.11 and 3.15.
SPLIT = [
    line
    for name, version in {"contourpy": "1.4", "numpy": "2.5", "scipy": "1.18"}.items()
    for line in (
        f"{name}<{version} ; python_version < '3.15'",
        f"{name}>={version} ; python_version >= '3.15'",
    )
]


def pin(wanted, path):
    command = [*COMPILE, *UNIVERSAL, "-o", path, *sys.argv[1:]]
    subprocess.run(command, input=wanted, text=True, cwd=ROOT, check=True)
    return (ROOT / path).read_text()


def report_missing_wheels(pins):
    pins = "\n".join(line for line in pins.splitlines() if not line.startswith("-e"))
    for python, system in product(PYTHONS, SYSTEMS):
        target = [f"--python-version={python}", f"--python-platform={system}"]
        command = [*COMPILE, "--only-binary=:all:", *target]
        done = subprocess.run(command, input=pins, text=True, capture_output=True)
        print(python, system, done.stderr if done.returncode else "has every wheel", flush=True)


if __name__ == "__main__":
    course = pin("\n".join(["-e .", *HELD_BACK, *SPLIT]), "requirements.txt")
    pin(course.replace("-e .", "-e .[dev]"), "tests/requirements.txt")
    report_missing_wheels(course)
