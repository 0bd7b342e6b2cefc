"""Which rows name the columns, which are data, and which are titles, notes or totals."""

import re
from collections import Counter
from itertools import islice, pairwise, repeat, takewhile, zip_longest

import numpy as np

from lessons_lib.data.reading import MAX_CELLS, MAX_COLUMNS, AmbiguousTable, Reading, check_limit
from lessons_lib.data.rows import SAMPLE_ROWS, SEP, Row, Rows, backwards, describe, select
from lessons_lib.data.spelling import REMARK, is_value, kinds, usual_kind

_PLAIN_NUMBER = re.compile(r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?")
_RULE = re.compile(rf"(?:{SEP}|(?:[-=_:+]{{3,}}+|```\w*+)(?![^{SEP}]))++")
_STATISTIC = r"totals?|sum|summe|gesamt|mean|average|avg|median|std|st\.? ?dev"
_TOTAL = re.compile(rf"{SEP}*+(?=[a-z])(?:grand |sub-?)?(?:{_STATISTIC})\b", re.IGNORECASE)
_SENTENCE = re.compile(r"[^\W\d]+: |\D\S* \S+ \S")
_UNIT = r"(?:[nµμumcdhkMG]?(?:m|g|s|l|L|A|V|W|J|N|K|Pa|Hz|Ω|mol|pc)|min|h|in|ft|lb|ppm|°[CF]?)"
_UNITS = re.compile(rf"\(\D.*\)|\[.*\]|{_UNIT}(?:[/·]{_UNIT})?(?:\^?[23²³])?|[-%$€£]|[uU]nits?|")


def trim_to_data(rows: Rows, reading: Reading) -> list[str]:
    """Name each column ("" if it has no name), and keep only data rows, all of that length."""
    for rule in select(rows, _RULE.fullmatch):
        rows[rule.number] = ""
    check_limit(max(map(str.count, rows, repeat(SEP))) + 1, MAX_COLUMNS, "columns")
    top = _Top(list(islice(select(rows), SAMPLE_ROWS)))
    number = top.find_header(rows) if reading.header is None else reading.header
    header = next((row for row in select(rows) if row.number == number), None) if number else None
    if number and not header:
        raise ValueError(f"header={number!r}: there is no such row, or it is empty.")
    above = takewhile(lambda row: row != header if header else top.is_title(row), select(rows))
    reading.leave_out(rows, list(above), "titles")
    if header:
        rows[header.number] = ""
        reading.leave_out(rows, list(filter(top.is_units, islice(select(rows), 1))), "units")
    reading.leave_out(rows, top.remarks(rows), "remarks")
    totals = list(select(rows, _TOTAL.match))
    if 0 < len(totals) < len(rows) - rows.count("") and are_totals(totals, reading):
        reading.leave_out(rows, totals, "totals")
    names = header.cells if header else [""] * top.width
    names[0] = re.sub(r"^#+ *(?=\w)(?!of )", "", names[0])
    while len(names) > top.width and not names[-1]:
        names.pop()
    body = (row.cells for row in select(rows))
    counted = (cells[0] == str(i) and cells[len(names) :] for i, cells in enumerate(body, 1))
    if reading.separator in (" ", "\t") and len(names) + 1 == top.width and all(counted):
        names.insert(0, "")  # R writes row numbers, and no name above them
    _make_one_length(rows, len(names), reading)
    if not any(rows):
        raise ValueError("The file has no rows of data below its header.")
    return names


class _Top:
    """The top of a file, and what its rows of data usually look like."""

    def __init__(self, rows: list[Row]) -> None:
        data = [row.cells for row in rows if any(map(is_value, row.cells))]
        if not data:
            raise ValueError("Found no rows of numbers: the file holds only text.")
        data = [row for row in data if row[0][:1] != "#" and not REMARK.match(row[0])] or data
        data = data[(len(data) - 1) // 2 :]  # clear of any title
        self.rows = rows
        self.width = Counter(map(len, data)).most_common(1)[0][0]
        self.columns = list(zip_longest(*data, fillvalue=""))
        self.kinds = [usual_kind(column) for column in self.columns]
        self.filled = len(self.kinds) - self.kinds.count("missing")

    def evidence(self, row: Row) -> tuple[int, int]:
        """How many cells look like the data below them, and how many look like names."""
        like_data = like_names = 0
        cells = zip(row.cells, kinds(row.cells), self.kinds, self.columns, strict=False)
        for cell, kind, usual, column in cells:
            if usual == "word":
                like_data += cell != "" and column.count(cell) > 1
            elif usual != "missing" and kind != "missing":
                like_data += kind == usual
                like_names += kind != usual
        return like_data, like_names

    def is_title(self, row: Row) -> bool:
        if row.text[0] == "#":
            return row.text[:2] == "# " or not self.evidence(row)[0]
        lone = _filled(row) == 1 < self.filled and not self.evidence(row)[0]
        return lone and bool(self.evidence(row)[1] or len(row.cells) == 1)

    def is_units(self, row: Row) -> bool:
        dashes = row.cells.count("-") == _filled(row) > 1  # how "no unit" is written
        return dashes or (all(map(_UNITS.fullmatch, row.cells)) and self.evidence(row)[1] > 0)

    def remarks(self, rows: Rows) -> list[Row]:
        """Comments, and sentences below the table, but nothing that may be a row of it."""
        found = set(filter(self._is_comment, select(rows, lambda text: "#" in text)))
        for row, before in pairwise(backwards(rows)):
            text = " ".join(filter(None, row.cells))
            fits = len(row.cells) == self.width
            sentence = _filled(row) == 1 < self.filled and _SENTENCE.match(text)
            if REMARK.match(text) and not (fits and row.text[0] == "#"):
                found.add(row)
            elif fits and any(map(is_value, row.cells)):
                break
            elif sentence and (not fits or self.evidence(row)[1] or _apart(before, row)):
                found.add(row)
        return sorted(found)

    def _is_comment(self, row: Row) -> bool:
        if len(row.cells) != self.width:
            return row.text[0] == "#"
        return row.text[:2] == "# " and not any(map(is_value, row.cells[1:]))

    def find_header(self, rows: Rows) -> int:
        """The number of the row that names the columns, or 0 if the data starts without one."""
        labels: list[Row] = []  # rows of names
        mixed: list[Row] = []  # rows of names and values
        data: list[Row] = []
        started = False
        remarks = self.remarks(rows[: self.rows[-1].number + 1])
        for before, row in pairwise([Row(0, ""), *self.rows]):
            like_data, like_names = self.evidence(row)
            wide = _filled(row) > 1 or self.filled == 1 or (not row.cells[0] and self.filled == 2)
            may_name = not (started or like_data) and len(row.cells) == self.width  # as in "# x y"
            if not wide or (row in remarks and not may_name) or (like_data and self.is_title(row)):
                continue
            if like_names and not started:
                (mixed if like_data else labels).append(row)
            elif like_data:
                data.append(row)
                # A short row with no full header above it may be a detail, such as "Samples, 20".
                started |= like_data > 1 or max(map(_filled, [row, *labels[-1:]])) >= self.filled
            elif like_names and _filled(row) >= self.filled and (not labels or _apart(before, row)):
                raise _which_header([*labels[-1:], row], headerless=not labels)
        mixed += [row for row in data[:1] if self._numbers_as_names(row)]
        if mixed and not labels:
            raise _which_header(mixed, headerless=True)
        return self._best(labels, mixed) if labels else 0

    def _best(self, labels: list[Row], mixed: list[Row]) -> int:
        labels = [row for row in labels if row.text[:2] != "# "] or labels[-1:]
        most = max(map(_filled, labels))
        rivals = [row for row in labels if _filled(row) == most]
        rivals = rivals[:1] + [row for row in rivals[1:] if not self.is_units(row)]
        if len(rivals) > 1 and rivals[-1].number - 1 not in {row.number for row in self.rows}:
            rivals = rivals[-1:]  # an empty row sets it apart from the lines above
        most += not rivals[0].cells[0]  # a first column of row labels often has no name
        rivals += [row for row in mixed if _filled(row) > most]
        if len(rivals) > 1:
            raise _which_header(sorted(rivals), headerless=False)
        return rivals[0].number

    def _numbers_as_names(self, row: Row) -> bool:
        """Whether a first row such as 2019, 2020, 2021 is unlike the numbers below it."""
        cells = list(zip(row.cells, kinds(row.cells), self.columns, strict=False))
        pairs = [(cell, column) for cell, kind, column in cells if kind == "number"]
        if not pairs or not all(cell.isdecimal() for cell, _ in pairs):
            return False
        names = [float(cell) for cell, _ in pairs]
        if names != sorted(set(names)) or self.filled == 1:
            return False
        if any(kind == "word" and column.count(cell) < 2 for cell, kind, column in cells):
            return True  # as in: student, 1, 2, 3
        years = len(names) > 1 and names[0] >= 1800 and names[-1] <= 2100
        counted = names == list(range(len(names))) and len(row.cells) > 2 and len(names) > 1
        return years or counted or all(_stands_out(float(cell), column) for cell, column in pairs)


def _stands_out(whole: float, column: tuple[str, ...]) -> bool:
    values = [float(cell) for cell in column if _PLAIN_NUMBER.fullmatch(cell)]
    return not any(value.is_integer() for value in values) or whole > 10 * max(map(abs, values))


def _which_header(rows: list[Row], *, headerless: bool) -> AmbiguousTable:
    return AmbiguousTable(
        f"It is not clear which row names the columns. It may be {describe(rows)}"
        + (", or there may be none (0)." if headerless else "."),
        "header",
        [row.number for row in rows[-10:]] + [0] * headerless,
    )


def _filled(row: Row) -> int:
    return len(cells := row.cells) - cells.count("")


def _apart(before: Row, row: Row) -> bool:
    """Whether an empty row lies between the two."""
    return row.number > before.number + 1 + before.text.count("\n")


def are_totals(rows: list[Row], reading: Reading) -> bool:
    reason = f"Totals or averages would distort a fit, and these look like some: {describe(rows)}."
    return reading.settle("totals", ("skip", "keep"), reason) == "skip"


def _make_one_length(rows: Rows, width: int, reading: Reading) -> None:
    count = len(rows) - rows.count("")
    check_limit(width * count, MAX_CELLS, "cells")
    long, short = list[Row](), list[Row]()
    uneven = np.flatnonzero(np.fromiter(map(str.count, rows, repeat(SEP)), int) != width - 1)
    for row in (Row(number, rows[number]) for number in uneven.tolist() if rows[number]):
        cells = row.text.split(SEP)
        rows[row.number] = SEP.join(cells[:width]) + SEP * (width - len(cells))
        if len(cells) < width or any(cells[width:]):
            (short if len(cells) < width else long).append(row)
    if ragged := long + short:
        reason = f"The table has {width} columns, but not in {describe(sorted(ragged))}."
        if len(long) == count:
            raise ValueError(f"{reason} Name every column, or check separator= and header=.")
        reason += " Such rows can be left out" + ("." if long else ", or padded at their end.")
        if reading.settle("ragged", ["skip"] if long else ["skip", "pad"], reason) == "skip":
            reading.leave_out(rows, ragged, "too long or short")
