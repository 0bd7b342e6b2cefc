"""A Pyodide made from npm and PyPI, to stand in for the one that students get from its CDN.

It has the real interpreter and package list, numpy, contourpy, and the pure-Python packages that
the kernel needs. PyPI has no matplotlib, scipy or pandas for the browser: those are only listed.
"""

import hashlib
import json
import shutil
import subprocess
import sys

from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION
from packaging.utils import canonicalize_name, parse_wheel_filename

PURE = ["beautifulsoup4", "ipython", "jedi", "micropip", "typing-extensions"]

# PyPI's builds for the browser start later than the versions in Pyodide's list.
COMPILED = ["numpy==2.6.0", "contourpy==1.4.0"]


def with_dependencies(names, packages):
    found = set()
    for name in map(canonicalize_name, names):
        found |= {name} | with_dependencies(packages[name]["depends"], packages)
    return found


def make_pyodide(folder):
    """Make it under `folder`, and return the directory that holds pyodide.mjs."""
    npm = [shutil.which("npm"), "install", "--prefix", folder, "--ignore-scripts", "--silent"]
    subprocess.run([*npm, f"pyodide@{PYODIDE_VERSION}"], check=True)
    pyodide = folder / "node_modules" / "pyodide"
    lock = json.loads((pyodide / "pyodide-lock.json").read_text())
    packages = lock["packages"]

    pure = [f"{name}=={packages[name]['version']}" for name in with_dependencies(PURE, packages)]
    download = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--only-binary=:all:"]
    browser = [
        f"--python-version={PYODIDE_PYTHON_VERSION}",
        f"--platform=pyemscripten_{lock['info']['abi_version']}_wasm32",
    ]
    subprocess.run([*download, *browser, "-d", pyodide, *COMPILED, *pure], check=True)
    for wheel in pyodide.glob("*.whl"):
        name, version, *_ = parse_wheel_filename(wheel.name)
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        packages[name] |= {"file_name": wheel.name, "sha256": digest, "version": str(version)}
    (pyodide / "pyodide-lock.json").write_text(json.dumps(lock))
    return pyodide
