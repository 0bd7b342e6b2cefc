"""Numbers that are not measurements: codes for a missing value, and rows of totals."""

import re

import numpy as np
import pandas as pd

from lessons_lib.data.tables.reading import Cells, FileRow, Reading, describe

_NINES = [99, 999, 9999, 99999, 999999, 9999999, 99.9, 99.99, 999.9, 999.99, 9999.9, 9999.99]
_CODES = [*_NINES, *(-code for code in _NINES), -9.9, -9.99, -888, -999.25, -999.999, -32768]
_SMALL_CODES = [-1, -9]  # which are more often measurements
_TOTAL = re.compile(
    r"(?i)\s*(?:grand |sub-?)?(?:total[es]?|totaal|sum|summ[ae]|somme|suma|(?:ins)?gesamt|σ|итого"
    r"|合计|合計|mean|average|avg|median|mittelwert|moyenne|promedio|std|st\.? ?dev)\b"
)


def without_codes(table: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """Programs write -99.99 and the like where they have no measurement."""
    words = [word for word in reading.missing if re.fullmatch(r"-?\d+([.,]\d*)?", word)]
    declared = [float(word.replace(",", ".")) for word in words]
    numbers = {name: column for name, column in table.items() if column.dtype.kind in "if"}
    if declared:
        numbers = {name: column.mask(column.isin(declared)) for name, column in numbers.items()}
    if codes := {name: found for name, column in numbers.items() if (found := _codes_in(column))}:
        where = "; ".join(f"{' and '.join(map(str, codes[name]))} in {name!r}" for name in codes)
        reason = f"Some numbers look like codes for a missing value: {where}."
        if reading.ask("codes", ("missing", "keep"), reason) == "missing":
            numbers |= {name: numbers[name].mask(numbers[name].isin(codes[name])) for name in codes}
            reading.notes.append(f"Counted as missing: {where}.")
    return pd.DataFrame(dict(table.items()) | numbers, copy=False) if declared or codes else table


def _codes_in(column: Cells) -> list[float]:
    """The usual codes, where they lie well outside the other numbers."""
    extremes = {np.fmin.reduce(column.to_numpy()), np.fmax.reduce(column.to_numpy())}
    if extremes.isdisjoint(_CODES + _SMALL_CODES):
        return []
    counts = column.value_counts().sort_index()
    codes = []
    for code in counts.index[counts.index.isin(_CODES + _SMALL_CODES)]:
        rest, repeats = counts.index.difference([code, *_CODES]), counts.loc[code] > 1
        if code in _SMALL_CODES:
            stands_out = repeats and len(rest) > 5 and rest.min() >= 0
        elif len(rest) == 0 or code < 0 <= rest.min():
            stands_out = code < 0
        else:
            gap, span = max(rest.min() - code, code - rest.max()), rest.max() - rest.min()
            stands_out = gap > (span / 2 if repeats else 2 * span)
        if stands_out:
            codes.append(code)
    return codes


def without_labelled_totals(table: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """These are the rows whose first cell that is not empty says Total, Mean or the like."""
    totals: list[int] = []
    unseen = table
    for name in table.columns:
        column = unseen[name]
        if column.dtype == object:
            labels = filter(_TOTAL.match, column.dropna().unique())
            totals += list(column.index[column.isin(list(labels))])
        if (unseen := unseen[column.isna()]).empty:
            break
    return _without(table, sorted(totals), reading) if len(totals) < len(table) else table


def without_sums(table: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """The first or last row may sum three or more others, but for rounding."""
    numbers = [column.to_numpy() for _, column in table.items() if column.dtype.kind in "if"]
    sums = np.array([column.sum(where=~np.isnan(column), dtype=float) for column in numbers])
    totals = []
    for place in (0, -1) if len(table) > 3 else ():
        row = np.array([column[place] for column in numbers], float)
        is_sum = np.isclose(sums - row, row, rtol=0.01, atol=0)[abs(row) > 0]
        # Where a label or a gap sets the row apart, some of its cells may be averages.
        set_apart = table.dtypes.iloc[0].kind == "O" or table.iloc[place].hasnans
        if is_sum.any() and is_sum.mean() >= (1 / 3 if set_apart else 1):
            totals.append(table.index[place])
    return _without(table, totals, reading)


def _without(table: pd.DataFrame, totals: list[int], reading: Reading) -> pd.DataFrame:
    if not totals:
        return table
    rows = [FileRow(n, [str(cell) for cell in table.loc[n].dropna()]) for n in totals[:3]]
    where = describe(rows, len(totals))
    reason = f"Totals or averages would distort a fit, and these look like some: {where}."
    if reading.ask("totals", ("skip", "keep"), reason) == "keep":
        return table
    reading.notes.append(f"Left out as totals: {where}.")
    return table.drop(totals)
