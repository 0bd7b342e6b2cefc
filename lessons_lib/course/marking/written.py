"""`written-marks.csv`, in which the lecturer marks the written answers.

A row belongs to one text by one student, through its `key`. No row that holds the lecturer's work
is ever dropped, and columns that the lecturer adds are kept.
"""

import csv
import hashlib
import io
import re
from dataclasses import dataclass
from pathlib import Path

from bs4.dammit import UnicodeDammit

from lessons_lib.course.marking.files import as_csv, write
from lessons_lib.course.marking.master import Part

NAME = "written-marks.csv"
OURS = ["key", "problem", "student", "file", "status", "answer", "out_of"]
MAX_SHOWN = 5_000  # characters; a spreadsheet's cell has its limit, and the class page has it all


@dataclass(frozen=True)
class Answer:
    part: Part
    student: str
    file: str
    text: str

    @property
    def key(self) -> str:
        """Never change this: sheets already marked depend on it. The letter keeps it text."""
        identity = "\n".join([self.part.key, self.student or self.file, *self.text.split()])
        return "w" + hashlib.sha256(identity.encode(errors="replace")).hexdigest()[:12]


class Sheet:
    def __init__(self, folder: Path) -> None:
        self.path = folder / NAME
        self.columns = [*OURS, "mark", "comment"]
        self.rows: dict[str, dict[str, str]] = {}
        if self.path.exists():
            self.read()

    def read(self) -> None:
        for other in map(self.path.with_suffix, (".xlsx", ".ods", ".numbers")):
            if other.exists() and other.stat().st_mtime > self.path.stat().st_mtime:
                raise ValueError(f"{other} is newer than {NAME}. Save it as CSV, over that file.")
        saved = UnicodeDammit(self.path.read_bytes(), user_encodings=["utf-8", "windows-1252"])
        text = saved.unicode_markup or ""
        separator = max(",;\t", key=text.partition("\n")[0].count)
        reader = csv.DictReader(io.StringIO(text, newline=""), delimiter=separator, restval="")
        try:
            rows, self.columns = list(reader), list(reader.fieldnames or [])
        except csv.Error as error:
            raise ValueError(f"{self.path} cannot be read: {error}.") from None
        if missing := [name for name in ("key", "mark") if name not in self.columns]:
            raise ValueError(f"{self.path} has lost its column `{missing[0]}`. Put it back.")
        self.columns += [name for name in [*OURS, "comment"] if name not in self.columns]
        for number, row in enumerate(rows, start=2):
            key = row["key"].strip()
            if None in row:
                raise ValueError(f"{self.path}, row {number}: there are more cells than columns.")
            if not self.has_work(row):
                continue
            if not key or key in self.rows:
                raise ValueError(f"{self.path}, row {number}: the key is missing or repeated.")
            self.rows[key] = row

    def has_work(self, row: dict[str, str]) -> bool:
        return any(row.get(name, "").strip() for name in self.columns if name not in OURS)

    def mark(self, answer: Answer) -> float | None:
        typed = self.rows.get(answer.key, {}).get("mark", "").strip()
        if not typed:
            return None
        is_number = re.fullmatch(r"[0-9]+[.,]?[0-9]*|[.,][0-9]+", typed)
        if is_number and (mark := float(typed.replace(",", "."))) <= answer.part.points:
            return mark
        raise ValueError(
            f"{self.path}: the mark {typed!r}, in the row with key {answer.key}, is not a number "
            f"from 0 to {answer.part.points:g}. Mend it and run this again; nothing is lost."
        )

    def comment(self, answer: Answer) -> str:
        return self.rows.get(answer.key, {}).get("comment", "").removeprefix("'")

    def save(self, answers: list[Answer]) -> None:
        """List these answers by problem, then any marked rows whose answers have gone."""
        rows: dict[str, dict[str, str]] = {}
        for answer in sorted(answers, key=lambda answer: (answer.part.problem, answer.part.label)):
            values = [answer.key, answer.part.label, answer.student, answer.file, "current"]
            values += [answer.text[:MAX_SHOWN], f"{answer.part.points:g}"]
            rows[answer.key] = self.rows.get(answer.key, {}) | dict(zip(OURS, values, strict=True))
        for key, row in self.rows.items():
            rows.setdefault(key, row | {"status": "changed or withdrawn: not counted"})
        table = ([row.get(name, "") for name in self.columns] for row in rows.values())
        write(self.path, as_csv([self.columns, *table]))
