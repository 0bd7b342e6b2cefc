"""Where the course's notebooks and their settings are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]

# A wheel carries the notebooks inside the package; a checkout keeps them beside it.
NOTEBOOKS = (PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent) / "notebooks"

# JupyterLab's settings for the course, the same on a laptop, on Binder and in JupyterLite.
SETTINGS = PACKAGE / "course" / "settings"


def lessons(folder: Path = NOTEBOOKS) -> list[Path]:
    """The lessons, in the order of the course."""
    return sorted(folder.glob("[0-9][0-9]-*.ipynb"))


def homework(folder: Path = NOTEBOOKS) -> list[Path]:
    """The students' copies of the homework sets. The masters are in `instructor/`."""
    return sorted(folder.glob("homework/homework-*.ipynb"))


def for_students(folder: Path = NOTEBOOKS) -> list[Path]:
    """Every notebook that a student is given."""
    return lessons(folder) + homework(folder)
