"""One sheet of made-up numbers, as LibreOffice Calc 7.4 saved it in several locales.

It has a title, formats for dates, times, money and percentages, formulas, and a row of sums.
de-DE.csv is in Windows-1252, and de-CH.csv is in UTF-16 with tabs.
"""

from pathlib import Path

import pandas as pd
import pytest

from lessons_lib import read_table

FILES = sorted((Path(__file__).parent / "saved_by_libreoffice").glob("*-*"))
AREA, RENT = [32.5, 48.25, 61, 75.5], [890, 1120, 1475, 1810]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_every_locale_gives_the_same_table(path):
    with pytest.raises(ValueError, match="Totals .* row 8"):
        read_table(path, times="hours:minutes")
    table = read_table(path, times="hours:minutes", totals="skip")
    days = pd.to_datetime(["2023-11-13", "2023-12-04", "2024-01-22", "2024-02-05"])
    assert list(table.day) == list(days)
    assert list(table.month) == [day.replace(day=1) for day in days]
    assert list(table.time) == list(pd.to_timedelta(["9h30m", "10h", "13h45m", "16h10m"]))
    assert (list(table.area), list(table.rent)) == (AREA, RENT)
    assert list(table.share) == [0.25, 0.315, 0.4, 0.035]
    assert list(table["per area"]) == pytest.approx(list(table.rent / table.area), abs=0.005)
