"""How people write one cell: a number, a date, or that there is none."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import Literal, NamedTuple

from lessons_lib.data.rows import SEP, STORED

Kind = Literal["missing", "number", "date", "word"]

MISSING_TEXT = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "<NA>"}
MISSING = MISSING_TEXT | {"na", "n.a.", "NAN", "NaT", "null", "None", "none"}
MISSING |= {"-", "--", "---", "–", "—", ".", "..", "?"}

REMARK = re.compile(r"# |(?:source|note)s?:", re.IGNORECASE)
_AMOUNT = re.compile(
    r"(?P<sign>[-+]?) ?(?P<currency>[$€£¥₹]?) ?(?P<late_sign>-?)"
    r"(?P<digits>[.,]?\d(?:[\d.,']| (?=\d))*+(?:[eEdD][-+]?0?\d{1,3})?)(?P<last_sign>-?)"
    r"(?P<unit> ?[%$€£¥₹]| ?°[CF]?| [^\W\d][\w/^]{0,7}|)"
)
_DIGITS = {
    mark: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}(?:[{group} ']\d{{2,3}})*[{group} ']\d{{3}}(?![eEdD]))"
        rf"(?:[{mark}]\d*)?(?:[eEdD][-+]?\d+)?"
    )
    for mark, group in (".,", ",.")
}
_TIME = r"(?:(?:T|,? )\d\d?:\d\d[\d:.]*(?: ?[ap]m)?(?: ?(?:Z|UTC|[-+]\d\d:?\d\d))?)?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
match_date = re.compile(
    r"(?:(?P<unordered>\d\d?(?P<mark>[-/.])\d\d?(?P=mark)(?:\d\d){1,2})"
    r"|\d{4}(?P<iso>[-/.])\d\d?(?P=iso)\d\d?|\d{4}-(?:0\d|1[012])"
    rf"|\d\d?[- ]{_MONTH}[- ](?:\d\d){{1,2}}|{_MONTH}[- ](?:\d\d?,? )?\d{{4}})(?P<time>{_TIME})",
    re.IGNORECASE,
).fullmatch
# Superscripts stay as they are: made plain, 10³ would turn into 103.
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_LOOKALIKES = str.maketrans("−–’\xa0\u2009\u202f", "--'   ") | _FULL_WIDTH
_ONES = bytes.maketrans(b"23456789", b"11111111")


class Amount(NamedTuple):
    unit: str
    marks: str  # the decimal marks that fit


def shape_of(text: str) -> str:
    """$0.25 as $0.11, so that a column has few spellings to judge. A leading 0 has a meaning."""
    return text.encode().translate(_ONES).replace(b"00", b"01").replace(b"10", b"11").decode()


@lru_cache(4096)
def amount(cell: str) -> Amount | None:
    """Recognise −1 234,5 €, (12.5), 45%, 3.2 kg and the like."""
    text = cell.translate(_LOOKALIKES)
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1]
    if not (match := _AMOUNT.fullmatch(text)):
        return None
    sign = match["sign"] + match["late_sign"] + match["last_sign"]
    marks = "".join(mark for mark in _DIGITS if _DIGITS[mark].fullmatch(match["digits"]))
    unit = match["currency"] + match["unit"].strip()
    return Amount(unit, marks) if marks and len(sign) < 2 else None


def plain(cells: str, unit: str, mark: str) -> str:
    """Joined cells, with the amounts that have this unit and mark spelled as Python does."""
    text = cells.translate(_LOOKALIKES).replace(")", "") + SEP
    text = text.replace(unit.lstrip("$€£¥₹") + SEP, SEP)
    for extra in f"$€£¥₹ '.,{STORED}".replace(mark, ""):
        text = text.replace(extra, "")
    if "-" + SEP in text:  # as in 2-
        text = SEP.join("-" + cell[:-1] if cell[-1:] == "-" else cell for cell in text.split(SEP))
    return text[:-1].replace("(", "-").replace(",", ".").lower().replace("d", "e")


def kinds(cells: Collection[str]) -> list[Kind]:
    amounts = map(amount, shape_of(SEP.join(cells)).split(SEP))
    return [
        "number" if found else "missing" if c in MISSING else "date" if match_date(c) else "word"
        for c, found in zip(cells, amounts, strict=False)
    ]


def is_value(cell: str) -> bool:
    return bool(amount(shape_of(cell)) or match_date(cell))


def usual_kind(cells: Collection[str]) -> Kind:
    """The commonest kind among the cells that hold something; a tie goes to numbers."""
    found: list[Kind] = [kind for kind in kinds(cells) if kind != "missing"]
    order: tuple[Kind, ...] = ("missing", "number", "date", "word")
    return max(order, key=found.count)
