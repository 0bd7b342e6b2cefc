"""Whatever is passed as x or y means what the user meant, or is refused with the reason."""

import datetime as dt
import itertools
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from lessons_lib.fitting import FitError, fit, fit_l1
from lessons_lib.fitting.conversion import MAX_ENTRIES
from lessons_lib.fitting.inputs import observations
from lessons_lib.maths import bases

pytestmark = pytest.mark.filterwarnings("error")

Y = [1, 3, 5]
DAYS = pd.date_range("2024-02-28", periods=3)
TABLE = pd.DataFrame({"u": [0, 1, 0, 2], "v": [0, 0, 1, 3]}, index=list("abcd"))
HEIGHTS = 1 + 2 * TABLE.u + 10 * TABLE.v


@pytest.fixture(params=[fit, fit_l1])
def fitter(request):
    return request.param


@pytest.mark.parametrize(
    "x",
    [
        (0, 1, 2),
        range(3),
        [[0], [1], [2]],
        [False, True, 2.0],
        [Decimal(0), Fraction(1), np.int8(2)],
        np.arange(3, dtype=np.uint8),
        np.arange(3, dtype=np.float16),
        np.arange(3, dtype=">f8"),
        np.arange(3).astype(object),
        np.arange(3)[:, np.newaxis].view(np.matrix),
        np.ma.array([0, 1, 2]),
        np.rec.fromarrays([[0, 1, 2]], names="t"),
        {"t": [0, 1, 2]},
        pd.Index([0, 1, 2]),
        pd.array([0, 1, 2]),
        pd.Series([0, 1, 2], dtype="Float32"),
        pd.Series([0, 1, 2], dtype="category"),
        pd.Series([0, 1, 2], dtype="Sparse[int]"),
        pd.DataFrame({"t": [0, 1, 2]}),
    ],
    ids=lambda x: type(x).__name__,
)
def test_every_way_to_write_0_1_2(fitter, x):
    result = fitter(x, Y)
    assert result.beta.tolist() == [1, 2]
    assert result.predict(x).tolist() == Y
    swapped = fitter(Y, x)
    assert swapped.beta.tolist() == [-0.5, 0.5]
    assert swapped.residuals.shape == (3,)


def test_booleans_are_0_and_1():
    assert fit(np.array([False, True, True]), Y).beta.tolist() == [1, 3]


@pytest.mark.parametrize(
    "x",
    [
        [0, 1, np.nan, 3],
        [0, 1, None, 3],
        [0, 1, pd.NA, 3],
        [0, 1, Decimal("NaN"), 3],
        np.ma.masked_equal([0, 1, -999, 3], -999),
        np.ma.masked_invalid([[0], [1], [np.inf], [3]]),
        list(np.ma.masked_equal([[0], [1], [-999], [3]], -999)),
        pd.Series([0, 1, None, 3], dtype="Int64"),
        pd.Series([0, 1, None, 3], dtype="category"),
        pd.to_timedelta([0, 1, None, 3], unit="D"),
        pd.to_datetime(["2024-01-01", "2024-01-02", None, "2024-01-04"], utc=True),
        pd.PeriodIndex(["2024-01-01", "2024-01-02", None, "2024-01-04"], freq="D"),
        [dt.date(2024, 1, 1), dt.date(2024, 1, 2), None, dt.date(2024, 1, 4)],
    ],
    ids=lambda x: type(x).__name__,
)
def test_a_missing_value_is_named_or_dropped_on_request(fitter, x):
    with pytest.raises(FitError, match=r"x is missing in row 2 .*drop_missing=True"):
        fitter(x, [1, 3, 5, 7])
    result = fitter(x, [1, 3, 5, 7], drop_missing=True)
    assert (result.beta.tolist(), result.n, result.dropped) == ([1, 2], 3, 1)
    np.testing.assert_equal(result.predict(x), [1, 3, np.nan, 7])


def test_a_missing_value_is_found_by_column_name_and_index():
    with pytest.raises(FitError, match=r"mass is missing in row 1 .*its index is b"):
        fit(TABLE, pd.Series([1, None, 2, 3], TABLE.index, name="mass"))


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        ([], [], "no points"),
        ([None, 1], [1, None], "every row has a missing value"),
        (3, 4, "list or array"),
        (None, Y, "list or array"),
        ({0: 1, 1: 3}, Y, "list or array"),
        ([0, 1], Y, "x has 2 rows but y has 3"),
        ([[0, 1, 2], [4, 3, 5]], Y, "column_stack"),
        (Y, np.ones((3, 2)), "y must be one column"),
        (np.ones((3, 2, 2)), Y, "shape"),
        (np.ones((3, 0)), Y, "0 columns"),
        ([[0, 1], [2], [3, 4]], Y, "same length"),
        ({"u": [0, 1], "v": Y}, Y, "same length"),
        ({0, 1, 2}, Y, "no order"),
        (itertools.count(), Y, r"list\(…\)"),
        ({0: 1}.keys(), Y, r"list\(…\)"),
        ("012", Y, "text"),
        ([0, 1, "n/a"], Y, "'n/a' in row 2"),
        (["0", "1", "2"], Y, "to_numeric"),
        (pd.Series(list("aba"), dtype="category", name="kind"), Y, "kind holds 'a'.*get_dummies"),
        ([0, 1, 2j], Y, "2j in row 2.*real number"),
        (np.array([0, 1, 2j]), Y, "real number"),
        ([dt.time(1), dt.time(2), dt.time(3)], Y, "real number"),
        (Y, [0, -np.inf, 1], "y is infinite in row 1"),
        ([0, 1, 10**400], Y, "beyond 1e308"),
        (2**60 + np.arange(3), Y, "Subtract the smallest"),
        ([10**30, 10**30 + 1, 10**30 + 2], Y, "Subtract the smallest"),
        (pd.Series([2**60 + 1, None, 2**60 + 999], dtype="Int64"), Y, "Subtract the smallest"),
        (Y, DAYS, "swap x and y"),
        ([dt.date(2024, 1, 1), 2, 3], Y, "starts with dates but has numbers from row 1"),
        ([DAYS[0], DAYS[1].tz_localize("UTC"), DAYS[2]], Y, "time zone"),
        ([np.timedelta64(1, "D"), 2, 3], Y, "starts with durations but has numbers"),
        (np.arange(3).astype("m8[M]"), Y, "vary in length"),
        (TABLE[["u", "u"]], HEIGHTS, "same name"),
        (range(10**9), Y, "limit is 30,000,000"),
        (np.broadcast_to(0.0, MAX_ENTRIES + 1), Y, "limit is 30,000,000"),
        (np.ones((3, 501)), Y, "from 1 to 500"),
    ],
)
def test_refusals(x, y, message):
    with pytest.raises(FitError, match=message):
        fit(x, y, drop_missing=True)


def test_integers_do_not_overflow(fitter):
    x = np.array([0, 20_000, 40_000, 60_000], dtype=np.int32)
    result = fitter(x, [0, 4, 16, 36], bases.polynomial(2))
    assert result.beta.tolist() == [0, 0, 1e-8]
    assert result.equation == "y = 0 + 0 x + 1e-08 x²"


def test_long_integers_are_taken_where_rounding_does_no_harm():
    assert fit([0, 10**30, 2 * 10**30], Y).a == pytest.approx(2e-30, rel=1e-15, abs=0)
    assert fit(2**60 + 1024 * np.arange(3), Y).a == 2 / 1024


@pytest.mark.parametrize(
    "x",
    [
        *(DAYS.to_numpy().astype(f"M8[{unit}]") for unit in ["D", "h", "s", "ms", "us", "ns"]),
        DAYS,
        DAYS.array,
        list(DAYS),
        list(DAYS.to_numpy()),
        DAYS.date,
        DAYS.to_pydatetime(),
        DAYS.to_period("D"),
        pd.Series(DAYS),
        pd.Series(DAYS, dtype="category"),
    ],
    ids=lambda x: str(getattr(x, "dtype", "list")),
)
def test_dates_count_days_from_the_first(fitter, x):
    result = fitter(x, Y)
    assert result.equation == "y = 1 + 2 x, with x in days from 2024-02-28"
    assert result.data.origin == np.datetime64("2024-02-28")
    assert result.predict(dt.datetime(2024, 3, 2, 12)) == result.predict(dt.timedelta(3.5)) == 8
    assert result.predict(np.datetime64("2424-02-28")) == 1 + 2 * 146_097
    assert result.predict(x).tolist() == Y


@pytest.mark.parametrize("bare", [2030, [1.5, None], np.arange(3)])
def test_a_bare_number_is_not_taken_for_a_date(bare):
    result = fit(DAYS, Y)
    for call in (result.predict, result.band):
        with pytest.raises(FitError, match="np.datetime64.* or .*timedelta"):
            call(bare)
    assert np.isnan(result.predict(pd.NaT))
    assert result.predict(pd.to_timedelta(result.x, unit="D")).tolist() == Y


def test_nanoseconds_survive():
    x = np.datetime64("2024-06-01T12:00:00") + np.arange(3).astype("m8[ns]")
    assert fit(x, Y).a == pytest.approx(2 * 86_400e9, rel=1e-14)


def test_time_zones_measure_real_time_across_a_clock_change():
    x = pd.date_range("2024-03-30", periods=3, tz="Europe/London")
    for form in (x, pd.Series(x), list(x), x.to_pydatetime(), x.array):
        result = fit(form, [0, 24, 47])
        assert result.equation == "y = 0 + 24 x, with x in days from 2024-03-30 UTC"
    assert result.predict(x[1].tz_convert("Asia/Tokyo")) == pytest.approx(24)
    with pytest.raises(FitError, match="time zone"):
        result.predict(dt.date(2024, 4, 1))


def test_a_coordinate_is_a_date_a_duration_or_the_number_on_the_axis():
    data = observations(DAYS, Y)
    fifth = [np.datetime64("2024-03-04"), pd.Timestamp("2024-03-04"), dt.date(2024, 3, 4)]
    assert {data.coordinate(value) for value in [*fifth, dt.timedelta(5), 5]} == {5}
    with pytest.raises(FitError, match="y was fitted as numbers, but these are dates"):
        data.coordinate(fifth[0], column=-1)
    with pytest.raises(FitError, match="one value"):
        data.coordinate(fifth)


def test_durations_are_days():
    result = fit([dt.timedelta(hours=h) for h in (0, 12, 24)], pd.to_timedelta(Y, unit="D"))
    assert result.equation == "y = 1 + 4 x, with x in days, with y in days"


def test_a_table_may_have_a_column_of_dates():
    table = TABLE.assign(u=DAYS[0] + pd.to_timedelta(TABLE.u, unit="D"))
    result = fit(table, HEIGHTS)
    assert result.equation == "y = 1 + 2 u + 10 v, with u in days from 2024-02-28"
    assert result.predict(table.iloc[3]) == result.predict([DAYS[2], 3]) == 35


def test_rows_are_paired_by_index(fitter):
    shuffled = {"u": TABLE.u, "v": TABLE.v[::-1]}
    for x in (TABLE, shuffled):
        assert fitter(x, HEIGHTS.iloc[[2, 0, 3, 1]]).beta.tolist() == [1, 2, 10]
    repeated = [7, 7, 8]
    assert fitter(pd.Series([0, 1, 2], repeated), pd.Series(Y, repeated)).a == 2


@pytest.mark.parametrize(
    ("x_index", "y_index"),
    [
        ([0, 1, 2], [1, 2, 3]),
        ([0, 1, 2], list("abc")),
        ([7, 7, 8], [7, 8, 7]),
        ([[0, 0, 1], [1, 2, 1]], [0, 1, 2]),
    ],
)
def test_indexes_that_cannot_be_paired(x_index, y_index):
    with pytest.raises(FitError, match="indexes of x and y differ"):
        fit(pd.Series([0, 1, 2], x_index), pd.Series(Y, y_index))


@pytest.mark.parametrize("names", [["u", "v"], ["x1", "x2"], [0, 1]])
def test_predict_finds_columns_by_name(names):
    table = TABLE.set_axis(names, axis=1)
    result = fit(table, HEIGHTS)
    for x in (table[names[::-1]].assign(note="text"), table.to_numpy()):
        assert result.predict(x).tolist() == HEIGHTS.tolist()
    for point in ([2, 3], table.iloc[3, ::-1], {names[1]: 3, names[0]: 2}):
        assert result.predict(point) == 35


@pytest.mark.parametrize(
    ("x", "message"),
    [
        (TABLE.rename(columns={"v": "w"}), "column called 'v'"),
        ([1, 2, 3], r"2 column\(s\) of x \(u, v\)"),
        ([[1, np.inf]], "infinite"),
        ({"u": DAYS, "v": Y}, "u was fitted as numbers, but these are dates"),
    ],
)
def test_predict_refuses(x, message):
    with pytest.raises(FitError, match=message):
        fit(TABLE, HEIGHTS).predict(x)


def test_predict_gives_a_float_for_a_number_and_an_array_for_a_list():
    result = fit([0, 1, 2], Y)
    assert type(result.predict(4)) is float
    assert (result.predict([4]).shape, result.predict([]).shape) == ((1,), (0,))


def test_a_column_called_1_is_not_the_constant():
    result = fit(pd.Series([0, 1, 2], name=1), Y)
    assert (result.equation, result.a, result.b) == ("y = 1 + 2 (column 1)", 2, 1)


def test_observations_are_named_copies():
    x, y = np.array([0.0, 1, 2]), pd.Series(Y, name="mass", dtype=float)
    data = observations(x, y)
    data.x[0] = data.y[0] = 99
    assert (x[0], y[0], data.x_names, data.y_name, data.origin) == (0, 1, ("x",), "mass", None)
