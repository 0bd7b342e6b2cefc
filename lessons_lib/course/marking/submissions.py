"""Read what was handed in. Nothing here runs it, changes it or unpacks it on to the disk."""

import ast
import hashlib
import io
import json
import re
import zipfile
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import IO, Any

from lessons_lib.course.marking.handed_in import HandedInCell, read_cell
from lessons_lib.exercises.engine.draws import normal_id

MAX_FILES = 5_000
MAX_BYTES = 100 * 2**20  # of one file, outputs included
MAX_CELLS = 2_000
MAX_TEXT = 500_000  # characters in all the cells; a worked set has about 30,000
MAX_IN_STUDENT_ZIP = 20
CLUTTER = {"__MACOSX", ".DS_Store", ".ipynb_checkpoints", ".git", "Thumbs.db", "desktop.ini"}


@dataclass(frozen=True)
class Submission:
    """A file's cells. If it has none, the note says why."""

    file: str
    cells: list[HandedInCell] = field(default_factory=list)
    note: str = ""

    @property
    def id_expressions(self) -> list[str]:
        code = "\n".join(cell.source for cell in self.cells if cell.is_code)
        return [typed.strip() for typed in re.findall(r"(?m)^ *STUDENT_ID *=(.{1,200})$", code)]

    @property
    def typed_id(self) -> str:
        """The last ID that is plainly typed in the notebook, for when its run gives none."""
        for typed in reversed(self.id_expressions):
            with suppress(SyntaxError, ValueError, TypeError):
                value = ast.literal_eval(typed)
                if isinstance(value, str | int) and normal_id(value):
                    return normal_id(value)
        return ""

    @property
    def digest(self) -> str:
        return hashlib.sha256(ascii((self.cells, self.note)).encode()).hexdigest()


def collect(source: Path, leave_out: Collection[Path]) -> Iterator[Submission]:
    """Every file in a folder or zip, or a single notebook."""
    if not source.exists():
        raise ValueError(f"{source} does not exist.")
    count = 0
    for submission in in_folder(source, leave_out) if source.is_dir() else in_download(source):
        if (count := count + 1) > MAX_FILES:
            raise ValueError(f"{source} holds more than {MAX_FILES:,} files. Mark it in parts.")
        yield submission
    if not count:
        raise ValueError(f"{source} holds no files.")


def in_download(path: Path) -> Iterator[Submission]:
    with path.open("rb") as stream:
        if path.suffix.lower() != ".zip" and not zipfile.is_zipfile(stream):
            stream.seek(0)
            in_moodle_folder = "_assignsubmission_" in path.parent.name  # it says whose this is
            name = f"{path.parent.name}/{path.name}" if in_moodle_folder else path.name
            yield from in_file(name, stream, may_be_zip=False)
            return
        try:
            archive = zipfile.ZipFile(stream)
        except zipfile.BadZipFile:
            raise ValueError(f"{path} is not a whole zip file. Download it again.") from None
        yield from in_zip(archive, "")


def in_folder(folder: Path, leave_out: Collection[Path]) -> Iterator[Submission]:
    left_out = [path for path in leave_out if not folder.resolve().is_relative_to(path)]
    for path in sorted(folder.resolve().rglob("*")):
        name = path.relative_to(folder.resolve()).as_posix()
        if is_clutter(name) or any(path.is_relative_to(other) for other in left_out):
            continue
        if path.is_symlink():  # it might lead to a master, or to somebody else's work
            yield Submission(name, note="This is a link, not a file, so it was not followed.")
        elif path.is_file():
            try:
                with path.open("rb") as stream:
                    yield from in_file(name, stream, may_be_zip=True)
            except OSError as error:
                yield Submission(name, note=f"The file cannot be read: {error.strerror}.")


def members(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    return [m for m in archive.infolist() if not m.is_dir() and not is_clutter(m.filename)]


def in_zip(archive: zipfile.ZipFile, prefix: str) -> Iterator[Submission]:
    for member in members(archive):
        name = prefix + member.filename
        try:
            # Python unpacks the other methods with no bound on memory.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise NotImplementedError("it is not compressed in the usual way")
            with archive.open(member) as stream:
                yield from in_file(name, stream, may_be_zip=not prefix)
        except Exception as error:  # a damaged or encrypted zip raises errors of many kinds
            yield Submission(name, note=f"The file cannot be unzipped: {error!s:.100}.")


def in_file(name: str, stream: IO[bytes], may_be_zip: bool) -> Iterator[Submission]:
    content = stream.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        note = f"The file is larger than {MAX_BYTES // 2**20} MB, and was read only that far."
        yield replace(parse(name, content), note=note)
    elif may_be_zip and name.lower().endswith(".zip"):
        yield from in_student_zip(name, content)
    else:
        yield parse(name, content)


def in_student_zip(name: str, content: bytes) -> Iterator[Submission]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except Exception:  # as in in_zip
        yield Submission(name, note="The zip file is damaged.")
        return
    if 0 < len(members(archive)) <= MAX_IN_STUDENT_ZIP:
        yield from in_zip(archive, f"{name}/")
    else:
        note = f"This zip is empty or holds more than {MAX_IN_STUDENT_ZIP} files: unpack it first."
        yield Submission(name, note=note)


def is_clutter(name: str) -> bool:
    return not CLUTTER.isdisjoint(PurePosixPath(name.replace("\\", "/")).parts)


def parse(name: str, content: bytes) -> Submission:
    text = content.decode(json.detect_encoding(content), errors="replace")
    stored, whole = stored_cells(text)
    cells = [cell for entry in stored[: MAX_CELLS + 1] if (cell := read_cell(entry))]
    if len(stored) > MAX_CELLS or sum(len(cell.source) for cell in cells) > MAX_TEXT:
        note = f"The notebook has more than {MAX_CELLS:,} cells or {MAX_TEXT:,} characters in them."
    elif not cells:
        note = "This is not a notebook, or too little of it arrived." if text else "It is empty."
    else:
        cut = f"The file is cut off or damaged: its first {len(cells)} cells were marked."
        return Submission(name, cells, "" if whole else cut)
    return Submission(name, note=note)


def stored_cells(text: str) -> tuple[list[Any], bool]:
    """The cells that arrived whole, and whether that was all of them."""
    with suppress(ValueError, RecursionError, TypeError, KeyError):
        return list(json.loads(text)["cells"]), True
    start = re.search(r'"cells"\s*:\s*\[', text) if text.lstrip().startswith("{") else None
    cells: list[Any] = []
    position, gap, decoder = start.end() if start else 0, re.compile(r"[\s,]*"), json.JSONDecoder()
    with suppress(ValueError, RecursionError):
        while start and len(cells) <= MAX_CELLS and (space := gap.match(text, position)):
            if text.startswith("]", space.end()):
                return cells, True
            cell, position = decoder.raw_decode(text, space.end())
            cells.append(cell)
    return cells, False


def set_number(sources: Iterable[str]) -> int | None:
    """Which homework a notebook says it is."""
    found = re.search(r"(?m)^ *hw *= *Homework\( *(\d{1,9}) *,", "\n".join(sources))
    return int(found[1]) if found else None
