"""Which rows name the columns, which are data, and which are titles, notes or totals."""

import re
from collections import Counter
from itertools import takewhile, zip_longest

from lessons_lib.data.reading import (
    MAX_CELLS,
    MAX_COLUMNS,
    SAMPLE_ROWS,
    AmbiguousTable,
    Reading,
    Row,
    check_limit,
    describe,
)
from lessons_lib.data.spelling import PLAIN_NUMBER, REMARK, is_value, kind, usual_kind

_RULE = re.compile(r"[-=_:+]{3,}|```\w*|")
_TOTAL = re.compile(
    r"(?:grand |sub-?)?(?:totals?|sum|summe|gesamt|mean|average|avg|median|std|st\.? ?dev)\b",
    re.IGNORECASE,
)
_SENTENCE = re.compile(r"[^\W\d]+: |\D\S* \S+ \S")
_UNIT = r"(?:[nµμumcdhkMG]?(?:m|g|s|l|L|A|V|W|J|N|K|Pa|Hz|Ω|mol|pc)|min|h|in|ft|lb|ppm|°[CF]?)"
_UNITS = re.compile(rf"\(\D.*\)|\[.*\]|{_UNIT}(?:[/·]{_UNIT})?(?:\^?[23²³])?|[-%$€£]|[uU]nits?|")


def names_and_body(rows: list[Row], reading: Reading) -> tuple[list[str], list[Row]]:
    """A name for each column ("" if it has none), and the data rows, all of that length."""
    rows = [row for row in rows if not _is_rule(row)]
    check_limit(max((len(row.cells) for row in rows), default=0), MAX_COLUMNS, "columns")
    top = _Top(rows[:SAMPLE_ROWS])
    number = top.find_header() if reading.header is None else reading.header
    header = next((row for row in rows if row.number == number), None)
    if number and not header:
        raise ValueError(f"header={number!r}: there is no such row, or it is empty.")
    above = list(takewhile(lambda row: row.number < number if header else top.is_title(row), rows))
    reading.leave_out(above, "titles")
    body = rows[len(above) + bool(header) :]
    if header and body and top.is_units(body[0]):
        reading.leave_out([body.pop(0)], "units")
    body = _without_totals(_without(body, top.remarks(body), "remarks", reading), reading)
    names = list(header.cells) if header else [""] * top.width
    names[0] = re.sub(r"^#+ *(?=\w)(?!of )", "", names[0])
    while len(names) > top.width and not names[-1]:
        names.pop()
    counted = (row.cells[0] == str(i) and row.cells[len(names) :] for i, row in enumerate(body, 1))
    if reading.separator in (" ", "\t") and len(names) + 1 == top.width and all(counted):
        names.insert(0, "")  # R writes row numbers, and no name above them
    body = _of_one_length(body, len(names), reading)
    if not body:
        raise ValueError("The file has no rows of data below its header.")
    return names, body


class _Top:
    """The top of a file, and what its rows of data usually look like."""

    def __init__(self, rows: list[Row]) -> None:
        data = [row.cells for row in rows if any(map(is_value, row.cells))]
        if not data:
            raise ValueError("Found no rows of numbers: the file holds only text.")
        data = [
            cells for cells in data if cells[0][:1] != "#" and not REMARK.match(cells[0])
        ] or data
        data = data[(len(data) - 1) // 2 :]  # clear of any title
        self.rows = rows
        self.width = Counter(map(len, data)).most_common(1)[0][0]
        self.columns = list(zip_longest(*data, fillvalue=""))
        self.kinds = [usual_kind(column) for column in self.columns]
        self.filled = len(self.kinds) - self.kinds.count("missing")

    def evidence(self, row: Row) -> tuple[int, int]:
        """How many cells look like the data below them, and how many look like names."""
        like_data = like_names = 0
        for cell, usual, column in zip(row.cells, self.kinds, self.columns, strict=False):
            if usual == "word":
                like_data += cell != "" and column.count(cell) > 1
            elif usual != "missing" and kind(cell) != "missing":
                like_data += kind(cell) == usual
                like_names += kind(cell) != usual
        return like_data, like_names

    def is_title(self, row: Row) -> bool:
        like_data, like_names = self.evidence(row)
        if row.cells[0][:1] == "#":
            return not like_data or row.cells[0][:2] == "# "
        lone = _filled(row) == 1 < self.filled and not like_data
        return lone and bool(like_names or len(row.cells) == 1)

    def is_units(self, row: Row) -> bool:
        dashes = row.cells.count("-") == _filled(row) > 1  # how "no unit" is written
        return dashes or (all(map(_UNITS.fullmatch, row.cells)) and self.evidence(row)[1] > 0)

    def remarks(self, body: list[Row]) -> list[Row]:
        """Comments, and sentences below the table, but nothing that may be a row of it."""
        found = {row for row in body if self._is_comment(row)}
        for before, row in zip(reversed(body[:-1]), reversed(body), strict=False):
            text = " ".join(filter(None, row.cells))
            fits = len(row.cells) == self.width
            sentence = _filled(row) == 1 < self.filled and _SENTENCE.match(text)
            if REMARK.match(text) and not (fits and row.cells[0][:1] == "#"):
                found.add(row)
            elif fits and any(map(is_value, row.cells)):
                break
            elif sentence and (not fits or self.evidence(row)[1] or _apart(before, row)):
                found.add(row)
        return sorted(found)

    def _is_comment(self, row: Row) -> bool:
        if len(row.cells) != self.width:
            return row.cells[0][:1] == "#"
        return row.cells[0][:2] == "# " and not any(map(is_value, row.cells[1:]))

    def find_header(self) -> int:
        """The number of the row that names the columns, or 0 if the data starts without one."""
        labels: list[Row] = []  # rows of names
        mixed: list[Row] = []  # rows of names and values
        data: list[Row] = []
        started = False
        remarks = self.remarks(self.rows)
        for before, row in zip([Row(0, ()), *self.rows], self.rows, strict=False):
            like_data, like_names = self.evidence(row)
            wide = _filled(row) > 1 or self.filled == 1 or (not row.cells[0] and self.filled == 2)
            may_name = (
                not (started or like_data) and len(row.cells) == self.width
            )  # as "# x y" does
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
        if labels:
            return self._best(labels, mixed)
        if mixed:
            raise _which_header(mixed, headerless=True)
        return 0

    def _best(self, labels: list[Row], mixed: list[Row]) -> int:
        labels = [row for row in labels if row.cells[0][:2] != "# "] or labels[-1:]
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
        cells = zip(row.cells, self.columns, strict=False)
        pairs = [(cell, column) for cell, column in cells if kind(cell) == "number"]
        if not pairs or not all(cell.isdecimal() for cell, _ in pairs):
            return False
        names = [float(cell) for cell, _ in pairs]
        if names != sorted(set(names)) or self.filled == 1:
            return False
        if any(
            kind(cell) == "word" and c.count(cell) < 2
            for cell, c in zip(row.cells, self.columns, strict=False)
        ):
            return True  # as in: student, 1, 2, 3
        years = len(names) > 1 and names[0] >= 1800 and names[-1] <= 2100
        counted = names == list(range(len(names))) and len(row.cells) > 2 and len(names) > 1
        return years or counted or all(_stands_out(float(cell), column) for cell, column in pairs)


def _stands_out(whole: float, column: tuple[str, ...]) -> bool:
    values = [float(cell) for cell in column if PLAIN_NUMBER.fullmatch(cell)]
    return not any(value.is_integer() for value in values) or whole > 10 * max(map(abs, values))


def _which_header(rows: list[Row], *, headerless: bool) -> AmbiguousTable:
    return AmbiguousTable(
        f"It is not clear which row names the columns. It may be {describe(rows)}"
        + (", or there may be none (0)." if headerless else "."),
        "header",
        [row.number for row in rows[-10:]] + [0] * headerless,
    )


def _filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def _apart(before: Row, row: Row) -> bool:
    """Whether an empty row lies between the two."""
    return row.number > before.number + 1 + "".join(before.cells).count("\n")


def _is_rule(row: Row) -> bool:
    return all(map(_RULE.fullmatch, row.cells))


def _without(body: list[Row], rows: list[Row], what: str, reading: Reading) -> list[Row]:
    reading.leave_out(rows, what)
    numbers = {row.number for row in rows}
    return [row for row in body if row.number not in numbers]


def _without_totals(body: list[Row], reading: Reading) -> list[Row]:
    totals = [row for row in body if _TOTAL.match(next(filter(None, row.cells)))]
    if totals and len(totals) < len(body) and are_totals(totals, reading):
        return _without(body, totals, "totals", reading)
    return body


def are_totals(rows: list[Row], reading: Reading) -> bool:
    reason = f"Totals or averages would distort a fit, and these look like some: {describe(rows)}."
    return reading.settle("totals", ("skip", "keep"), reason) == "skip"


def _of_one_length(body: list[Row], width: int, reading: Reading) -> list[Row]:
    check_limit(width * len(body), MAX_CELLS, "cells")
    long = [row for row in body if any(row.cells[width:])]
    if ragged := long + [row for row in body if len(row.cells) < width]:
        reason = f"The table has {width} columns, but not in {describe(sorted(ragged))}."
        if len(long) == len(body):
            raise ValueError(f"{reason} Name every column, or check separator= and header=.")
        reason += " Such rows can be left out" + ("." if long else ", or padded at their end.")
        if reading.settle("ragged", ["skip"] if long else ["skip", "pad"], reason) == "skip":
            body = _without(body, ragged, "too long or short", reading)
    return [
        row if len(row.cells) == width else Row(row.number, (row.cells + ("",) * width)[:width])
        for row in body
    ]
