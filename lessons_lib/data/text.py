"""The rows of a text file: which separator it uses, and the cells between."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from statistics import median_high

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
from lessons_lib.data.spelling import REMARK, is_value

_NOT_A_TABLE = re.compile(r'\A\s*(?:%PDF|<[!?a-zA-Z][^,;\t\n]*>|\{|\[\s*[\[{"])|[\x00-\x08]')
_WORD = re.compile(r'"([^"]*)"|((?:^# +)?[^ \t\r\n]+)')
_PHRASE = re.compile(r'"([^"]*)"|(\S+(?: \S+)*)')  # ends at two spaces
_MERGED_NUMBERS = re.compile(r"(?:^| )[-+]?[\d.,]+ +[-+]?\d|\d  ")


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
    widths = [len(line.split()) for line in lines]
    check_limit(max(widths), MAX_COLUMNS, "columns")
    check_limit(sum(widths), MAX_CELLS, "cells")
    return _spaced([(n, line) for n, line in enumerate(lines, 1) if line.strip()])


def _find_separator(lines: list[str], reading: Reading) -> str:
    top = list(islice((s for s in lines if s.strip() and not REMARK.match(s)), SAMPLE_ROWS))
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
        alone = sum(is_value(line.strip()) and not line.split()[-1].isalpha() for line in data)
        spaced = sum(any(map(is_value, line.split())) for line in data)
        return " " if 2 * alone < len(data) <= 2 * spaced else max(counts, key=counts.__getitem__)
    return (
        _comma_or_space(top[: top.index(data[0])], data, reading) if separator == "," else separator
    )


def _comma_or_space(above: list[str], data: list[str], reading: Reading) -> str:
    """Tell 1,5 as two cells from 1,5 as one number."""
    words = [line.split() for line in data]
    labels = [line for line in above if not any(map(is_value, re.split(r"[,\s]", line)))]
    if labels and "," in labels[-1]:
        return ","
    if not all(is_value(word) for line in words for word in line if "," in word):
        return ","
    two_commas = any(sum("," in word for word in line) > 1 for line in words)
    if two_commas or any(len(line) > 1 and all(map(is_value, line)) for line in words):
        return " "
    if not labels and all(len(line) == 1 for line in words):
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
    words = _split(_WORD, lines)
    remarks = {n for n, line in lines if REMARK.match(line) or line[0] == "#"}
    top = [row for row in words[:SAMPLE_ROWS] if row.number not in remarks]
    # The table starts at the line before the first run of lines that hold several values.
    counts = [sum(map(is_value, row.cells)) for row in top]
    start = next((i for i, n in enumerate(counts) if n >= min(2, median_high(counts)) and n), 0)
    while start and counts[start]:
        start -= 1
    table = [(n, line) for n, line in lines if n not in remarks][start:]
    has_header = len(top) > 1 and not counts[start]
    if has_header and (len(top[start].cells) == 1 or table[1][0] > table[0][0] + 1):
        table, has_header = table[1:], False  # one word, or a line set apart, is a title
    inside = {n for n, _ in table}
    if len({len(row.cells) for row in words if row.number in inside}) < 2:
        return words
    if any("  " in line for _, line in table):
        for cut in (partial(_split, _PHRASE), _aligned):
            rows = cut(table)
            widths = {len(row.cells) for row in rows}
            merged = any(_MERGED_NUMBERS.search(cell) for row in rows[1:] for cell in row.cells)
            named = not has_header or all(rows[0].cells[1:])
            if len(widths) == 1 and named and not merged:
                return sorted(rows + _split(_PHRASE, (x for x in lines if x[0] not in inside)))
    return words


def _split(pattern: re.Pattern[str], lines: Iterable[tuple[int, str]]) -> list[Row]:
    return [Row(n, tuple(map("".join, pattern.findall(line)))) for n, line in lines]


def _aligned(lines: list[tuple[int, str]]) -> list[Row]:
    """Cut where every line has a space."""
    used = {word.span() for _, line in lines for word in re.finditer(r"\S+", line)}
    ink = bytearray(max(end for _, end in used))
    for start, end in used:
        ink[start:end] = b"x" * (end - start)
    spans = [slice(*run.span()) for run in re.finditer(b"x+", ink)]
    check_limit(len(spans) * len(lines), MAX_CELLS, "cells")
    return [Row(n, tuple(line[span].strip() for span in spans)) for n, line in lines]
