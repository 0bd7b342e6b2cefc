"""Take over a marks folder from version 0.1, which had `written-marks.csv` and kept no files."""

import csv
import hashlib
import io
import re
from itertools import count, zip_longest
from pathlib import Path

from lessons_lib.course.marking.decision_sheet import WIDTHS
from lessons_lib.course.marking.decisions import Decisions
from lessons_lib.course.marking.store import Store

NAME = "written-marks.csv"
RENAMED = {"problem": "part", "answer": "work", "out_of": "out of", "mark": "decision"}
NOT_TYPED = {"key", "problem", "student", "file", "status", "answer", "out_of"}
# What text in another Windows code page turns into, when it is read as the Western one.
NOT_WESTERN = re.compile(
    r"[^\x00-\x7fáàâãäåçéèêëíîïñóòôöúüûßÁÂÄÅÇÉÍÓÖÚÜ‘’“”„–—…€°²×«»\xa0]|\b[à-üÁ-ß]{2,}\b"
    r"|(?i:[bcdfgklmnprstvz]ê\b|\wè[aeinko]\w)"
)


def released_key(part: str, student: str, text: str) -> str:
    identity = "\n".join([part, student, *text.split()])
    return "w" + hashlib.sha256(identity.encode(errors="replace")).hexdigest()[:12]


def carry_over(out: Path, decisions: Decisions) -> None:
    """Put each row that the lecturer typed in into the workbook, with all its columns."""
    path = out / NAME
    if not path.exists():
        return
    for other in map(path.with_suffix, (".xlsx", ".ods", ".numbers")):
        if other.exists() and other.stat().st_mtime > path.stat().st_mtime:
            raise ValueError(f"{other} is newer than {NAME}. Save it as CSV UTF-8, over that file.")
    text, is_unicode = decoded(path.read_bytes())
    separator = max(",;\t", key=text.partition("\n")[0].count)
    try:
        header, *rows = [*csv.reader(io.StringIO(text, newline=""), delimiter=separator)] or [[]]
    except csv.Error as error:
        raise ValueError(f"{path} cannot be read: {error}.") from None
    if missing := [name for name in ("key", "mark") if name not in header]:
        raise ValueError(f"{path} has lost its column `{missing[0]}`. Put it back.")
    for row in rows:
        cells: dict[str, str] = {}
        for position, (name, cell) in enumerate(zip_longest(header, row, fillvalue=""), start=1):
            is_taken = name in cells or (name in WIDTHS and name not in {*NOT_TYPED, "comment"})
            cells[f"column {position}" if is_taken or not name else name] = cell
        typed = " ".join(cell for name, cell in cells.items() if name not in NOT_TYPED).strip()
        if not is_unicode and NOT_WESTERN.search(typed):
            raise ValueError(
                f"{path} does not say which alphabet its comments are in, and a guess could garble "
                "them. Open it in the program that saved it, save it as CSV UTF-8, and run this "
                "again; nothing is lost."
            )
        if typed and not cells["key"].strip():
            raise ValueError(f"{path}: the row with {typed!r:.60} has lost its key. Put it back.")
        if typed:
            cells = {RENAMED.get(name, name): unguarded(cell) for name, cell in cells.items()}
            decisions.carry_over(cells["key"].strip(), cells)


def decoded(content: bytes) -> tuple[str, bool]:
    try:
        is_wide = content.startswith((b"\xff\xfe", b"\xfe\xff"))
        return content.decode("utf-16" if is_wide else "utf-8-sig"), True
    except UnicodeError:
        return content.decode("windows-1252", errors="replace"), False


def unguarded(cell: str) -> str:
    """Without the apostrophe that we put before text that looks like a formula."""
    return re.sub(r"^'(?=\s*[-=+@])", "", cell)


def retire(out: Path) -> None:
    """Once the workbook holds its rows, nobody should go on typing in the old sheet."""
    if (out / NAME).exists():
        kept = next(p for n in count(1) if not (p := out / f"written-marks-old-{n}.csv").exists())
        (out / NAME).rename(kept)
        print(f"Your typing in {NAME} is now in the workbook. The old file is {kept}.")


def earlier_rows(store: Store) -> list[dict[str, str]]:
    """The rows of 0.1's grades.csv. Each stands until its file is given again."""
    as_written = store.folder / "grades"
    if as_written.exists() and not (store.folder / "files.json").exists():
        with as_written.open(encoding="utf-8-sig", newline="") as file:
            store.write("earlier-rows.json", list(csv.DictReader(file)))
    rows: list[dict[str, str]] = store.read("earlier-rows.json", [])
    return [row | {"file": unguarded(row["file"])} for row in rows]
