"""Install the course into .venv, then open it or test it.

python3 run.py [Jupyter's options]
python3 run.py test [pytest's options]
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")


def python(*arguments: str) -> None:
    """Run a module in the environment, and stop here if it fails."""
    path = f"{SCRIPTS}{os.pathsep}{os.environ.get('PATH', '')}"
    command = [str(PYTHON), "-m", *arguments]
    child = subprocess.Popen(command, cwd=ROOT, env={**os.environ, "PATH": path})
    # Ctrl-C reaches the child by itself, and Jupyter asks before it stops.
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    if child.wait():
        sys.exit(child.returncode)


def install(requirements: str) -> None:
    """Install a requirements file, unless just that was installed to the end before."""
    wanted = [(ROOT / name).read_bytes() for name in (requirements, "pyproject.toml")]
    digest = hashlib.sha256(repr([str(ROOT), wanted]).encode()).hexdigest()
    stamp = VENV / f"installed-{requirements.replace('/', '-')}"
    if not (PYTHON.exists() and shutil.which("pip", path=SCRIPTS)):
        print(f"Making a Python environment in {VENV}", flush=True)
        venv.create(VENV, clear=not PYTHON.exists(), with_pip=True, symlinks=os.name != "nt")
    if stamp.exists() and stamp.read_text() == digest:
        return
    stamp.unlink(missing_ok=True)
    # pip would take a package that it was stopped halfway through for a whole one.
    for package in list(VENV.glob("**/site-packages/*.dist-info")):
        if not (package / "INSTALLER").exists():
            shutil.rmtree(package)
    print(f"Installing {requirements}. This takes a few minutes, once.", flush=True)
    python("pip", "install", "--disable-pip-version-check", "-r", requirements)
    stamp.write_text(digest)


def start(*options: str) -> None:
    install("requirements.txt")
    python("lessons_lib.course.cli", "start", "notebooks", *options)


def test(*options: str) -> None:
    install("tests/requirements.txt")
    if not any(shutil.which(name) for name in BROWSERS):
        python("playwright", "install", "chromium")
    python("ruff", "check")
    python("ruff", "format", "--check")
    python("mypy")
    python("pytest", "-n", "2", "--dist", "loadfile", *options)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"The course needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if sys.argv[1:2] == ["test"]:
        test(*sys.argv[2:])
    elif sys.argv[1:] in (["-h"], ["--help"]):
        print(__doc__)
    else:
        start(*sys.argv[1:])
