"""JupyterLite: JupyterLab with Python inside the student's browser, and the course loaded."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
from jupyter_core.paths import jupyter_path
from jupyterlite_pyodide_kernel.constants import PYODIDE_KERNEL_PLUGIN_ID

from lessons_lib.course.notebooks import SETTINGS
from lessons_lib.course.site.course_notebook import CourseNotebook, copy_files
from lessons_lib.course.site.wheels import FOR_JUPYTER

# All load as the kernel starts. Pyodide fetches a package by itself only when a cell imports it,
# and would miss those that lessons_lib imports on first use.
FROM_PYODIDE = ["numpy", "matplotlib", "scipy", "pandas", "beautifulsoup4", "typing-extensions"]

# Only these: others that are installed, such as nbgrader's, expect a server.
EXTENSIONS = [
    "@deathbeds/jupyterlab-fonts",
    "@jupyter-widgets/jupyterlab-manager",
    "@jupyterlite/pyodide-kernel-extension",
    "anywidget",
    "jupyterlab-slideshow",
    "least-squares-live",
]

# Pyodide reads a wheel's address from its worker, in lite/extensions/@jupyterlite/<kernel>/static/.
WHEELS_FROM_WORKER = "../../../../../wheels"


def build_lite(
    target: Path,
    notebooks: list[CourseNotebook],
    root: Path,
    wheels: dict[str, Path],
    pyodide: str,
    source: Path,
) -> None:
    """`pyodide` is the address of its folder, from the site's own. `source` is for scratch."""
    for notebook in notebooks:
        copy = source / "files" / notebook.path
        copy.parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(notebook.notebook, copy)
        copy_files(notebook, root, source / "files")
    shutil.copy(SETTINGS / "overrides.json", source)

    ours = [f"{WHEELS_FROM_WORKER}/{wheels[name].name}" for name in ["lessons-lib", *FOR_JUPYTER]]
    kernel: dict[str, object] = {"loadPyodideOptions": {"packages": [*FROM_PYODIDE, *ours]}}
    if not urlsplit(pyodide).scheme:
        kernel |= {"pyodideUrl": f"./../{pyodide}pyodide.mjs", "disablePyPIFallback": True}
    page = {
        "appName": "Least Squares, Live",
        "litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: kernel},
    }
    build = {
        "apps": ["lab"],
        "federated_extensions": [str(find_extension(name)) for name in EXTENSIONS],
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "output_dir": str(target),
    }
    for name, content in {
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": page},
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
    }.items():
        (source / name).write_text(json.dumps(content), encoding="utf-8")

    command = [sys.executable, "-m", "jupyterlite_core", "build"]
    done = subprocess.run(command, cwd=source, capture_output=True, text=True)
    if done.returncode:
        raise ValueError(f"JupyterLite could not be built:\n{done.stderr.strip()}")


def find_extension(name: str) -> Path:
    for folder in map(Path, jupyter_path("labextensions", name)):
        if folder.is_dir():
            return folder
    raise ValueError(f"the JupyterLab extension {name} is not installed.")
