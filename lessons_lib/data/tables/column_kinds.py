"""What a column of text means: numbers, dates, times, or just text."""

import re
from decimal import Decimal
from itertools import pairwise
from statistics import mode
from unicodedata import normalize

import numpy as np
import pandas as pd

from lessons_lib.data.tables import spelling
from lessons_lib.data.tables.date_column import date_values, time_values
from lessons_lib.data.tables.reading import SAMPLE_ROWS, Cells, FileRow, Reading, describe
from lessons_lib.data.tables.spelling import MISSING, NUMBER, SURE_POINT, Kind, kind_of

_AS_PYTHON = {  # by decimal mark
    ".": str.maketrans(f"(dD{SURE_POINT}", "-ee.", " '),"),
    ",": str.maketrans(f"(dD{SURE_POINT},", "-ee..", " ')."),
}


def interpret(table: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    columns = {name: _read(c, reading) if c.dtype == object else c for name, c in table.items()}
    return pd.DataFrame(columns, copy=False)


def _read(column: Cells, reading: Reading) -> Cells:
    places, distinct = pd.factorize(column.to_numpy())  # an empty cell has the place -1
    texts = [normalize("NFC", text.strip()) for text in distinct]
    sample = [text for text in texts if text not in MISSING]
    sample = sample[:: len(sample) // SAMPLE_ROWS + 1]  # from all the way down
    if (kind := _kind(column.name, sample, reading)) != "word":
        cells = column.dropna().str.strip()
        cells = cells[~cells.isin(MISSING)]
        if kind == "number":
            values = _number_values(cells, sample, reading)
        else:
            values = date_values(cells, reading) if kind == "date" else time_values(cells, reading)
        if _may_be_missing(cells.drop(values.index), kind, reading):
            return values.reindex(column.index)
    tidied = pd.Series([text.replace(SURE_POINT, ".") or None for text in [*texts, ""]])
    return pd.Series(tidied.array.take(places), column.index, copy=False)


def _kind(name: object, sample: list[str], reading: Reading) -> Kind:
    """`sample` has no cell twice, so one word in most rows does not make a column text."""
    kind = spelling.usual_kind(sample)
    if all(map(str.isdecimal, sample)) and any(re.match(r"0\d\d", cell) for cell in sample):
        return "word"  # identifiers, such as 007
    months = [cell[:3] for cell in sample if re.fullmatch(r"\D+-[0-3]\d", cell)]
    if months and 2 * sum(a == b for a, b in pairwise(months)) >= len(months):
        return "word"  # Jan-23, Feb-23 are months, but Jan-23, Jan-24 may be days with no year
    numbers = [cell for cell in sample if kind == kind_of(cell) == "number"]
    units = [spelling.split_unit(cell)[0] for cell in numbers]
    if units and 2 * units.count(mode(units)) < len(units):
        return "word"  # they share no unit, as in 2024 Q1, 2024 Q2, 2024 Q3
    if numbers and all(map(spelling.NUMERIC_DATE.fullmatch, numbers)):
        reason = f"Column {name!r} has cells such as {numbers[0]}, which may be dates."
        is_padded = any(cell.startswith("0") for cell in numbers)  # as 01.2024 is, and no number
        if is_padded or reading.ask("datelike", ("dates", "numbers"), reason, name) == "dates":
            return "date"
    return "number" if kind == "missing" else kind


def _may_be_missing(strays: Cells, kind: Kind, reading: Reading) -> bool:
    """Whether the cells of another kind, if there are any, count as missing."""
    if strays.empty:
        return True
    where = describe([FileRow(n, [strays[n]]) for n in strays.index[:3]], len(strays))
    reason = (
        f"Column {strays.name!r} holds {kind}s, except in {where}. "
        "Correct the file, count such cells as missing, or read the column as text."
    )
    if reading.ask("stray", ("missing", "text"), reason) == "text":
        return False
    reading.notes.append(f"Counted as missing in {strays.name!r}: {where}.")
    return True


def _number_values(cells: Cells, sample: list[str], reading: Reading) -> Cells:
    """Only for the cells that are numbers, and have the unit that most of them have."""
    units = [spelling.split_unit(cell)[0] for cell in sample if kind_of(cell) == "number"]
    unit = mode(units) if units else ""
    cells = cells.str.translate(spelling.LOOKALIKES)
    if unit:
        cells = cells[cells.str.contains(unit, regex=False)].str.replace(unit, " ", n=1)
        how = "as fractions, 50% as 0.5" if unit == "%" else f"without the unit {unit!r}"
        reading.notes.append(f"Read {cells.name!r} {how}.")
    readable = {mark: cells[cells.str.fullmatch(NUMBER[mark])] for mark in NUMBER}
    mark = _decimal_mark(readable["."], readable[","], reading)
    texts = [cell.translate(_AS_PYTHON[mark]) for cell in readable[mark].tolist()]
    texts = ["-" + text[:-1] if text.endswith("-") else text for text in texts]
    if unit == "%":
        texts = [f"{Decimal(text).scaleb(-2):e}" for text in texts]  # 0.7 / 100 rounds twice
    is_whole = all(len(text) < 19 and text.lstrip("+-").isdecimal() for text in texts)
    values = np.array(list(map(int if is_whole else float, texts)))
    numbers: Cells = pd.Series(values, readable[mark].index)
    return numbers[np.isfinite(numbers)]


def _decimal_mark(points: Cells, commas: Cells, reading: Reading) -> str:
    """Given the cells that each mark can read, the one that reads more. If neither does, as with
    1,234, the user's answer settles it, or else the other columns."""
    if points.nunique() != commas.nunique():
        return "." if points.nunique() > commas.nunique() else ","
    if (doubts := points[points.str.contains("[.,]")]).empty:
        return "."
    if reading.decimal and not reading.answer("decimal") and points.equals(commas):
        return reading.decimal
    doubt = FileRow(doubts.index[0], [doubts.iloc[0]])
    reason = f"Column {points.name!r} does not show which mark is its decimal mark: see {doubt}."
    return str(reading.ask("decimal", ".,", reason))
