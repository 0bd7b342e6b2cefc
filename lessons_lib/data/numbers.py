"""A column of numbers: the unit that it shares, its decimal mark, and its values."""

import re
from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lessons_lib.data.cells import Cells, Distinct
from lessons_lib.data.reading import Reading
from lessons_lib.data.rows import STORED, describe
from lessons_lib.data.spelling import MISSING, amount, plain, shape_of

_PADDED = re.compile(r"0\d\d+")  # leading zeros that matter, as in 007
_WHOLE = re.compile(r"[-+]?\d{1,18}")


class Numbers:
    """`readable` maps each decimal mark that the spelling allows to the shapes it reads."""

    def __init__(self, name: str, cells: Cells, reading: Reading) -> None:
        self.name, self.cells, self.reading = name, cells, reading
        self.shapes = Distinct(cells.changed(shape_of))
        if any(found and "1" in found.unit for found in map(amount, self.shapes.texts)):
            self.shapes = Distinct(cells.changed(str))  # m2 and m3 have one shape
        self.stored = {shape for shape in self.shapes.texts if shape.endswith(STORED)}
        self.typed = set(self.shapes.texts) - self.stored - MISSING
        self.unit = self._usual_unit()
        self.readable = self._best_marks(self._read_by("."), self._read_by(","))

    def are_identifiers(self) -> bool:
        return all(map(str.isdecimal, self.typed)) and any(map(_PADDED.match, self.typed))

    def shown_mark(self) -> str | None:
        """The decimal mark, if the column's own spelling leaves no doubt of it."""
        return next(iter(self.readable)) if self.typed and len(self.readable) == 1 else None

    def values(self, marks_in_file: set[str]) -> NDArray[Any]:
        """NaN where a cell is no number. Other columns' marks settle a number such as 1,234."""
        unit, mark = self.unit, self._decimal_mark(marks_in_file)
        if unit:
            how = "as fractions, 50% as 0.5" if unit == "%" else f"without the unit {unit!r}"
            self.reading.notes.append(f"Read {self.name!r} {how}.")
        marks = dict.fromkeys(self.readable[mark], mark)
        if not unit:  # a workbook may mix a stored 1.5 with a typed 1,5
            marks |= dict.fromkeys(self.stored, ".")
        whole = unit != "%" and all(
            shape in marks and _WHOLE.fullmatch(plain(shape, unit, marks[shape]))
            for shape in self.shapes.texts
        )
        convert: Callable[[str], Any] = int if whole else _percent if unit == "%" else float
        size = len(self.shapes.places)
        values = np.zeros(size, np.int64) if whole else np.full(size, np.nan)
        for mark in set(marks.values()):
            chosen = self.shapes.among({shape for shape in marks if marks[shape] == mark})
            texts = compress(self.cells.changed(partial(plain, unit=unit, mark=mark)), chosen.data)
            values[chosen] = np.fromiter(map(convert, texts), values.dtype)
        return values

    def _usual_unit(self) -> str:
        units = Counter({"": 0})
        for shape, cells in self.shapes.counts().items():
            if found := amount(shape.removesuffix(STORED)):
                units[found.unit] += cells
        return units.most_common(1)[0][0]

    def _read_by(self, mark: str) -> set[str]:
        return {
            shape
            for shape in self.typed
            if (found := amount(shape)) and found.unit == self.unit and mark in found.marks
        }

    def _best_marks(self, points: set[str], commas: set[str]) -> dict[str, set[str]]:
        """Of the two marks, the one that reads more; both if they tie."""
        if points == commas:
            # Beside an exponent, a mark does not group thousands.
            text = "".join(points).lower() if points == self.typed and not self.unit else ""
            shown = [mark for mark in ".," if mark in text and "e" in text]
            return dict.fromkeys(shown or (".," if points else "."), points)
        if points > commas:
            return {".": points}
        if commas > points:
            return {",": commas}
        read = {".": points, ",": commas}
        sizes = {m: len(set(compress(self.cells, self.shapes.among(read[m])))) for m in read}
        return {mark: read[mark] for mark in read if sizes[mark] == max(sizes.values())}

    def _decimal_mark(self, marks_in_file: set[str]) -> str:
        if len(self.readable) == 1:
            return next(iter(self.readable))
        points, commas = self.readable["."], self.readable[","]
        in_doubt = {s for s in points | commas if plain(s, "", ".") != plain(s, "", ",")}
        if not in_doubt:
            return "."
        if self.reading.decimal is None and points == commas:
            if len(marks_in_file) == 1:
                return next(iter(marks_in_file))
            if not marks_in_file and self._points_are_what_they_seem():
                return "."
        where = describe([next(self.cells.rows(self.shapes.among(in_doubt)))])
        reason = f"Column {self.name!r} does not show which mark is its decimal mark: see {where}."
        return self.reading.settle("decimal", ".,", reason)

    def _points_are_what_they_seem(self) -> bool:
        """1.234 is a little over 1, except where decimal commas are at home, or beside 950."""
        if self.reading.separator == ";" or any("," in shape for shape in self.typed):
            return False
        return self.reading.separator == "," or all("." in shape for shape in self.typed)


def _percent(text: str) -> Decimal:
    return Decimal(text).scaleb(-2)  # 7 / 100 would round twice
