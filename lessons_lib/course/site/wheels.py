"""Wheels for the browser, packed from what is installed here.

So the browser's Python has the very versions that the site's JavaScript was copied from.
"""

from importlib.metadata import Distribution, distribution
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from lessons_lib.course.notebooks import PACKAGE

FOR_JUPYTER = ["anywidget", "comm", "et-xmlfile", "ipywidgets", "openpyxl", "psygnal"]
INSTALLED = [*FOR_JUPYTER, "markdown-it-py", "mdurl"]

WHEEL = b"Wheel-Version: 1.0\nGenerator: lessons\nRoot-Is-Purelib: true\nTag: py3-none-any\n"

# Compiled speed-ups go, as their Python source is beside them.
MACHINE_CODE = {".pyc", ".so", ".pyd"}
NOT_THEIRS = ("course", "notebooks")


def pack_wheels(folder: Path) -> dict[str, Path]:
    """Every wheel that the site serves, by the name of its project."""
    installed = {name: pack_installed(name, folder) for name in INSTALLED}
    return {"lessons-lib": pack_library(folder), **installed}


def pack_library(folder: Path) -> Path:
    """lessons_lib without the instructor's part: no commands and no notebooks, so no masters."""
    here = Path(__file__).parent
    theirs = [p for p in PACKAGE.rglob("*") if p.relative_to(PACKAGE).parts[0] not in NOT_THEIRS]
    page_host = [here.parent / "__init__.py", here / "__init__.py", *here.glob("host/*.py")]
    files = {p.relative_to(PACKAGE.parent): p for p in [*theirs, *page_host] if p.is_file()}
    return pack(distribution("lessons-lib"), files, folder)


def pack_installed(name: str, folder: Path) -> Path:
    installed = distribution(name)
    files = {
        Path(path): Path(path.locate())
        for path in installed.files or []
        if path.parts[0] != ".."  # scripts and JupyterLab's extensions
        and (not path.parts[0].endswith(".dist-info") or "licen" in str(path).lower())
    }
    return pack(installed, files, folder)


def pack(project: Distribution, files: dict[Path, Path], folder: Path) -> Path:
    stem = f"{project.name.lower().replace('-', '_')}-{project.version}"
    metadata = f"Metadata-Version: 2.1\nName: {project.name}\nVersion: {project.version}\n"
    contents = {
        name.as_posix(): path.read_bytes()
        for name, path in files.items()
        if name.suffix not in MACHINE_CODE
    }
    info = f"{stem}.dist-info"
    contents |= {f"{info}/METADATA": metadata.encode(), f"{info}/WHEEL": WHEEL}
    record = "".join(f"{name},,\n" for name in [*sorted(contents), f"{info}/RECORD"])
    contents[f"{info}/RECORD"] = record.encode()

    folder.mkdir(parents=True, exist_ok=True)
    wheel = folder / f"{stem}-py3-none-any.whl"
    with ZipFile(wheel, "w") as archive:
        for name, content in sorted(contents.items()):
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return wheel
