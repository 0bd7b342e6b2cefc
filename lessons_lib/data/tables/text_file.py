"""The rows of a text file: which separator it uses, and the cells between."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice, pairwise
from statistics import mode

from bs4.dammit import UnicodeDammit

from lessons_lib.data.tables.reading import SAMPLE_ROWS, FileRow, Reading, check_limit
from lessons_lib.data.tables.spelling import COMMENT, REMARK, has_values, is_value, split_unit

Splitter = Callable[[str], list[str]]

_NOT_A_TABLE = re.compile(r'\A\s*(?:%PDF|<[!?a-zA-Z][^,;\t\n]*>|\{|\[\s*[\[{"])|[\x00-\x08]')
_QUOTED = re.compile(r'(?<![^\s,;|])"(?:[^"]|"")*+"(?![^\s,;|])')
_RULE = re.compile(r"[-=_:+*─━]{3,}|```\w*|")
_TWO_CELLS = re.compile(r"(?<!\S)[-+]?[\d.,]+ +[-+]?\d|  ")
_PHRASE = re.compile(r"\S+(?:[^\S\t\n]\S+)*")
# The space in "890 €" or "time (s)" does not end a cell.
_WORD = re.compile(r'(?:"[^"]*")+|[^ \t\n]+(?:(?<=\d) [%$£¥€](?!\S)|(?<![\d)\]]) [(\[]\D\S*)?')


class TextFile:
    """`content` is the file as UTF-8. Sets `reading.separator` if the user has not."""

    def __init__(self, content: bytes, reading: Reading) -> None:
        if reading.separator is not None and len(reading.separator) != 1:
            raise ValueError(f"separator={reading.separator!r}: give one character, such as ';'.")
        self.content, self.line_count = content, content.count(b"\n") + (content[-1:] != b"\n")
        check_limit(self.line_count, "rows")
        if declared := re.match(rb'(?i)"?sep=([ -~\t])"?[,;]*(?=[\r\n])', self.content):
            reading.separator = reading.separator or declared[1].decode()
            self.content = self.content[declared.end() :]
        lines = (line for _, line in self._lines() if line.strip())
        # What looks like a remark may be the last line of a quoted cell.
        lines = (line for line in lines if not REMARK.match(line) or line.count('"') % 2)
        top = "".join(islice(lines, SAMPLE_ROWS))
        self.has_quoted_labels = all(line.startswith('"') for line in top.splitlines()[-2:])
        # What is inside quotes, line breaks too, says nothing about the separator.
        header, data = _header_and_data(_QUOTED.sub(_blanked, top).split("\n"))
        reading.separator = reading.separator or _find_separator(header, data, reading)
        self.separator = reading.separator
        self.split_at_spaces = _space_splitter(header, data) if self.separator == " " else None

    def _lines(self) -> Iterator[tuple[int, str]]:
        for number, line in enumerate(io.TextIOWrapper(io.BytesIO(self.content), "utf-8"), 1):
            check_limit(len(line), "characters in one row")
            check_limit(number, "rows")  # for lines that end with a bare carriage return
            yield number, line

    def rows(self) -> Iterator[FileRow]:
        """All but empty rows and ruled lines."""
        lines = self._lines()
        for number, line in lines:
            quotes = 0 if COMMENT.match(line) else line.count('"')
            if self.split_at_spaces and (quotes % 2 == 0 or "  " in line):  # not a broken cell
                cells = self.split_at_spaces(line)
            elif quotes:
                cells = self._quoted(number, line, (later for _, later in lines))
            else:
                cells = line.rstrip("\n").split(self.separator)
            cells = [cell.strip() for cell in cells]
            if not all(map(_RULE.fullmatch, cells)):
                yield FileRow(number, cells)

    def _quoted(self, number: int, line: str, later: Iterator[str]) -> list[str]:
        """A quoted cell may go on over later lines."""
        mark, lines = self.separator.replace("\n", "\0"), chain([line], later)
        reader = csv.reader(lines, delimiter=mark, skipinitialspace=True, strict=True)
        try:
            cells = next(reader)
            # Two ditto marks make one cell of the separators and the line break between them.
            if not any("\n" in cell and cell != cell.strip(mark) for cell in cells):
                return cells
        except csv.Error:
            if reader.line_num == 1 and line.count('"') % 2 == 0:  # as in: "Best" run, 5
                return line.split(mark)
        where = FileRow(number, [line.strip()])
        raise ValueError(f'A quotation mark (") in {where} does not enclose a cell.')


def as_utf8(contents: bytes, reading: Reading) -> bytes:
    encoding = reading.answer("encoding")
    try:
        given = [codecs.lookup(encoding).name] if encoding else []
    except LookupError:
        raise ValueError(f"encoding={encoding!r} is not the name of one.") from None
    decoded = UnicodeDammit(contents, given, user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup or ""
    if _NOT_A_TABLE.search(text[:10_000]):
        raise ValueError(
            "The file is not a table in CSV, plain text or xlsx. Save it as one of those "
            "(an old .xls too), or pass encoding= if it is text in an unusual encoding."
        )
    if decoded.original_encoding != "utf-8" or decoded.contains_replacement_characters:
        reading.notes.append(f"Read as {decoded.original_encoding} text.")
        contents = text.encode()
    if contents.endswith((b"\n\n", b"\n\r\n", b"\x1a")):  # tested first, as stripping copies
        contents = contents.rstrip(b"\r\n\x1a")
    return contents.removeprefix(codecs.BOM_UTF8)


def _blanked(quoted: re.Match[str]) -> str:
    """A word or a number of the same length."""
    return ("0" if is_value(quoted[0][1:-1].strip()) else "x") * len(quoted[0])


def _header_and_data(lines: list[str]) -> tuple[str, list[str]]:
    """A first idea of the table: the lines with values round the middle, and the one above."""
    lines = [line for line in lines if re.search(r"[^\W_]", line)]  # no ruled lines
    places = [i for i, line in enumerate(lines) if has_values(re.split(r"[\s,;|]+", line))]
    start = places[len(places) // 2] if places else 0
    while start - 1 in places:
        start -= 1
    return lines[start - 1] if start else "", [lines[i] for i in places if i >= start]


def _find_separator(header: str, lines: list[str], reading: Reading) -> str:
    data = [line.strip(" ") for line in lines[len(lines) // 2 :][-30:]]  # clear of any title
    for mark in "\t;|,":
        rows = ([cell.strip() for cell in line.split(mark)] for line in data if mark in line)
        if 2 * sum(map(has_values, rows)) >= len(data):
            break
    else:
        return _space_or_none(header, data, reading)

    # Tell 1,5 as two cells from 1,5 as one number.
    with_commas = [[word for word in line.split() if "," in word] for line in lines]
    if mark != "," or "," in header or not all(map(is_value, chain(*with_commas))):
        return mark
    is_named_by_word = len(header.split()) == len(data[0].split()) > 1
    if is_named_by_word or any(len(words) > 1 for words in with_commas):
        return " "
    reason = f"In {data[0]!r} the comma may separate columns (',') or be part of a number (' ')."
    return str(reading.ask("separator", ", ", reason))


def _space_or_none(header: str, data: list[str], reading: Reading) -> str:
    """Lines such as 1 200 and 5 kg are one value, unless the header has a name for each part."""
    widths = {len(line.split(" ")) for line in data}
    if 2 * sum(map(is_value, data)) <= len(data) or widths == {len(header.split())} != {1}:
        return " "
    units = {split_unit(line)[0] for line in data if " " in line}
    doubtful = r"[-+\d.,]+( [\d.,]+)+" if header and len(units) < 2 else ".+ .+"
    if spaced := [line for line in data if re.fullmatch(doubtful, line)]:
        reason = f"In {spaced[0]!r} a space may separate columns (' ') or be in a value ('\\n')."
        return str(reading.ask("separator", " \n", reason))
    return "\n"


def _space_splitter(header: str, data: list[str]) -> Splitter:
    """Split at spaces; failing that at wider gaps; failing that where the columns line up."""
    table = data if "  " in "".join(data[:1]) else data[1:] or data  # either may have a title
    best = _even_way([header, *data], has_header=True) or _even_way(table) or _words
    width = mode([len(best(line)) for line in data] or [1])

    def with_gaps(line: str) -> list[str]:
        return _aligned([line, *table[-5:]], _PHRASE)(line) if "  " in line else []

    def split(line: str) -> list[str]:
        if comment := COMMENT.match(line):  # "# x y" has two cells, as "# x,y" has
            first, *others = split(line[comment.end() :].lstrip("#%!/ ")) or [""]
            return [f"# {first}", *others]
        splits = (way(line) for way in (best, _words, _phrases, with_gaps))
        return next((cells for cells in splits if len(cells) == width), None) or _words(line)

    return split


def _even_way(lines: list[str], has_header: bool = False) -> Splitter | None:
    """The first that gives each line as many cells, joins no two, and invents no column."""
    ways = [_words, _phrases, in_line := _aligned(lines, _PHRASE), _aligned(lines, _WORD)]
    # "New York" and a gap make as many words as a whole row has.
    if any("" in in_line(line) and len(in_line(line)) == len(_words(line)) for line in lines):
        ways.insert(0, in_line)
    for way in ways:
        first, *others = [way(line) for line in lines or [""]]
        is_even = len(first) > 1 and all(len(row) == len(first) for row in others)
        is_filled = "  " in "".join(lines[:1]) or all(map(any, zip(*others, strict=False)))
        is_named = not has_header or (all(first[1:]) and is_filled)
        if is_even and is_named and not any(map(_TWO_CELLS.search, chain(*others))):
            return way
    return None


def _words(line: str) -> list[str]:
    return [word.strip('"') for word in _WORD.findall(line.removeprefix("Data: "))]  # NIST's


def _phrases(line: str) -> list[str]:
    return [phrase.strip('"') for phrase in _PHRASE.findall(line)]


def _aligned(table: list[str], cell: re.Pattern[str]) -> Splitter:
    """Cuts a line where no line of the table has a cell, unless that would cut a word."""
    ink = {i for line in table for found in cell.finditer(line) for i in range(*found.span())}
    gaps = sorted(i + 1 for i in ink if i + 1 not in ink)[:-1]
    is_padded = any("  " in line for line in table)

    def split(line: str) -> list[str]:
        if not is_padded or any(line[gap : gap + 1].strip() for gap in gaps):
            return []
        return [line[start:end].strip() for start, end in pairwise([0, *gaps, None])]

    return split
