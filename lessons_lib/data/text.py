"""The rows of a text file: which separator it uses, and the cells between."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from lessons_lib.data.reading import (
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_ROWS,
    SAMPLE_ROWS,
    Reading,
    Row,
    check_limit,
    describe,
)
from lessons_lib.data.spelling import is_value

_NOT_A_TABLE = re.compile(r'\A\s*(?:%PDF|<[!?a-zA-Z][^,;\t\n]*>|\{|\[\s*[\[{"])|[\x00-\x08]')
_WORD = re.compile(r'"([^"]*)"|((?:^# +)?[^ \t\r\n]+)')
_PHRASE = re.compile(r'"([^"]*)"|(\S+(?: \S+)*)')  # ends at two spaces


def text_rows(data: bytes, reading: Reading) -> list[Row]:
    """The rows that are not empty. Sets `reading.separator` if the user has not."""
    from bs4.dammit import UnicodeDammit

    given = [reading.encoding] if reading.encoding else []
    decoded = UnicodeDammit(data, given, user_encodings=["utf-8", "windows-1252"])
    text = (decoded.unicode_markup or "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    if _NOT_A_TABLE.search(text[:10_000]):
        raise ValueError(
            "The file is not a table in CSV, plain text or xlsx. Save it as one of those "
            "(an old .xls too), or pass encoding= if it is text in an unusual encoding."
        )
    if decoded.original_encoding != "utf-8":
        reading.notes.append(f"Read as {decoded.original_encoding} text.")
    check_limit(text.count("\n"), MAX_ROWS, "rows")
    lines = text.split("\n")
    if declared := re.fullmatch(r'"?sep=(.)"?[,;]*', lines[0], re.IGNORECASE):
        reading.separator, lines[0] = reading.separator or declared[1], ""
    check_limit(max(map(len, lines)), 100 * MAX_COLUMNS, "characters in one row")
    reading.separator = separator = reading.separator or _find_separator(lines, reading)
    if separator != " ":
        check_limit(text.count(separator), MAX_CELLS, "cells")
        return list(_delimited(lines, separator))
    check_limit(sum(len(line.split()) for line in lines), MAX_CELLS, "cells")
    return _spaced([(n, line) for n, line in enumerate(lines, 1) if line.strip()])


def _find_separator(lines: list[str], reading: Reading) -> str:
    top = list(islice((s for s in lines if s.strip() and s[:2] != "# "), SAMPLE_ROWS))
    data = [line for line in top if re.search(r"\d", line)]
    data = data[len(data) // 2 :]  # clear of any title

    def splits(line: str, separator: str) -> bool:
        with suppress(csv.Error):
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            return len(cells) > 1 and any(is_value(cell.strip()) for cell in cells)
        return False

    counts = {mark: sum(splits(line, mark) for line in data) for mark in "\t;|,"}
    separator = next((mark for mark, n in counts.items() if 2 * n >= len(data) and n), None)
    if separator is None:
        alone = sum(is_value(line.strip()) for line in data)
        spaced = sum(any(map(is_value, line.split())) for line in data)
        return " " if 2 * alone < len(data) <= 2 * spaced else max(counts, key=counts.__getitem__)
    with_commas = [[word for word in line.split() if "," in word] for line in data]
    if separator != "," or not all(is_value(word) for words in with_commas for word in words):
        return separator
    # Every comma could be inside a number, as in "1,5 2,5". A header with commas rules that out.
    if any(len(words) > 1 for words in with_commas):
        return " "
    if "," in top[0] or any(re.search(r"\D,|,\D", line) for line in top):
        return ","
    reason = f"In {data[0]!r} the comma may separate columns (',') or be part of a number (' ')."
    return reading.settle("separator", ", ", reason)


def _delimited(lines: list[str], separator: str) -> Iterator[Row]:
    ended = (line + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in reader:
            if reader.line_num > number:  # ditto marks, say, would swallow the rows between them
                parts = [line.split(separator) for line in lines[number - 1 : reader.line_num]]
                if all(len(part) == len(cells) and any(map(is_value, part)) for part in parts):
                    raise csv.Error
            if any(stripped := tuple(map(str.strip, cells))):
                yield Row(number, stripped)
            number = reader.line_num + 1
    except csv.Error as error:
        where = describe([Row(number, (lines[number - 1],))])
        raise ValueError(f'A quotation mark (") in {where} does not enclose a cell.') from error


def _spaced(lines: list[tuple[int, str]]) -> list[Row]:
    """Split at spaces; failing that at wider gaps; failing that where the columns line up."""

    def split(pattern: re.Pattern[str], lines: Iterable[tuple[int, str]]) -> list[Row]:
        return [Row(n, tuple(map("".join, pattern.findall(line)))) for n, line in lines]

    top = split(_WORD, lines[:SAMPLE_ROWS])
    counts = [sum(map(is_value, row.cells)) * (row.cells[0][:1] != "#") for row in top]
    usual = Counter(filter(None, counts)).most_common(1)[0][0] if any(counts) else 0
    start = counts.index(usual)
    while start and counts[start - 1]:
        start -= 1
    start = max(start - 1, 0)  # the header, if there is one
    for pattern in (_WORD, _PHRASE):
        rows = split(pattern, lines)
        widths = {len(row.cells) for row in rows[start:] if row.cells[0][:1] != "#"}
        if len(widths) == 1 and (pattern is _WORD or widths != {1}):
            return rows
    aligned = _aligned(lines[start:])
    return split(_PHRASE, lines[:start]) + aligned if aligned else split(_WORD, lines)


def _aligned(lines: list[tuple[int, str]]) -> list[Row]:
    """Cut where every line has a space, unless that leaves two numbers in one cell."""
    used = {word.span() for _, line in lines for word in re.finditer(r"\S+", line)}
    ink = bytearray(max(end for _, end in used))
    for start, end in used:
        ink[start:end] = b"x" * (end - start)
    spans = [slice(*run.span()) for run in re.finditer(b"x+", ink)]
    check_limit(len(spans) * len(lines), MAX_CELLS, "cells")
    rows = [Row(n, tuple(line[span].strip() for span in spans)) for n, line in lines]
    merged = re.compile(r"(?:^| )[-+]?[\d.,]+ +[-+]?\d|\d  ")
    padded = any("  " in line for _, line in lines)
    return rows if padded and not any(merged.search(c) for r in rows for c in r.cells) else []
