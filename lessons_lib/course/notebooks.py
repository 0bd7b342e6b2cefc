"""Where the course's notebooks and their settings are, and how a student gets a copy."""

import os
import shutil
from pathlib import Path

from lessons_lib.course.files import replacing

PACKAGE = Path(__file__).resolve().parents[1]

# A wheel carries the notebooks inside the package; a checkout keeps them beside it.
NOTEBOOKS = (PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent) / "notebooks"

# JupyterLab's settings for the course, the same on a laptop, on Binder and in JupyterLite.
SETTINGS = PACKAGE / "course" / "settings"

COMPANIONS = ("glossary.ipynb", "practice.ipynb")


def lessons(folder: Path = NOTEBOOKS) -> list[Path]:
    """The lessons, in the order of the course."""
    return sorted(folder.glob("[0-9][0-9]-*.ipynb"))


def companions(folder: Path = NOTEBOOKS) -> list[Path]:
    """The notebooks that go with every lesson, such as the practice problems and the glossary."""
    return [folder / name for name in COMPANIONS if (folder / name).exists()]


def homework(folder: Path = NOTEBOOKS) -> list[Path]:
    """The students' copies of the homework sets. The masters are in `instructor/`."""
    return sorted(folder.glob("homework/homework-*.ipynb"))


def for_students(folder: Path = NOTEBOOKS) -> list[Path]:
    """Every notebook that a student is given."""
    return lessons(folder) + companions(folder) + homework(folder)


def copy_notebooks(folder: Path) -> list[Path]:
    """Copy the students' notebooks, leaving alone any that is there. Returns the new ones."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the notebooks.")
    copied = []
    for notebook in for_students():
        copy = folder / notebook.relative_to(NOTEBOOKS)
        if not os.path.lexists(copy):
            # A copy cut short under the real name would be kept for ever as the student's work.
            with replacing(copy) as draft:
                shutil.copyfile(notebook, draft)
            copied.append(copy)
    print(f"Your notebooks are in {folder.resolve()} ({len(copied)} new).", flush=True)
    return copied
