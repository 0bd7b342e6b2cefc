"""What each column means: numbers, dates, times or text."""

import re
from collections import Counter
from itertools import pairwise
from unicodedata import normalize

import pandas as pd

from lessons_lib.data.tables.date_column import date_values, time_values
from lessons_lib.data.tables.number_column import NumberColumn
from lessons_lib.data.tables.reading import SAMPLE_ROWS, Cells, FileRow, Reading, describe
from lessons_lib.data.tables.spelling import (
    MISSING,
    NUMERIC_DATE,
    STORED,
    Kind,
    kind_of,
    unit_of,
    usual_kind,
)


def named(body: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    """x, x and "" become x, x (2) and column 3. An empty column with no name is dropped."""
    used = [i for i, name in enumerate(names) if name or body[i].notna().any()]
    names = [names[i] or f"column {place}" for place, i in enumerate(used, 1)]
    seen: Counter[str] = Counter()
    taken, unique = set(names), []
    for name in names:
        seen[name] += 1
        while seen[name] > 1 and f"{name} ({seen[name]})" in taken:
            seen[name] += 1
        unique.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return body[used].set_axis(unique, axis=1)


def interpret(body: pd.DataFrame, reading: Reading) -> dict[str, Cells]:
    """Numbers come last, as any one column may show the decimal mark of all."""
    columns = {str(name): column for name, column in body.items()}
    numbers: list[NumberColumn] = []
    for name, column in columns.items():
        if column.dtype != object:
            continue
        sample = _sample(column)
        if (kind := _kind(name, sample, reading)) == "word":
            columns[name] = _text(column)
            continue
        cells = column.dropna().str.strip()
        cells = cells[~cells.isin(MISSING)]
        if kind == "number":
            numbers.append(NumberColumn(name, cells, sample))
        else:
            values = (date_values if kind == "date" else time_values)(name, cells, reading)
            columns[name] = _complete(column, cells, values, kind, reading)

    shown = [number.readable for number in numbers if len(number.readable) == 1]
    reading.decimal_marks.update(*shown)
    for number in numbers:
        column, values = columns[number.name], number.values(reading)
        columns[number.name] = _complete(column, number.cells, values, "number", reading)
    return columns


def _sample(column: Cells) -> list[str]:
    """Some cells that hold something, from all the way down."""
    for cells in (column.iloc[:: len(column) // (2 * SAMPLE_ROWS) + 1], column):
        filled = [text for cell in cells.dropna() if (text := cell.strip()) not in MISSING]
        if len(filled) >= SAMPLE_ROWS:
            break
    return filled[:: len(filled) // SAMPLE_ROWS + 1]


def _kind(name: str, sample: list[str], reading: Reading) -> Kind:
    if (kind := usual_kind(sample)) == "word":  # one word in most rows does not make it text
        kind = usual_kind(set(sample))
    if all(map(str.isdecimal, sample)) and any(re.match(r"0\d\d", cell) for cell in sample):
        return "word"  # identifiers, such as 007
    if kind == "date" and _lacks_years(sample):
        return "word"
    numbers = [cell for cell in sample if kind == kind_of(cell) == "number"]
    if numbers and 2 * max(Counter(map(unit_of, numbers)).values()) < len(numbers):
        return "word"  # they share no unit, as in 2024 Q1, 2024 Q2, 2024 Q3
    if numbers and all(map(NUMERIC_DATE.fullmatch, numbers)):
        if any(cell.startswith("0") for cell in numbers):
            return "date"
        reason = f"Column {name!r} has cells such as {numbers[0]}, which may be dates."
        if reading.ask("datelike", ("dates", "numbers"), reason) == "dates":
            return "date"
    return "number" if kind == "missing" else kind


def _lacks_years(sample: list[str]) -> bool:
    """Jan-23, Feb-23 are months, but Jan-23, Jan-24 are more likely days."""
    cells = list(dict.fromkeys(cell for cell in sample if re.fullmatch(r"\D+-[0-3]\d", cell)))
    return 2 * sum(a[:3] == b[:3] for a, b in pairwise(cells)) >= len(cells) > 0


def _complete(column: Cells, cells: Cells, values: Cells, kind: Kind, reading: Reading) -> Cells:
    """A value for every row, once the user has said what to do with cells of another kind."""
    if len(values) < len(cells):
        strays = cells.drop(values.index)
        where = describe([FileRow(n, [strays[n]]) for n in strays.index[:3]], len(strays))
        reason = (
            f"Column {column.name!r} holds {kind}s, except in {where}. "
            "Correct the file, count such cells as missing, or read the column as text."
        )
        if reading.ask("stray", ("missing", "text"), reason) == "text":
            return _text(column)
        reading.notes.append(f"Counted as missing in {column.name!r}: {where}.")
    return values.reindex(column.index)


def _text(column: Cells) -> Cells:
    places, texts = pd.factorize(column.to_numpy())  # an empty cell has the place -1
    tidied = [normalize("NFC", text.strip().removesuffix(STORED)) or None for text in texts]
    return pd.Series(pd.Series([*tidied, None]).array.take(places), column.index, copy=False)
