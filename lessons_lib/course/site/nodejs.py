"""Node.js, and the packages from npm with which it builds the site."""

import shutil
import subprocess
from pathlib import Path

from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

SCRIPTS = Path(__file__).with_name("node")
PACKAGES = [
    "@codemirror/commands@6.11.2",
    "@codemirror/lang-python@6.2.1",
    "@codemirror/language@6.13.1",
    "@codemirror/state@6.7.6",
    "@codemirror/view@6.44.5",
    "@lezer/highlight@1.2.5",
    "esbuild@0.28.2",
    "fflate@0.8.4",
    "katex@0.19.6",
    f"pyodide@{PYODIDE_VERSION}",
]


class Node:
    """The scripts in `node/`, with their packages installed under `folder`."""

    def __init__(self, folder: Path) -> None:
        options = ["--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"]
        call("npm", "install", "--prefix", folder, *options, *PACKAGES)
        self.packages = folder / "node_modules"

    def run(self, script: str, *arguments: str | Path, stdin: str = "") -> str:
        return call("node", SCRIPTS / script, self.packages, *arguments, stdin=stdin)


def call(program: str, *arguments: str | Path, stdin: str = "") -> str:
    path = shutil.which(program)
    if path is None:
        raise ValueError(f"building the site needs Node.js, and `{program}` is not on PATH.")
    done = subprocess.run([path, *arguments], input=stdin, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise ValueError(done.stderr.strip())
    return done.stdout
