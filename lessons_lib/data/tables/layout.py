"""Which row names the columns, and which rows are data. Each is judged beside the usual row."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import dropwhile, islice, zip_longest
from statistics import median_low, multimode
from typing import Literal

from lessons_lib.data.tables import spelling
from lessons_lib.data.tables.reading import SAMPLE_ROWS, FileRow, Reading, check_limit, describe
from lessons_lib.data.tables.spelling import COMMENT, NOTE, REMARK, has_values, kind_of
from lessons_lib.data.tables.text_file import TextFile

# "names" has a word for each column of values, and "words" for only some; "mixed" has values too.
# "short" is like the data as far as it goes: a row with gaps, or a detail such as Samples, 20.
Role = Literal["comment", "units", "names", "words", "mixed", "short", "data"]

_SENTENCE = re.compile(r"[^\W\d]+: |\D\S* \S+ \S")
_PROSE = re.compile(r".* (?:the|is|are|was|were|of|on|by|for|and|from|with) .*|.*[a-z]{4}[.:]")
_SYMBOL = re.compile(r"\w|\S*[\d_(\[/]\S*")  # x, T_1 or v(m/s): no word of a sentence


class UsualRow:
    """What a row of data looks like in this file."""

    def __init__(self, rows: list[FileRow], file: TextFile) -> None:
        data = [row.cells for row in rows if has_values(row.cells)]
        if not data:
            raise ValueError("Found no rows of numbers: the file holds only text.")
        data = [cells for cells in data if not REMARK.match(cells[0])] or data
        later = data[(len(data) - 1) // 2 :]  # clear of any title
        self.width = max(multimode(map(len, later)), key=list(map(len, data)).count)
        self.columns = list(zip_longest(*later, fillvalue=""))[: self.width]
        self.kinds = [spelling.usual_kind(column) for column in self.columns]
        self.filled = median_low(sum(map(bool, cells[: self.width])) for cells in later)
        self.is_spaced, self.has_labels = file.separator == " ", self.kinds[0] == "word"
        # R writes a label or a number before each row, and no name above them.
        labels = [cells[0] for cells in data if len(cells) == self.width]
        are_labels = self.has_labels or labels == [str(i + 1) for i in range(len(labels))]
        is_like_r = file.has_quoted_labels or (file.separator in " \t" and are_labels)
        self.is_from_r = is_like_r and len(set(labels)) == len(labels) and any(self.columns[-1])

    def role(self, row: FileRow) -> Role:
        """Judged by how many cells are like the data in their column, and how many unlike it."""
        like, unlike = 0, sum(kind_of(cell) == "word" for cell in row.cells[self.width :])
        for cell, usual, column in zip(row.cells, self.kinds, self.columns, strict=False):
            if usual == "word":
                like += cell != "" and column.count(cell) > 1
            elif "missing" not in (usual, kind_of(cell)):
                like += kind_of(cell) == usual
                unlike += kind_of(cell) != usual
        is_even = len(row.cells) == self.width
        is_full = 1 + sum(map(bool, row.cells[1:])) >= self.filled  # labels often have no name
        is_full = is_full or 3 * sum(map(bool, row.cells)) > 2 * self.filled

        if COMMENT.match(row.cells[0]) or (not is_even and row.cells[0].startswith(("#", "%"))):
            is_label = is_even and self.has_labels and not self.is_spaced  # such as "# 1 Main St"
            return "data" if is_label and has_values(row.cells) else "comment"
        if set(row.cells) == {"-"} or (unlike and all(map(spelling.UNITS.fullmatch, row.cells))):
            return "units"
        if like > 2 * unlike and (is_even or not unlike):
            return "data" if is_full else "short"
        if like or not unlike:
            return "mixed" if like else "short"
        if any(map(any, self.columns[len(row.cells) :])):  # it stops before the data does
            return "names" if self.is_from_r and len(row.cells) + 1 == self.width > 2 else "words"
        return "names" if is_full else "words"

    def goes_with_header(self, row: FileRow) -> bool:
        """Units, say. A word beside a value is a mistake in the data, to be asked about."""
        role = self.role(row)
        is_wordy = role in ("names", "words") and not has_values(row.cells)
        return is_wordy or role in ("comment", "units")

    def is_title(self, row: FileRow, reading: Reading) -> bool:
        """Whether a row at the top of a table with no header is no part of it."""
        role, is_even = self.role(row), len(row.cells) == self.width
        if role == "data" or kind_of(row.cells[0]) != "word":
            return False
        if role == "short" and is_even:
            return _is_remark(row, reading)
        return role != "mixed" or not is_even or _is_detail(row) or self.is_prose(row)

    def is_prose(self, row: FileRow) -> bool:
        """A sentence that spaces have split into cells, or that is alone in its row."""
        return (self.is_spaced or not any(row.cells[1:])) and bool(_PROSE.fullmatch(row.text))


class Layout:
    """`names` has "" for a column with no name. `sample` is the first rows from the start of the
    data on. Sets `reading.header` if the user has not."""

    def __init__(self, file: TextFile, reading: Reading) -> None:
        top = reading.first_rows = _first_rows(file, reading.header or 0)
        if reading.header is None:
            reading.header = _find_header(top, UsualRow(top, file), reading)
        header = next((row for row in top if row.number == reading.header), None)
        if reading.header and not header:
            raise ValueError(f"header={reading.header!r}: there is no such row, or it is empty.")

        below = [row for row in top if row.number > reading.header]
        self.usual = usual = UsualRow(below, file)
        is_heading = usual.goes_with_header if header else partial(usual.is_title, reading=reading)
        self.sample = list(dropwhile(is_heading, below)) or below
        reading.left_out(top[: top.index(header or self.sample[0])], "titles")
        reading.left_out(below[: -len(self.sample)] if header else [], "units")

        self.names = _names(header) if header else [""] * usual.width
        while len(self.names) > usual.width and not self.names[-1]:
            self.names.pop()
        if usual.is_from_r and len(self.names) + 1 == usual.width:
            self.names.insert(0, "")

    def data_rows(self, file: TextFile, reading: Reading) -> Iterator[FileRow]:
        """All but comments, and the sentences below the table."""
        comments: list[FileRow] = []
        footnotes: list[FileRow] = []  # unless data follows
        doubts: list[FileRow] = []
        start = next_number = self.sample[0].number
        for row in dropwhile(lambda row: row.number < start, file.rows()):
            # A row that starts and ends with a digit is spared the longer test.
            is_plain = row.cells[0][:1].isdigit() and row.cells[-1][-1:].isdigit()
            role = "data" if is_plain else self.usual.role(row)
            set_apart = row.number > next_number  # from the data, by an empty row or a title
            is_odd = set_apart or len(row.cells) != self.usual.width
            is_wordy = role in ("names", "words") or (is_odd and not has_values(row.cells))
            is_label = self.usual.has_labels and row.cells[0] != self.names[0]  # "Bo, absent"
            if role == "comment":
                comments.append(row)
            elif NOTE.match(row.cells[0]) or (is_wordy and _SENTENCE.match(row.text)):
                footnotes.append(row)
            elif role == "names" and set_apart and not is_label:
                raise ValueError(f"Another table seems to start in {row}. Save each on its own.")
            elif not (footnotes or any(row.cells[1:])) and self.usual.is_prose(row):
                doubts.append(row)  # or a label with no values, such as Isle of Man
            else:
                yield from [*doubts, *footnotes, row]
                doubts, footnotes = [], []
            if len(row.cells) == self.usual.width and role != "comment":
                next_number = row.number + 1 + row.text.count("\n")
        if doubts and not _is_remark(doubts[0], reading):
            yield from doubts
            doubts = []
        reading.left_out(sorted(comments + doubts + footnotes), "remarks")


def _first_rows(file: TextFile, header: int) -> list[FileRow]:
    """Enough rows to judge by, not counting comments; fewer if they are wide."""
    found, count = [], 0
    for row in islice(file.rows(), 20 * SAMPLE_ROWS):
        check_limit(len(row.cells), "columns")
        found.append(row)
        count += row.number > header and not COMMENT.match(row.cells[0])
        if count >= min(SAMPLE_ROWS, 10 + 10_000 // len(row.cells)):
            break
    return found


def _find_header(rows: list[FileRow], usual: UsualRow, reading: Reading) -> int:
    """The number of the row that names the columns, or 0 if the data starts without one."""
    first = next((i for i, row in enumerate(rows) if usual.role(row) == "data"), len(rows) - 1)
    above = rows[:first]
    if usual.is_spaced:  # any sentence splits into cells here, so names must be near and must fit
        above = [row for row in above[-3:] if usual.width - len(row.cells) in (0, 1)]
    above = [row for row in above if not (REMARK.match(row.text) and has_values(row.cells))]
    details = [row for row in above if _is_detail(row)]  # titles, or names for just two columns
    above = [row for row in above if row not in details]

    def having(role: Role) -> list[FileRow]:
        found = [row for row in above if usual.role(row) == role]
        return [row for row in found if len(row.cells) == usual.width] or found

    # A comment may hold the names if it has a short one for each column, as "# x y" has.
    comments = [row for row in having("comment") if len(row.cells) == usual.width]
    comments = [row for row in comments if all(0 < len(name.split()) < 3 for name in _names(row))]
    symbols = [row for row in comments if all(map(_SYMBOL.fullmatch, _names(row)))]
    names = having("names") or having("units")[:1] or symbols
    gaps = {row.number: row.number - i for i, row in enumerate(rows)}  # an empty row ends titles
    names = [row for row in names if gaps[row.number] == gaps[names[-1].number]]

    doubts = [row for row in names if usual.width > 1 and usual.is_prose(row)]
    if usual.is_from_r and names and gaps[names[-1].number] < gaps[rows[first].number]:
        doubts += [row for row in names if len(row.cells) < usual.width]  # R leaves no empty row
    if not names:
        doubts = comments + [row for row in having("mixed") if len(row.cells) == usual.width]
        doubts += [row for row in having("words") if any(row.cells[1:])]
        doubts += details if usual.filled <= 2 else []
        doubts += [row for row in rows[first:10] if usual.role(row) == "names"]
        doubts += [rows[first]] if _has_numbers_as_names(rows[first], usual) else []
    else:  # m, h is a row of units only if it is right below the names
        bare = [row for row in having("units") if all(map(str.isalpha, row.cells))]
        names += [row for row in bare if gaps[row.number] > gaps[names[-1].number]]
    if not doubts and len(names) < 2:
        return names[0].number if names else 0
    choices = sorted({row.number: row for row in names + doubts}.values())[-10:]
    reason = f"It is not clear which row names the columns. It may be {describe(choices)}"
    reason += ", or there may be none (0)." if doubts else "."
    numbers = [row.number for row in choices]
    return int(reading.ask("header", [*numbers, 0] if doubts else numbers, reason))


def _is_detail(row: FileRow) -> bool:
    """Such as "Rate, 5" or "Ann, Date:, 2024-01-04"."""
    is_keyed = not any(row.cells[2:]) or any(cell.endswith(":") for cell in row.cells)
    return is_keyed and has_values(row.cells) and kind_of(row.cells[0]) == "word"


def _is_remark(row: FileRow, reading: Reading) -> bool:
    reason = f"It is not clear whether {row} is a remark to leave out, or data with gaps to pad."
    return bool(reading.ask("ragged", ("skip", "pad"), reason) == "skip")


def _has_numbers_as_names(row: FileRow, usual: UsualRow) -> bool:
    """Whether a row has rising whole numbers, such as 2019, 2020, and is unlike the data."""
    cells = row.cells[: usual.width]
    numbers = {i: cell for i, cell in enumerate(cells) if kind_of(cell) == "number"}
    if not numbers or usual.filled == 1 or not all(map(str.isdecimal, numbers.values())):
        return False
    names = list(map(float, numbers.values()))
    has_corner = not has_values(row.cells[:1]) and usual.columns[0].count(row.cells[0]) < 2
    is_large_or_counted = len(names) > 1 and (names[0] >= 100 or names[:3] == [0, 1, 2])
    over_fractions = not any(cell.isdecimal() for i in numbers for cell in usual.columns[i])
    return names == sorted(set(names)) and (has_corner or is_large_or_counted or over_fractions)


def _names(header: FileRow) -> list[str]:
    first = re.sub(r"^#+ *(?=\w)(?!of )", "", header.cells[0])  # as in "# x, y"
    return [" ".join(name.split()) for name in [first, *header.cells[1:]]]
