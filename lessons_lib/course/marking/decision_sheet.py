"""One sheet of the decisions workbook. Its columns are found by their headings."""

import re
import textwrap
from typing import Any

from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side
from openpyxl.utils import get_column_letter

NAME = "decisions.xlsx"
TO_DECIDE, OTHERS = "To decide", "Change a mark"
WIDTHS = {
    **{"student": 12, "name": 16, "part": 8, "status": 11, "why": 30, "work": 58},
    **{"marker gave": 8, "out of": 7, "decision": 11, "comment": 30, "file": 24, "key": 12},
}
TYPED = ("decision", "comment")
MAX_HEIGHT = 400  # points, about the most that Excel allows a row


class DecisionSheet:
    def __init__(self, book: Any, title: str) -> None:
        if title not in book.sheetnames:
            book.create_sheet(title).freeze_panes = "D2"
        self.sheet = book[title]
        self.length: int = self.sheet.max_row
        self.columns: dict[str, int] = {}
        for cell in self.sheet[1]:
            self.columns.setdefault(str(cell.value or "").strip().casefold(), cell.column)
        self.width = self.sheet.max_column if self.length > 1 or self.columns.keys() - {""} else 0
        for name in ("key", *TYPED):
            if self.length > 1 and name not in self.columns:
                raise ValueError(f"{NAME}: `{title}` has lost its heading `{name}`. Put it back.")
        for name in WIDTHS:
            self.column(name)
        self.sheet.row_dimensions[1].height = 32

    def column(self, name: str) -> int:
        if name not in self.columns:
            self.width = self.columns[name] = self.width + 1
            self.put(1, name, name).style = "heading"
            self.sheet.column_dimensions[get_column_letter(self.width)].width = WIDTHS.get(name, 14)
        return self.columns[name]

    def add_row(self, key: str) -> int:
        self.length += 1
        self.put(self.length, "key", key)
        for name in TYPED:
            self.sheet.cell(self.length, self.columns[name]).style = "typed"
        return self.length

    def put(self, row: int, name: str, value: Any) -> Any:
        cell = self.sheet.cell(row, self.column(name))
        if isinstance(value, str):
            text = ILLEGAL_CHARACTERS_RE.sub("", value).encode(errors="replace").decode()
            cell.value = re.sub("[\ufffe\uffff]", "", text) or None
            cell.data_type = "s" if cell.value else "n"  # never a formula
        else:
            cell.value = value
        if self.sheet.title == TO_DECIDE and not cell.has_style:
            cell.style = "wrapped" if name not in ("file", "key") else "faint"
        return cell

    def fit_height(self, row: int) -> None:
        """Not every spreadsheet does this when it opens a file."""
        lines = 1
        for name in ("name", "why", "work", "comment"):
            text = str(self.sheet.cell(row, self.columns[name]).value or "")
            wrapped = (textwrap.wrap(line, WIDTHS[name] - 2) or [""] for line in text.splitlines())
            lines = max(lines, sum(map(len, wrapped)))
        self.sheet.row_dimensions[row].height = min(15 * lines + 6, MAX_HEIGHT)

    def text(self, row: int, name: str) -> str:
        cell = self.sheet.cell(row, self.columns[name])
        if cell.data_type == "f":  # saving from here would drop its result
            raise ValueError(f"{self.place(row)}: `{name}` holds a formula. Paste in its value.")
        if isinstance(cell.value, int | float):
            is_percent = "%" in cell.number_format
            return f"{cell.value * 100:.15g}%" if is_percent else f"{cell.value:.15g}"
        return str(cell.value or "").strip()

    def place(self, row: int) -> str:
        return f"{NAME}, sheet `{self.sheet.title}`, row {row}"


def styles() -> list[NamedStyle]:
    plain, wrapped = Font("Calibri", 11), Alignment(wrap_text=True, vertical="top")
    rule, yellow = Border(bottom=Side("thin", "BBBBBB")), PatternFill("solid", "FFF9DB")
    return [
        NamedStyle("heading", Font("Calibri", 11, b=True), None, rule, wrapped),
        NamedStyle("wrapped", plain, None, rule, wrapped),
        NamedStyle(
            "faint", Font("Calibri", 9, color="666666"), None, rule, Alignment(vertical="top")
        ),
        # As text, so that 007 keeps its zeros and 1/2 does not become a date.
        NamedStyle("typed", plain, yellow, rule, wrapped, number_format="@"),
    ]
