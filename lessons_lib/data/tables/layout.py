"""From the first rows of a file: which row names the columns, and where the data lies."""

import re
from collections.abc import Iterator
from itertools import filterfalse, islice, pairwise, takewhile, zip_longest
from statistics import median_low, multimode

from lessons_lib.data.tables.reading import (
    MAX_COLUMNS,
    SAMPLE_ROWS,
    FileRow,
    Reading,
    check_limit,
    describe,
)
from lessons_lib.data.tables.spelling import (
    COMMENT,
    REMARK,
    STORED,
    UNIT,
    kind_of,
    usual_kind,
)

SAMPLE_CELLS = 10_000  # a wide table is judged from fewer rows
_RULE = re.compile(r"[-=_:+*─━]{3,}|```\w*")
_UNITS = re.compile(rf"\(\D.*\)|\[.*\]|{UNIT}(?:[/·]{UNIT})?(?:\^?[23²³])?|[-%$€£]|[uU]nits?|")
_SENTENCE = re.compile(r"[^\W\d]+: |\D\S* \S+ \S")
_PROSE = re.compile(r".* (?:the|is|are|was|were|of|on|by|for|and|from|with) .*|.*[a-z]{4}[.:]")
_SYMBOL = re.compile(r"\w|\S*[\d_(\[/]\S*")  # x, T_1 or v(m/s): no word of a sentence


def is_blank(row: FileRow) -> bool:
    """Empty, or a ruled line."""
    return all(map(_RULE.fullmatch, filter(None, row.cells)))


class UsualRow:
    """What a row of data looks like in this file, to tell other rows from it."""

    def __init__(self, rows: list[FileRow]) -> None:
        data = [row.cells for row in rows if row.has_values]
        if not data:
            raise ValueError("Found no rows of numbers: the file holds only text.")
        data = [cells for cells in data if not REMARK.match(cells[0])] or data
        widths = [len(cells) for cells in data]
        data = data[(len(data) - 1) // 2 :]  # clear of any title
        self.width = max(multimode(map(len, data)), key=widths.count)
        self.columns = list(zip_longest(*data, fillvalue=""))[: self.width]
        self.kinds = [usual_kind(column) for column in self.columns]
        self.filled = median_low(sum(map(bool, cells[: self.width])) for cells in data)

    def compare(self, row: FileRow) -> tuple[int, int]:
        """How many cells are like the data in their column, and how many are unlike it."""
        like = unlike = 0
        for cell, usual, column in zip(row.cells, self.kinds, self.columns, strict=False):
            if usual == "word":
                like += cell != "" and column.count(cell) > 1
            elif "missing" not in (usual, kind_of(cell)):
                like += kind_of(cell) == usual
                unlike += kind_of(cell) != usual
        return like, unlike

    def is_names(self, row: FileRow) -> bool:
        like, unlike = self.compare(row)
        return unlike > 0 and like == 0

    def is_full(self, row: FileRow) -> bool:
        """A first column of labels often has no name."""
        return 1 + sum(map(bool, row.cells[1 : self.width])) >= self.filled

    def is_lone(self, row: FileRow) -> bool:
        return len(row.filled) == 1 and not self.is_full(row)

    def is_units(self, row: FileRow) -> bool:
        dashes = row.cells.count("-") == len(row.filled) > 1  # how "no unit" is written
        return dashes or (all(map(_UNITS.fullmatch, row.cells)) and self.is_names(row))

    def is_heading(self, row: FileRow) -> bool:
        """Whether a row below the header goes on with it."""
        wordy = self.is_names(row) and not row.has_values and not self.is_comment(row)
        return wordy or self.is_units(row)

    def is_title(self, row: FileRow) -> bool:
        """Whether a row at the top of a table with no header is no part of it."""
        like, unlike = self.compare(row)
        odd = len(row.cells) != self.width
        return self.is_comment(row) or (odd and not like) or (unlike > 0 and (odd or not like))

    def is_comment(self, row: FileRow) -> bool:
        if len(row.cells) != self.width:
            return row.cells[0].startswith(("#", "%", "//"))
        if not COMMENT.match(row.cells[0]):
            return False
        return self.kinds[0] != "word" or not row.has_values  # "# 1 Main St, 20" is data

    def is_footnote(self, row: FileRow, set_apart: bool) -> bool:
        """Whether a row at the end of the file is a sentence, and cannot be a row of the table."""
        text, odd = " ".join(row.filled), len(row.cells) != self.width
        if REMARK.match(text):
            return not COMMENT.match(text)  # `is_comment` has judged those
        is_one_text = len(row.filled) == 1 or (odd and not self.compare(row)[0])
        is_sentence = is_one_text and bool(_SENTENCE.match(text))
        return is_sentence and (odd or set_apart or self.is_names(row))

    def has_numbers_as_names(self, row: FileRow) -> bool:
        """Whether a first row such as 2019, 2020, 2021 is unlike the numbers below it."""
        pairs = list(zip(row.cells, self.columns, strict=False))
        numbers = [(cell, column) for cell, column in pairs if kind_of(cell) == "number"]
        if not numbers or self.filled == 1 or not all(cell.isdecimal() for cell, _ in numbers):
            return False
        names = [float(cell) for cell, _ in numbers]
        labelled = any(kind_of(cell) == "word" and column.count(cell) < 2 for cell, column in pairs)
        years = len(names) > 1 and names[0] >= 1800 and names[-1] <= 2100
        counted = len(names) > 1 and names == list(range(len(names))) and self.width > 2
        far = all(_stands_out(cell, column) for cell, column in numbers)
        return names == sorted(set(names)) and (labelled or years or counted or far)


class Layout:
    """`names` has "" for a column with no name. The data is in rows `start` to `end`, or to the
    end of the file if `end` is None. Sets `reading.header` if the user has not."""

    def __init__(self, rows: Iterator[FileRow], reading: Reading) -> None:
        top = reading.first_rows = _first_rows(rows, reading.header or 0)
        if reading.header is None:
            reading.header = _find_header(top, reading)
        header = next((row for row in top if row.number == reading.header), None)
        if reading.header and not header:
            raise ValueError(f"header={reading.header!r}: there is no such row, or it is empty.")

        below = [row for row in top if row.number > reading.header]
        self.end = next((row.number - 1 for row in _later_headers(below)), None)
        if self.end:
            reading.notes.append(f"Left out the table that starts in row {self.end + 1}.")
            below = [row for row in below if row.number <= self.end]
        self.usual = usual = UsualRow(below)
        skipped = list(takewhile(usual.is_heading if header else usual.is_title, below))
        reading.left_out(top[: top.index(header)] if header else skipped, "titles")
        reading.left_out(skipped if header else [], "units")
        self.sample = below[len(skipped) :] or below
        self.start = self.sample[0].number

        self.names = _names(header) if header else [""] * usual.width
        while len(self.names) > usual.width and not self.names[-1]:
            self.names.pop()
        if len(self.names) + 1 == usual.width and self._has_row_labels(reading):
            self.names.insert(0, "")

    def _has_row_labels(self, reading: Reading) -> bool:
        """R writes a label or a number before each row, and no name above them."""
        labels = [row.cells[0] for row in self.sample]
        if len(set(labels)) < len(labels) or self.usual.kinds[-1] == "missing":
            return False
        counted = labels == [str(i) for i in range(1, len(labels) + 1)]
        spaced = reading.separator in (" ", "\t")
        return reading.labels_quoted or (spaced and (counted or self.usual.kinds[0] == "word"))


def _first_rows(rows: Iterator[FileRow], header: int) -> list[FileRow]:
    """Enough rows to judge by, however many comments come before them."""
    found: list[FileRow] = []
    count = 0
    for row in islice(filterfalse(is_blank, rows), 20 * SAMPLE_ROWS):
        check_limit(len(row.cells), MAX_COLUMNS, "columns")
        found.append(row)
        count += row.number > header and not COMMENT.match(row.cells[0])
        if count >= min(SAMPLE_ROWS, 10 + SAMPLE_CELLS // len(row.cells)):
            break
    return found


def _find_header(rows: list[FileRow], reading: Reading) -> int:
    """The number of the row that names the columns, or 0 if the data starts without one."""
    usual, spaced = UsualRow(rows), reading.separator == " "
    first = rows.index(_first_data_row(rows, usual))
    above = [row for row in rows[:first] if not usual.is_lone(row) and usual.compare(row)[1]]
    if spaced:  # any sentence splits into cells here, so names must fit and be next to the data
        near = rows[:first][-3:]
        above = [row for row in above if row in near and usual.width - len(row.cells) in (0, 1)]
    wordy = [row for row in above if usual.is_names(row)]
    names = [row for row in wordy if not COMMENT.match(row.cells[0])]
    names = _likeliest(names or [row for row in wordy if _fits_as_comment(row, usual)], usual, rows)

    doubts = [row for row in names if _may_be_a_sentence(row, spaced)]
    doubts += _later_headers(rows[first:])
    if not any(usual.is_full(row) or len(row.cells) + 1 == usual.width for row in names):
        mixed = [row for row in above if row not in wordy and len(row.cells) == usual.width]
        doubts += [row for row in mixed if not REMARK.match(row.cells[0])]
        doubts += [rows[first]] if usual.has_numbers_as_names(rows[first]) else []
    if not doubts and len(names) < 2:
        return names[0].number if names else 0

    choices = sorted({row.number: row for row in names + doubts}.values())[-10:]
    or_none = [0] if all(row in doubts for row in names) else []
    reason = f"It is not clear which row names the columns. It may be {describe(choices)}"
    reason += ", or there may be none (0)." if or_none else "."
    return reading.ask("header", [row.number for row in choices] + or_none, reason)


def _fits_as_comment(row: FileRow, usual: UsualRow) -> bool:
    """As "# x y" does: a cell for each column, and none of more than two words."""
    return len(row.cells) == usual.width and all(name.count(" ") < 2 for name in _names(row))


def _may_be_a_sentence(row: FileRow, spaced: bool) -> bool:
    if not COMMENT.match(row.cells[0]):
        return spaced and bool(_PROSE.fullmatch(" ".join(row.cells)))
    if spaced:
        return not all(map(_SYMBOL.fullmatch, _names(row)))
    return any(" " in name for name in _names(row))


def _first_data_row(rows: list[FileRow], usual: UsualRow) -> FileRow:
    """The first that is nearly all like the data. A shorter one may be a detail: Samples, 20."""
    for row in rows:
        like, unlike = usual.compare(row)
        is_long = 2 * like > usual.filled or (like > 0 and usual.is_full(row))
        if is_long and like > 2 * unlike and not usual.is_title(row):
            return row
    return next(row for row in rows if row.has_values)


def _likeliest(names: list[FileRow], usual: UsualRow, rows: list[FileRow]) -> list[FileRow]:
    """Of the rows of names, those that fit the table best and are nearest to it."""
    names = [row for row in names if len(row.cells) == usual.width] or names
    names = [row for row in names if not usual.is_units(row)] or names[:1]
    names = [row for row in names if usual.is_full(row)] or names
    numbers = {row.number for row in rows}
    apart = [i for i, row in enumerate(names) if row.number - 1 not in numbers]
    return names[max(apart, default=0) :]  # an empty row ends the titles


def _later_headers(rows: list[FileRow]) -> list[FileRow]:
    """Full rows of names between rows of values, after an empty row or a title."""
    with_values = [i for i, row in enumerate(rows) if row.has_values]
    between = rows[with_values[0] : with_values[-1]] if with_values else []
    wordy = [(before, row) for before, row in pairwise(between) if not row.has_values]
    if not wordy:
        return []
    usual = UsualRow(rows)
    apart = [row for before, row in wordy if not row.follows(before) or usual.is_lone(before)]
    full = [row for row in apart if usual.is_full(row) and not REMARK.match(row.cells[0])]
    return [row for row in full if usual.is_names(row) and len(row.cells) == usual.width]


def _names(header: FileRow) -> list[str]:
    first = re.sub(r"^#+ *(?=\w)(?!of )", "", header.cells[0])  # as in "# x, y"
    return [" ".join(name.replace(STORED, "").split()) for name in [first, *header.cells[1:]]]


def _stands_out(whole: str, column: tuple[str, ...]) -> bool:
    """Whether a whole number is above fractions, or above much shorter numbers."""
    wholes = [cell for cell in column if cell.lstrip("-").isdecimal()]
    return all(float(whole) > 10 * abs(float(cell)) for cell in wholes)
