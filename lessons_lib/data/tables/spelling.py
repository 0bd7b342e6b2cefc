"""How people write one cell: a number, a date, a time, or that there is none."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

Kind = Literal["missing", "number", "date", "time", "word"]

MISSING_TEXT = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "<NA>", "---"}
MISSING = MISSING_TEXT | {"na", "n.a.", "NAN", "NaT", "null", "None", "none"}
MISSING |= {"-", "--", "–", "—", ".", "..", "?"}

STORED = "\u2060"  # invisible; ends a workbook's own numbers, whose decimal mark is not in doubt
COMMENT = re.compile(r"[#%!]+(?: |$)|//")
REMARK = re.compile(rf"{COMMENT.pattern}|(?:source|note)s?:", re.IGNORECASE)
UNIT = r"(?:[nµμumcdhkMG]?(?:m|g|s|l|L|A|V|W|J|N|K|Pa|Hz|Ω|mol|pc)|min|h|in|ft|lb|ppm|°[CF]?)"

# Superscripts stay as they are: made plain, 10³ would turn into 103.
LOOKALIKES = str.maketrans("−–’\xa0\u2009\u202f", "--'   ", "\u200e\u200f")
LOOKALIKES |= {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}  # full width


def _number(decimal: str, thousands: str) -> re.Pattern[str]:
    gap = f"[{thousands} ']"
    fraction = rf"(?:[{decimal}]\d*)?"
    grouped = rf"[1-9]\d{{0,2}}(?:{gap}\d{{2,3}})*{gap}\d{{3}}{fraction}"
    plain = rf"(?:\d+{fraction}|[{decimal}]\d+)(?:[eEdD][-+]?\d{{1,4}})?"
    digits = f"(?:{plain}|{grouped})"
    return re.compile(rf" *+(?:[-+]? *+{digits}|{digits} *-|\( *{digits} *\)) *")


NUMBER = {".": _number(".", ","), ",": _number(",", ".")}  # by decimal mark
_CURRENCY = r"[A-Z]{0,2}[$¢-¥₠-₿]|CHF|EUR|USD|GBP|kr\.?|Rs\.?|Rp"
_AMOUNT = re.compile(
    rf"[-+(]?(?P<before>{_CURRENCY})?[-+( ]*+[.,]?\d(?:[\d.,']| \d)*+(?:[eEdD][-+]?\d+)?-?"
    rf"(?P<after> ?(?:%|{_CURRENCY}|{UNIT})| [^\W\d][\w/^]{{0,7}}\.?)?\)?"
)

MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"(?:{'|'.join(MONTHS)})[a-z]{{0,6}}\.?"
_YEAR, _MM = r"(?:18|19|20)\d\d", r"(?:0[1-9]|1[012])"
# 12.2023, 2023.12, 202312 and 20231231 may be dates or numbers.
NUMERIC_DATE = re.compile(
    rf"(?:(?:[1-9]|{_MM})\.{_YEAR}|{_YEAR}\.(?:{_MM}|1)|{_YEAR}{_MM}(?:[0-3]\d)?){STORED}?"
)
_DAYS = [
    r"\d\d?(?:/\d\d?/|-\d\d?-|\. ?\d\d?\. ?)(?:\d\d){1,2}",  # 03/04/2024, in any order
    r"\d{4}(?:/\d\d?/|-\d\d?-|\. ?\d\d?\. ?)\d\d?\.?",  # 2024-04-03
    rf"\d{{4}}[-/]{_MM}|(?:[1-9]|{_MM})[-/]{_YEAR}",  # 2024-04, 4/2024
    rf"\d\d?\.?[- ]{_MONTH}[- ](?:\d\d){{1,2}}",  # 3 Apr 2024
    rf"{_MONTH}[- ](?:\d\d?,? )?\d{{4}}|{_MONTH}-\d\d",  # April 3, 2024; Apr-24
    rf"{_YEAR}[- ]?{_MONTH}",  # 2024 Apr
    NUMERIC_DATE.pattern,
]
_CLOCK = r"\d\d?:\d\d[\d:.]*(?:\s?[ap]m)?(?: ?(?:Z|UTC|[-+]\d\d:?\d\d))?"
DATE = re.compile(rf"(?i)^(?P<day>{'|'.join(_DAYS)})(?P<clock>(?:T|,? ){_CLOCK})?$")
TIME = re.compile(r"(?i)^(\d{1,4}):([0-5]\d)(?::([0-5]\d))?([.,]\d+)?\s?([ap]m)?$")


def unit_of(cell: str) -> str | None:
    """The unit or currency of a number, which is "" for a bare one. None for any other cell."""
    text = cell.translate(LOOKALIKES).removesuffix(STORED)
    if not (match := _AMOUNT.fullmatch(text)):
        return None
    unit = match["before"] or (match["after"] or "").strip()
    bare = text.replace(unit, " ", 1) if unit else text
    return unit if any(number.fullmatch(bare) for number in NUMBER.values()) else None


@lru_cache(4096)
def kind_of(cell: str) -> Kind:
    if cell in MISSING:
        return "missing"
    if NUMBER["."].fullmatch(cell.removesuffix(STORED)):
        return "number"
    if DATE.match(cell):
        return "date"
    return "time" if TIME.match(cell) else "word" if unit_of(cell) is None else "number"


def is_value(cell: str) -> bool:
    return kind_of(cell) not in ("missing", "word")


def usual_kind(cells: Iterable[str]) -> Kind:
    """The commonest kind among the cells that hold something; a tie goes to numbers."""
    found: list[Kind] = [kind for kind in map(kind_of, cells) if kind != "missing"]
    order: tuple[Kind, ...] = ("missing", "number", "date", "time", "word")
    return max(order, key=found.count)
