"""A column of numbers as people write them: the unit that it shares, and its decimal mark."""

from collections import Counter
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd

from lessons_lib.data.tables.reading import Cells, FileRow, Reading
from lessons_lib.data.tables.spelling import LOOKALIKES, NUMBER, STORED, unit_of

_AS_PYTHON = {
    ".": str.maketrans("(dD", "-ee", " '),"),
    ",": str.maketrans("(dD,", "-ee.", " ')."),
}


class NumberColumn:
    """`readable` maps each decimal mark that fits the column best to the cells that it reads."""

    def __init__(self, name: str, cells: Cells, sample: list[str]) -> None:
        self.name, self.cells = name, cells
        units = Counter(unit for unit in map(unit_of, sample) if unit is not None)
        self.unit = max(units, key=units.__getitem__, default="")
        self.stored, typed = cells.iloc[:0], cells
        if not all(map(str.isascii, cells.tolist())):
            is_stored = cells.str.endswith(STORED)
            self.stored = cells[is_stored & (not self.unit)].str.removesuffix(STORED)
            typed = cells[~is_stored].str.translate(LOOKALIKES)
        if self.unit:
            typed = typed[typed.str.contains(self.unit, regex=False)]
            typed = typed.str.replace(self.unit, " ", n=1, regex=False)
        read = {mark: typed[typed.str.fullmatch(number)] for mark, number in NUMBER.items()}
        counts = {mark: found.nunique() for mark, found in read.items()}
        self.readable = {mark: read[mark] for mark in read if counts[mark] == max(counts.values())}

    def values(self, reading: Reading) -> Cells:
        """Only for the cells that are numbers."""
        mark = self._decimal_mark(reading)
        texts = self.readable[mark].str.translate(_AS_PYTHON[mark])
        texts = pd.concat([texts, self.stored]) if len(self.stored) else texts
        plain = ["-" + text[:-1] if text.endswith("-") else text for text in texts]
        values: Any
        if self.unit == "%":
            values = [float(Decimal(text).scaleb(-2)) for text in plain]  # 7 / 100 rounds twice
            reading.notes.append(f"Read {self.name!r} as fractions, 50% as 0.5.")
        else:
            is_whole = all(len(text) < 19 and text.lstrip("+-").isdecimal() for text in plain)
            values = np.array(list(map(int if is_whole else float, plain)))
            if self.unit:
                reading.notes.append(f"Read {self.name!r} without the unit {self.unit!r}.")
        numbers: Cells = pd.Series(values, texts.index)
        return numbers[np.isfinite(numbers)]

    def _decimal_mark(self, reading: Reading) -> str:
        """The column's own spelling settles 1,234; or else the user, or the other columns."""
        if len(self.readable) == 1:
            return next(iter(self.readable))
        points, commas = self.readable["."], self.readable[","]
        marked = [cells[cells.str.contains("[.,]")] for cells in (points, commas)]
        if not (doubts := [number for cells in marked for number in cells.index[:1]]):
            return "."
        if not reading.decimal and points.equals(commas) and len(reading.decimal_marks) == 1:
            return next(iter(reading.decimal_marks))
        where = FileRow(doubts[0], [self.cells[doubts[0]]])
        reason = f"Column {self.name!r} does not show which mark is its decimal mark: see {where}."
        return reading.ask("decimal", ".,", reason)
