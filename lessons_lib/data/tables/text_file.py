"""The rows of a text file: which separator it uses, and the cells between."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice
from statistics import mode

from bs4.dammit import UnicodeDammit

from lessons_lib.data.tables.reading import MAX_ROWS, SAMPLE_ROWS, FileRow, Reading, check_limit
from lessons_lib.data.tables.spelling import COMMENT, REMARK, is_value

Splitter = Callable[[str], list[str]]

MAX_LINE = 200_000
_NOT_A_TABLE = re.compile(r'\A\s*(?:%PDF|<[!?a-zA-Z][^,;\t\n]*>|\{|\[\s*[\[{"])|[\x00-\x08]')
_SPACE_BEFORE_UNIT = re.compile(r" (?:(?<=\d )(?=[%$£¥€](?!\S))|(?<=[^\W\d] )(?=[(\[]\D))")
_TWO_NUMBERS = re.compile(r"(?<!\S)[-+]?[\d.,]+ +[-+]?\d|\d  ")


class TextFile:
    """`content` is the file as UTF-8. Sets `reading.separator` if the user has not."""

    def __init__(self, contents: bytes, reading: Reading) -> None:
        if reading.separator is not None and len(reading.separator) != 1:
            raise ValueError(f"separator={reading.separator!r}: give one character, such as ';'.")
        self.content = _as_utf8(contents, reading)
        self.line_count = self.content.count(b"\n") + (not self.content.endswith(b"\n"))
        check_limit(self.line_count, MAX_ROWS, "rows")
        lines = (line.strip("\n") for _, line in self.lines() if line.strip())
        top = list(islice((line for line in lines if not REMARK.match(line)), SAMPLE_ROWS))
        self.declared = re.match(rb'(?i)"?sep=([ -~\t])"?[,;]*[\r\n]', self.content)
        if self.declared and not reading.separator:
            reading.separator = self.declared[1].decode()
        self.separator = reading.separator = reading.separator or _find_separator(top, reading)
        reading.labels_quoted = all(line.startswith('"') for line in top[-2:])
        self.split_at_spaces = _space_splitter(top) if self.separator == " " else None

    def lines(self) -> Iterator[tuple[int, str]]:
        for number, line in enumerate(io.TextIOWrapper(io.BytesIO(self.content), "utf-8"), 1):
            if len(line) > MAX_LINE or number > MAX_ROWS:
                check_limit(len(line), MAX_LINE, "characters in one row")
                check_limit(number, MAX_ROWS, "rows")
            yield number, line

    def rows(self) -> Iterator[FileRow]:
        lines = islice(self.lines(), 1 if self.declared else 0, None)
        for number, line in lines:
            if self.split_at_spaces:
                cells = self.split_at_spaces(line)
            elif '"' in line and not COMMENT.match(line):
                cells = self._quoted(number, line, lines)
            else:
                cells = line.rstrip("\n").split(self.separator)
            yield FileRow(number, [cell.strip() for cell in cells])

    def _quoted(self, number: int, line: str, later: Iterator[tuple[int, str]]) -> list[str]:
        """A quoted cell may go on over later lines."""
        lines = chain([line], (line for _, line in later))
        separator = self.separator.replace("\n", "\0")
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells = next(reader)
            # Ditto marks, say, make one cell of several whole rows.
            inner = [part.split(separator) for cell in cells for part in cell.split("\n")[:-1]]
            if not inner or not all(len(p) == len(cells) and is_value(p[-1]) for p in inner):
                return cells
        except csv.Error:
            if reader.line_num == 1 and line.count('"') % 2 == 0:  # as in: "Best" run, 5
                return line.split(separator)
        where = FileRow(number, [line.strip()])
        raise ValueError(f'A quotation mark (") in {where} does not enclose a cell.')


def _as_utf8(contents: bytes, reading: Reading) -> bytes:
    try:
        given = [codecs.lookup(reading.encoding).name] if reading.encoding else []
    except LookupError:
        raise ValueError(f"encoding={reading.encoding!r} is not the name of one.") from None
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


def _find_separator(lines: list[str], reading: Reading) -> str:
    data = [line for line in lines if re.search(r"\d", line)]
    data = data[len(data) // 2 :][-30:]  # clear of any title
    for mark in "\t;|,":
        split = [re.sub(r'"[^"]*"', "0", line).split(mark) for line in data]
        count = sum(len(row) > 1 and any(is_value(c.strip()) for c in row) for row in split)
        if count and 2 * count >= len(data):
            break
    else:
        mark = " " if data else ","
    if mark not in ", " or not data:
        return mark

    above = lines[: lines.index(data[0])]
    words = ((line, line.replace(",", " ").split()) for line in reversed(above))
    header = next((line for line, found in words if not any(map(is_value, found))), "")
    choose = _comma_or_space if mark == "," else _space_or_none
    return choose(header, data, reading)


def _comma_or_space(header: str, data: list[str], reading: Reading) -> str:
    """Tell 1,5 as two cells from 1,5 as one number."""
    words = [line.split() for line in data]
    if "," in header or not all(is_value(word) for line in words for word in line if "," in word):
        return ","
    two_commas = any(sum("," in word for word in line) > 1 for line in words)
    if two_commas or any(len(line) > 1 and all(map(is_value, line)) for line in words):
        return " "
    # With no header, whole numbers x,y are two cells, unless they look like 9,81 / 9,79 or 1,05.
    repeats = len({line.partition(",")[0] for line in data}) < len(data)
    like_decimals = repeats or any(re.search(r",0\d", line) for line in data)
    if not header and not like_decimals and all(len(line) == 1 for line in words):
        return ","
    reason = f"In {data[0]!r} the comma may separate columns (',') or be part of a number (' ')."
    return reading.ask("separator", ", ", reason)


def _space_or_none(header: str, data: list[str], reading: Reading) -> str:
    """Tell 1 200 and 5 kg as two cells from the same as one."""
    data = [line.strip() for line in data]
    widths = {len(line.split(" ")) for line in data}
    if 2 * sum(map(is_value, data)) < len(data):
        return " "
    if widths != {1} and widths == {len(header.split())}:
        return " "
    if spaced := [line for line in data if re.fullmatch(r"[-+\d.,]+( [\d.,]+)+", line)]:
        reason = f"In {spaced[0]!r} a space may separate columns (' ') or thousands ('\\n')."
        return reading.ask("separator", " \n", reason)
    return "\n"


def _space_splitter(lines: list[str]) -> Splitter:
    """Split at spaces; failing that at wider gaps; failing that where the columns line up."""
    lines = [_joined(line) for line in lines if re.search(r"[^\W_]", line)]  # no ruled lines
    has_values = [any(map(is_value, _words(line))) for line in lines]
    if not any(has_values):
        return _words
    places = [i for i, found in enumerate(has_values) if found]
    start = places[len(places) // 2]
    while start and has_values[start - 1]:
        start -= 1
    data = [lines[i] for i in places if i >= start]

    def fits(split: Splitter, table: list[str]) -> bool:
        rows = [split(line) for line in table]
        merged = any(_TWO_NUMBERS.search(cell) for row in rows[1:] for cell in row)
        even = {len(row) for row in rows} == {len(rows[0])} and len(rows[0]) > 1
        return even and not merged and all(rows[0][1:])

    with_header = lines[start - 1 : start] + data
    trials = [(way, with_header) for way in (_words, _phrases, _aligned(with_header))]
    trials += [(way, data) for way in (_words, _phrases, _aligned(data))]
    ways = [way for way, table in trials if fits(way, table)][:1] + [_words, _phrases]
    width = mode(len(ways[0](line)) for line in data)

    def split(line: str) -> list[str]:
        line = _joined(line)
        if comment := COMMENT.match(line):
            first, *others = split(line[comment.end() :]) or [""]
            return [f"# {first}", *others]
        return next((cells for way in ways if len(cells := way(line)) == width), _words(line))

    return split


def _joined(line: str) -> str:
    """ "890 €" and "time (s)" are one cell each, and NIST's "Data:  y  x" is two."""
    return _SPACE_BEFORE_UNIT.sub("\xa0", line.replace("Data: ", "      "))


def _words(line: str) -> list[str]:
    if '"' not in line and line.isascii():  # str.split would break 1 200 at a no-break space
        return line.split()
    return [word.strip('"') for word in re.findall(r'(?:"[^"]*")+|[^ \t\n]+', line)]


def _phrases(line: str) -> list[str]:
    return [phrase.strip('"') for phrase in re.split(r"\s{2,}|\t", line.strip())]


def _aligned(table: list[str]) -> Splitter:
    """Cuts a line where every line of the table has a space, unless that would cut a word."""
    ink = {i for line in table for i, letter in enumerate(line) if letter not in " \t"}
    gaps = sorted(i + 1 for i in ink if i + 1 not in ink)[:-1]
    spans = list(zip([0, *gaps], [*gaps, None], strict=True))
    padded = any("  " in line for line in table)

    def split(line: str) -> list[str]:
        if not padded or any(line[gap : gap + 1].strip() for gap in gaps):
            return []
        return [line[start:end].strip() for start, end in spans]

    return split
