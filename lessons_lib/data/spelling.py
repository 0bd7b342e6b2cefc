"""How people write one cell: a number, a date, or that there is none."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple
from unicodedata import normalize

Kind = Literal["missing", "number", "date", "word"]

MISSING_TEXT = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "<NA>"}
MISSING = MISSING_TEXT | {"na", "n.a.", "NAN", "NaT", "null", "None", "none"}
MISSING |= {"-", "--", "---", "–", "—", ".", "..", "?"}

REMARK = re.compile(r"# |(?:source|note)s?:", re.IGNORECASE)
PLAIN_NUMBER = re.compile(r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?")
_AMOUNT = re.compile(
    r"(?P<sign>[-+]?) ?(?P<currency>[$€£¥₹]?) ?(?P<late_sign>-?)"
    r"(?P<digits>[.,]?\d(?:[\d.,']| (?=\d))*+(?:[eEdD][-+]?\d{1,3})?)(?P<last_sign>-?)"
    r"(?P<unit> ?[%$€£¥₹]| ?°[CF]?| [^\W\d][\w/^]{0,7}|)"
)
_DIGITS = {
    mark: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}(?:[{group} ']\d{{2,3}})*[{group} ']\d{{3}})"
        rf"(?:[{mark}]\d*)?(?:e[-+]?\d+)?"
    )
    for mark, group in (".,", ",.")
}
_TIME = r"(?:(?:T|,? )\d\d?:\d\d[\d:.]*(?: ?[ap]m)?(?: ?(?:Z|UTC|[-+]\d\d:?\d\d))?)?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
UNORDERED_DATE = re.compile(rf"(\d\d?)([-/.])(\d\d?)\2(\d{{4}}|\d\d)({_TIME})", re.IGNORECASE)
ORDERED_DATE = re.compile(
    rf"(?:\d{{4}}([-/.])\d\d?\1\d\d?|\d{{4}}-(?:0\d|1[012])|\d\d?[- ]{_MONTH}[- ](?:\d\d){{1,2}}"
    rf"|{_MONTH}[- ](?:\d\d?,? )?\d{{4}}){_TIME}",
    re.IGNORECASE,
)
_SIGNS = str.maketrans("−–’", "--'")


class Amount(NamedTuple):
    unit: str
    by_mark: dict[str, str]  # the number as Python spells it, for each decimal mark that fits


def amount(cell: str) -> Amount | None:
    """Read −1 234,5 €, (12.5), 45%, 3.2 kg and the like."""
    # Superscripts stay as they are: made plain, 10³ would turn into 103.
    text = re.sub("[\xa0\u2009\u202f\uff01-\uff5e]", lambda m: normalize("NFKC", m[0]), cell)
    text = text.translate(_SIGNS)
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1]
    if not (match := _AMOUNT.fullmatch(text)):
        return None
    sign = match["sign"] + match["late_sign"] + match["last_sign"]
    digits = match["digits"].lower().replace("d", "e")
    by_mark = {
        mark: sign + re.sub(rf"[^-\de{mark}]", "", digits).replace(mark, ".")
        for mark, pattern in _DIGITS.items()
        if pattern.fullmatch(digits)
    }
    unit = match["currency"] + match["unit"].strip()
    return Amount(unit, by_mark) if by_mark and len(sign) < 2 else None


def kind(cell: str) -> Kind:
    if cell in MISSING:
        return "missing"
    if ORDERED_DATE.fullmatch(cell) or UNORDERED_DATE.fullmatch(cell):
        return "date"
    return "number" if PLAIN_NUMBER.fullmatch(cell) or amount(cell) else "word"


def is_value(cell: str) -> bool:
    return kind(cell) in ("number", "date")


def usual_kind(cells: Iterable[str]) -> Kind:
    """The commonest kind among the cells that hold something; a tie goes to numbers."""
    kinds = [kind(cell) for cell in cells if cell not in MISSING]
    order: tuple[Kind, ...] = ("missing", "number", "date", "word")
    return max(order, key=kinds.count)
