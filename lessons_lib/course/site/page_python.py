"""The Python that a page starts: where Pyodide is, and what the site adds to it."""

import json
import shutil
from hashlib import sha256
from pathlib import Path
from typing import Any

from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_PYTHON_VERSION

from lessons_lib.course.site.nodejs import Node

AT_START = ["numpy", "contourpy"]

# Modules that Pyodide lacks, and their wheels on this site. They load when they are imported.
ON_DEMAND = {"markdown_it": ["markdown-it-py", "mdurl"], "openpyxl": ["openpyxl", "et-xmlfile"]}


def check_distribution(folder: Path) -> None:
    try:
        lock = json.loads((folder / "pyodide-lock.json").read_text(encoding="utf-8"))
        python = lock["info"]["python"]
        wheels = [lock["packages"][name]["file_name"] for name in AT_START]
    except (OSError, ValueError, KeyError):
        raise ValueError(f"{folder} is no Pyodide: it needs a sound pyodide-lock.json.") from None
    if not python.startswith(f"{PYODIDE_PYTHON_VERSION}."):
        raise ValueError(
            f"{folder} has Python {python}. JupyterLite needs {PYODIDE_PYTHON_VERSION}."
        )
    for name in ["pyodide.mjs", "pyodide.asm.wasm", "python_stdlib.zip", *wheels]:
        if not (folder / name).is_file():
            raise ValueError(f"{folder} lacks {name}. Use a full Pyodide, not its core.")


def add_python(
    site: Path, node: Node, distribution: Path | None, wheels: dict[str, Path]
) -> dict[str, Any]:
    """Put it into the site, and return the settings for web/worker.js."""
    if distribution:
        shutil.copytree(distribution, site / "pyodide", ignore=shutil.ignore_patterns("*-tests.*"))
    stdlib = site / "stdlib.zip"
    node.run("compile_stdlib.cjs", (distribution or node.packages / "pyodide").resolve(), stdlib)
    return {
        "pyodide": "pyodide/" if distribution else f"{PYODIDE_CDN_URL}/",
        "stdlib": versioned(stdlib, site),
        "library": versioned(wheels["lessons-lib"], site),
        "atStart": AT_START,
        "onDemand": {
            module: [wheels[name].relative_to(site).as_posix() for name in names]
            for module, names in ON_DEMAND.items()
        },
    }


def versioned(file: Path, site: Path) -> str:
    """An address that changes with the file, so that no browser joins old parts to new."""
    return f"{file.relative_to(site).as_posix()}?{sha256(file.read_bytes()).hexdigest()[:12]}"
