"""What stops a build. The whole site is built and read in tests/browser/test_site.py."""

import json
import shutil
import subprocess
from pathlib import Path

import nbformat
import pytest
from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION as PYTHON
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lessons_lib.course.site.build import build_site

needs_npm = pytest.mark.skipif(not shutil.which("npm"), reason="needs Node.js and npm")


@needs_npm
@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (
            new_code_cell("open('absent.csv')"),
            "01-mine.ipynb stops with FileNotFound.*absent.csv.* holds its path as a string",
        ),
        (new_markdown_cell(r"$\slope$"), r"01-mine: cannot typeset \$\\slope\$"),
    ],
)
def test_a_broken_lesson_is_named_and_nothing_is_written(tmp_path, cell, cause):
    nbformat.write(new_notebook(cells=[cell]), tmp_path / "01-mine.ipynb")
    with pytest.raises(ValueError, match=cause):
        build_site(tmp_path / "out", tmp_path)
    assert not (tmp_path / "out").exists()


def test_a_missing_node_is_named(tmp_path, monkeypatch):
    nbformat.write(new_notebook(), tmp_path / "01-mine.ipynb")
    monkeypatch.setenv("PATH", "")
    with pytest.raises(ValueError, match="needs Node.js"):
        build_site(tmp_path / "out", tmp_path)


def test_a_folder_with_no_lesson_is_refused(tmp_path):
    with pytest.raises(ValueError, match="holds no lesson"):
        build_site(tmp_path / "out", tmp_path)


@pytest.mark.parametrize(
    ("python", "cause"),
    [(None, "is no Pyodide"), ("3.9.1", "has Python 3.9.1"), (f"{PYTHON}.0", "lacks pyodide.mjs")],
)
def test_a_folder_that_is_not_the_right_pyodide_is_refused(tmp_path, python, cause):
    nbformat.write(new_notebook(), tmp_path / "01-mine.ipynb")
    if python:
        packages = {name: {"file_name": "absent.whl"} for name in ("numpy", "contourpy")}
        lock = {"info": {"python": python}, "packages": packages}
        (tmp_path / "pyodide-lock.json").write_text(json.dumps(lock))
    with pytest.raises(ValueError, match=cause):
        build_site(tmp_path / "out", tmp_path, tmp_path)


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint")
def test_the_pages_workflow_passes_actionlint():
    workflow = Path(__file__).parents[3] / ".github" / "workflows" / "pages.yml"
    done = subprocess.run(["actionlint", workflow], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
