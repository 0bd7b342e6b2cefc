"""The rows of a text file: which separator it uses, and the cells between."""

import csv
import re
from contextlib import suppress
from itertools import compress, islice
from statistics import median_high

from lessons_lib.data.reading import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, Reading, check_limit
from lessons_lib.data.rows import BLOCK_ROWS, SAMPLE_ROWS, SEP, Row, Rows, describe, select
from lessons_lib.data.spelling import REMARK, is_value, shape_of

_NOT_A_TABLE = re.compile(r'\A\s*(?:%PDF|<[!?a-zA-Z][^,;\t\n]*>|\{|\[\s*[\[{"])|[\x00-\x08]')
_WORD = re.compile(r'"[^"]*"|(?:^# +)?[^ \t]+')
_PHRASE = re.compile(r'"[^"]*"|\S+(?: \S+)*')  # ends at two spaces
_QUOTED = re.compile(rf'"(?<![^{SEP}]")([^"{SEP}]*)"')
_MERGED_NUMBERS = re.compile(rf"(?<![^ {SEP}])[-+]?[\d.,]+ +[-+]?\d|\d  ")


def text_rows(data: bytes, reading: Reading) -> Rows:
    """Sets `reading.separator` if the user has not."""
    lines = _lines(data, reading)
    if declared := re.fullmatch(r'"?sep=(.)"?[,;]*', lines[1], re.IGNORECASE):
        reading.separator, lines[1] = reading.separator or declared[1], ""
    check_limit(max(map(len, lines)), 100 * MAX_COLUMNS, "characters in one row")
    reading.separator = separator = reading.separator or _find_separator(lines, reading)
    if separator == " ":
        return _spaced(lines)
    return (_quoted if any('"' in line for line in lines) else _unquoted)(lines, separator)


def _lines(data: bytes, reading: Reading) -> list[str]:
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
    return ["", *text.split("\n")]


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
    above = top[: top.index(data[0])]
    return _comma_or_space(above, data, reading) if separator == "," else separator


def _comma_or_space(above: list[str], data: list[str], reading: Reading) -> str:
    """Tell 1,5 as two cells from 1,5 as one number."""
    words = [line.split() for line in data]
    labels = [line for line in above if not any(map(is_value, re.split(r"[,\s]", line)))]
    in_numbers = all(is_value(word) for line in words for word in line if "," in word)
    if (labels and "," in labels[-1]) or not in_numbers:
        return ","
    two_commas = any(sum("," in word for word in line) > 1 for line in words)
    if two_commas or any(len(line) > 1 and all(map(is_value, line)) for line in words):
        return " "
    if not labels and all(len(line) == 1 for line in words):
        return ","
    reason = f"In {data[0]!r} the comma may separate columns (',') or be part of a number (' ')."
    return reading.settle("separator", ", ", reason)


def _unquoted(lines: list[str], separator: str) -> Rows:
    """The rows take the place of the lines, so that the file is not held twice."""
    for start in range(0, len(lines), BLOCK_ROWS):
        block = slice(start, start + BLOCK_ROWS)
        contents = "".join(lines[block]).replace(separator, "")
        if contents.split() == [contents]:  # no space to strip
            lines[block] = [line.replace(separator, SEP) for line in lines[block]]
        else:
            lines[block] = [SEP.join(map(str.strip, s.split(separator))) for s in lines[block]]
    return lines


def _quoted(lines: list[str], separator: str) -> Rows:
    ended = (line + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for cells in reader:
            if (end := reader.line_num) > number + 1:  # ditto marks, say, swallow the rows between
                parts = [line.split(separator) for line in lines[number:end]]
                if all(len(part) == len(cells) and any(map(is_value, part)) for part in parts):
                    raise csv.Error
                lines[number:end] = [""] * len(parts)
            lines[number], number = SEP.join(map(str.strip, cells)), end
    except csv.Error as error:
        where = describe([Row(number, lines[number])])
        raise ValueError(f'A quotation mark (") in {where} does not enclose a cell.') from error
    return lines


def _spaced(lines: list[str]) -> Rows:
    """Split at spaces; failing that at wider gaps; failing that where the columns line up."""
    words = _split(_WORD, lines)
    table = [s if s.strip() and s[0] != "#" and not REMARK.match(s) else "" for s in lines]
    top = [Row(n, words[n]) for n, _ in islice(select(lines, str.strip), SAMPLE_ROWS) if table[n]]
    # The table starts at the line before the first run of lines that hold several values.
    counts = [sum(map(is_value, row.cells)) for row in top]
    start = next((i for i, n in enumerate(counts) if n >= min(2, median_high(counts)) and n), 0)
    while start and counts[start]:
        start -= 1
    has_header = len(top) > 1 and not counts[start]
    if has_header and (len(top[start].cells) == 1 or top[start + 1].number > top[start].number + 1):
        start, has_header = start + 1, False  # one word, or a line set apart, is a title
    for row in top[:start]:
        table[row.number] = ""

    def even(rows: Rows) -> bool:
        return len({row.count(SEP) for row in compress(rows, table)}) < 2

    def fits(rows: Rows) -> bool:
        first, *others = compress(rows, table)
        named = not has_header or all(first.split(SEP)[1:])
        return named and even(rows) and not any(map(_MERGED_NUMBERS.search, others))

    if even(words) or not any("  " in line for line in table):
        return words
    rows = _split(_PHRASE, lines)
    return rows if fits(rows) or fits(rows := _aligned(table, rows)) else words


def _split(pattern: re.Pattern[str], lines: list[str]) -> Rows:
    rows = (SEP.join(pattern.findall(line)) if line.strip() else "" for line in lines)
    return [_QUOTED.sub(lambda cell: cell[1], row) if '"' in row else row for row in rows]


def _aligned(table: list[str], rows: Rows) -> Rows:
    """The rows, with those of the table cut where its every line has a space."""
    used = {word.span() for line in set(map(shape_of, table)) for word in re.finditer(r"\S+", line)}
    ink = bytearray(max(end for _, end in used))
    for start, end in used:
        ink[start:end] = b"x" * (end - start)
    spans = [slice(*run.span()) for run in re.finditer(b"x+", ink)]
    check_limit(len(spans) * sum(map(bool, table)), MAX_CELLS, "cells")
    for number, line in select(table):
        rows[number] = SEP.join([line[span].strip() for span in spans])
    return rows
