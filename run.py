"""Install the course into .venv, then open it or test it.

python3 run.py [Jupyter's options]
python3 run.py test [pytest's options]
"""

import hashlib
import os
import platform
import shutil
import signal
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")  # those that the pins have wheels for
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
EXTENSION = ROOT / "lessons_lib" / "explore" / "jupyter" / "extension"
WINDOWS_PATH_LIMIT = 260
LONGEST_INSTALLED_PATH = 175  # from the environment's own folder


def environment_folder(root: Path, system: str) -> Path:
    """`.venv`, or a folder in the user's home where Windows would find its paths too long."""
    folder = root / ".venv"
    if system == "win32" and len(str(folder)) + LONGEST_INSTALLED_PATH >= WINDOWS_PATH_LIMIT:
        return Path.home() / ".least-squares-live" / hashlib.sha256(bytes(root)).hexdigest()[:8]
    return folder


VENV = environment_folder(ROOT, sys.platform)
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")


def python(*arguments: str, advice: str = "") -> None:
    """Run a module in the environment, and stop here if it fails."""
    variables = dict(os.environ)
    # pip's link to the library is a .pth file, which iCloud hides and Python then skips.
    for name, first in ("PATH", SCRIPTS), ("PYTHONPATH", ROOT):
        variables[name] = os.pathsep.join(filter(None, [str(first), variables.get(name)]))
    child = subprocess.Popen([str(PYTHON), "-m", *arguments], cwd=ROOT, env=variables)
    # Ctrl-C reaches the child by itself, and Jupyter asks before it stops.
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    if child.wait():
        sys.exit(advice or child.returncode)


def require_wheels() -> None:
    """Stop if this is a Python for which the packages would have to be compiled."""
    version = ".".join(platform.python_version_tuple()[:2])
    unusual = {
        f"Python {version}": version not in PYTHONS,
        platform.python_implementation(): platform.python_implementation() != "CPython",
        "a 32-bit Python": sys.maxsize < 2**32,
        "a free-threaded Python": sysconfig.get_config_var("Py_GIL_DISABLED"),
    }
    for kind, applies in unusual.items():
        if applies:
            sys.exit(
                f"This is {kind}, for which the course has no ready-made packages.\n"
                f"Run it with an ordinary 64-bit Python {PYTHONS[0]} to {PYTHONS[-1]}, "
                "such as one from python.org."
            )


def has_environment() -> bool:
    """Not if making it was interrupted, or if the system has since replaced its Python."""
    if not (PYTHON.exists() and shutil.which("pip", path=SCRIPTS)):
        return False
    return subprocess.call([str(PYTHON), "-c", "import pip"], stderr=subprocess.DEVNULL) == 0


def make_environment() -> None:
    require_wheels()
    print(f"Making a Python environment in {VENV}", flush=True)
    for stamp in VENV.glob("installed-*"):
        stamp.unlink()
    venv.create(VENV, clear=not PYTHON.exists(), with_pip=True, symlinks=os.name != "nt")


def fingerprint(requirements: str) -> str:
    """Of all that an install depends on. pip links to the library, but copies its extension."""
    copied = [path for path in EXTENSION.rglob("*") if path.suffix in (".js", ".css", ".json")]
    sources = [ROOT / requirements, ROOT / "pyproject.toml", *sorted(copied)]
    contents = [(str(path), path.read_bytes()) for path in sources]
    return hashlib.sha256(repr(contents).encode()).hexdigest()


def install(requirements: str) -> None:
    """Install a requirements file, unless just that was installed to the end before."""
    if not has_environment():
        make_environment()
    digest = fingerprint(requirements)
    stamp = VENV / f"installed-{requirements.replace('/', '-')}"
    if stamp.exists() and stamp.read_text() == digest:
        return
    stamp.unlink(missing_ok=True)
    # pip would take a package that it was stopped halfway through for a whole one.
    for package in list(VENV.glob("**/site-packages/*.dist-info")):
        if not (package / "INSTALLER").exists():
            shutil.rmtree(package)
    print(f"Installing {requirements}. This takes a few minutes, once.", flush=True)
    python(
        *("pip", "install", "--disable-pip-version-check", "--only-binary=:all:"),
        *("-r", requirements),
        advice="The install did not finish. Run this again when the network works.\n"
        'If pip says "No matching distribution" even then, that package is not made for this '
        f"Python on this system: delete {VENV} and use another Python, {PYTHONS[0]} to "
        f"{PYTHONS[-1]}.",
    )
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
        require_wheels()
    if sys.argv[1:2] == ["test"]:
        test(*sys.argv[2:])
    elif sys.argv[1:] in (["-h"], ["--help"]):
        print(__doc__)
    else:
        start(*sys.argv[1:])
