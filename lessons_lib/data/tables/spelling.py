"""How people write one cell: a number, a date, a time, or that there is none."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

Kind = Literal["missing", "number", "date", "time", "word"]

MISSING_TEXT = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "<NA>", "---"}
MISSING = MISSING_TEXT | {"na", "n.a.", "NAN", "NaT", "null", "None", "none"}
MISSING |= {"-", "--", "–", "—", ".", "..", "?"}

SURE_POINT = "\u2024"  # looks like a point; marks a workbook's own decimals, which are not in doubt
COMMENT = re.compile(r"[#%!]+(?: |$)|//")
NOTE = re.compile(r"(?i:(?:source|note)s?:)")
REMARK = re.compile(f"{COMMENT.pattern}|{NOTE.pattern}")
_UNIT = r"(?:[nµμumcdhkMG]?(?:m|g|s|l|L|A|V|W|J|N|K|Pa|Hz|Ω|mol|pc)|min|h|in|ft|lb|ppm|°[CF]?)"
UNITS = re.compile(rf"\(\D.*\)|\[.*\]|{_UNIT}(?:[/·]{_UNIT})?(?:\^?[23²³])?|[-%$€£]|[uU]nits?|")

# Superscripts stay as they are: made plain, 10³ would turn into 103.
LOOKALIKES = str.maketrans("−–’\xa0\u2009\u202f", "--'   ", "\u200e\u200f")
LOOKALIKES |= {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}  # full width


def _number(decimal: str, thousands: str) -> re.Pattern[str]:
    gap = f"[{thousands} ']"
    fraction = rf"(?:[{decimal}{SURE_POINT}]\d*)?"
    grouped = rf"[1-9]\d{{0,2}}(?:{gap}\d{{2,3}})*{gap}\d{{3}}{fraction}"
    plain = rf"(?:\d+{fraction}|[{decimal}]\d+)(?:[eEdD][-+]?\d{{1,4}})?"
    digits = f"(?:{plain}|{grouped})"
    return re.compile(rf" *+(?:[-+]? *+{digits}|{digits} *-|\( *{digits} *\)) *")


NUMBER = {".": _number(".", ","), ",": _number(",", ".")}  # by decimal mark
_CURRENCY = r"[A-Z]{0,2}[$¢-¥₠-₿]|CHF|EUR|USD|GBP|kr\.?|Rs\.?|Rp"
_AMOUNT = re.compile(
    rf"[-+(]?(?P<before>{_CURRENCY})?[-+( ]*+[.,]?\d(?:[\d.,']| \d)*+(?:[eEdD][-+]?\d+)?-?"
    rf"(?P<after> ?(?:%|{_CURRENCY}|{_UNIT})| [^\W\d][\w/^]{{0,7}}\.?)?\)?"
)

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_YEAR, _MM = r"(?:18|19|20)\d\d", r"(?:0[1-9]|1[012])"
# 12.2023, 2023.12, 202312 and 20231231 may be dates or numbers.
NUMERIC_DATE = re.compile(
    rf"(?:[1-9]|{_MM})[.{SURE_POINT}]{_YEAR}|{_YEAR}[.{SURE_POINT}](?:{_MM}|1)"
    rf"|{_YEAR}{_MM}(?:[0-3]\d)?"
)
_DAYS = [
    r"\d\d?(?:/\d\d?/|-\d\d?-|\. ?\d\d?\. ?)(?:\d\d){1,2}",  # 03/04/2024, in any order
    r"[1-9]\d{3}(?:/\d\d?/|-\d\d?-|\. ?\d\d?\. ?)\d\d?\.?",  # 2024-04-03
    rf"\d{{4}}[-/]{_MM}|(?:[1-9]|{_MM})[-/]{_YEAR}",  # 2024-04, 4/2024
    rf"\d\d?\.?[- ]{_MONTH}[- ](?:\d\d){{1,2}}",  # 3 Apr 2024
    rf"{_MONTH}[- ](?:\d\d?,? )?\d{{4}}|{_MONTH}-\d\d",  # April 3, 2024; Apr-24
    rf"{_YEAR}[- ]?{_MONTH}",  # 2024 Apr
    NUMERIC_DATE.pattern,
]
_CLOCK = r"\d\d?:\d\d[\d:.]*(?:\s?[ap]m)?(?: ?(?:Z|UTC|[-+]\d\d:?\d\d))?"
DATE = re.compile(rf"(?i)^(?P<day>{'|'.join(_DAYS)})(?P<clock>(?:T|,? ){_CLOCK})?$")
TIME = re.compile(r"(?i)\d{1,4}(?::[0-5]\d){1,2}(?:[.,]\d+)?\s?(?:[ap]m)?$")


def split_unit(cell: str) -> tuple[str, str]:
    """A cell's unit or currency, if it has one, and the rest."""
    text = cell.translate(LOOKALIKES)
    match = _AMOUNT.fullmatch(text)
    unit = (match["before"] or match["after"] or "").strip() if match else ""
    return unit, text.replace(unit, " ", 1) if unit else text


def possible_marks(cell: str) -> str:
    """The decimal marks with which a cell is a number: ".", ",", both or none."""
    _, text = split_unit(cell)
    return "".join(mark for mark, number in NUMBER.items() if number.fullmatch(text))


@lru_cache(4096)
def kind_of(cell: str) -> Kind:
    if cell in MISSING:
        return "missing"
    if NUMBER["."].fullmatch(cell):
        return "number"
    if DATE.match(cell):
        return "date"
    return "time" if TIME.match(cell) else "number" if possible_marks(cell) else "word"


def is_value(cell: str) -> bool:
    return kind_of(cell) not in ("missing", "word")


def has_values(cells: Iterable[str]) -> bool:
    return any(map(is_value, cells))


def usual_kind(cells: Iterable[str]) -> Kind:
    """The commonest kind among the cells that hold something; a tie goes to numbers."""
    found: list[Kind] = [kind for kind in map(kind_of, cells) if kind != "missing"]
    order: tuple[Kind, ...] = ("missing", "number", "date", "time", "word")
    return max(order, key=found.count)
