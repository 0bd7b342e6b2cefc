"""Each kind of file that people bring: the values it must give, or what it must say instead."""

import csv
import io
import pickle
import random

import pandas as pd
import pytest

from lessons_lib.data import datasets
from lessons_lib.data.tables import AmbiguousTable, read_table
from lessons_lib.data.tables.reading import LIMITS

XY = {"x": [1, 3], "y": [2, 4]}
UNNAMED = {"column 1": [1, 3], "column 2": [2, 4]}


def read(content, **arguments):
    data = content.encode() if isinstance(content, str) else content
    return read_table(io.BytesIO(data), **arguments)


def values(table):
    return {name: [None if pd.isna(v) else v for v in table[name]] for name in table}


def column(*cells, separator="\t"):
    return "".join(
        f"{i}{separator}{cell}\n" for i, cell in zip("n1739", ["v", *cells], strict=False)
    )


def minutes(*counts):
    return [pd.Timedelta(minutes=count) for count in counts]


def days(*texts):
    return [pd.Timestamp(text) for text in texts]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x,y\r1,2\r3,4", XY),
        ("sep=:\nx:y\n1:2\n3:4\n", XY),
        ("x; y;\n1; 2;\n;;\n\n3; 4;\n", XY),
        ("My data, 2024\n\nx,y\n1,2\n3,4\n", XY),
        ("Samples,20\nRate,5\nx,y\n1,2\n3,4\n", XY),
        ("Report 2024\nx y\n1 2\n3 4\n", XY),
        ("# x y\n1 2\n3 4\n", XY),
        ("# run 2\nx y\n1 2\n# a pause\n3 4\n", XY),
        ("x,y\ns,m/s\n1,2\n3,4\n", XY),
        ("x,y\n-,-\n1,2\n3,4\n", XY),
        ("x,y\n1,2\n3,4\nSource: me, 2020\n", XY),
        ("x y\n1 2\n3 4\nSource: lab book 3\n", XY),
        ("x,y\n1,2\n3,4\n\nMeasured on a Tuesday\n", XY),
        ("| x | y |\n|---|--:|\n| 1 | 2 |\n| 3 | 4 |\n", XY),
        ("1,2,5\n3,4,6\n", {**UNNAMED, "column 3": [5, 6]}),
        ("Results\n1;2\n3;4\n", UNNAMED),
        ("# made by me\n1 2\n3 4\n", UNNAMED),
        ("body mass\n1\n2\n", {"body mass": [1, 2]}),
        ("x set\n6 I\n4 I\n", {"x": [6, 4], "set": ["I", "I"]}),
        (",x,y\n0,1,2\n1,3,4\n", {"column 1": [0, 1], **XY}),
        ("x y\n1 2,5\n3 4,5\n", {"x": [1, 3], "y": [2.5, 4.5]}),
        ("x    y  z\n1    2  3\n4       6\n", {"x": [1, 4], "y": [2, None], "z": [3, 6]}),
        ("d (Mpc)   v\n0.5   1\n1.25   2\n", {"d (Mpc)": [0.5, 1.25], "v": [1, 2]}),
        ('"x" "y"\n"1" 1 2\n"2" 3 4\n', {"column 1": [1, 2], **XY}),
        ("x,x,x (2),\n1,2,3,4\n", {"x": [1], "x (3)": [2], "x (2)": [3], "column 4": [4]}),
        ('n,x\n"a\nb",1\n5" c,2\n', {"n": ["a\nb", '5" c'], "x": [1, 2]}),
        ("n,x\n# 1 Main St,2\nB,3\n", {"n": ["# 1 Main St", "B"], "x": [2, 3]}),
        ("n,x\nm,\nAl,3\nMary Jo Li,\n", {"n": ["m", "Al", "Mary Jo Li"], "x": [None, 3, None]}),
        ("x y\n1 200\n2 400\n", {"x": [1, 2], "y": [200, 400]}),
        ("x y\na 1 2\nb 3 4\n", {"column 1": ["a", "b"], **XY}),
        ('"x" "y"\n"7" 1 2\n"4" 3 4\n', {"column 1": [7, 4], **XY}),
        ('"x","y"\n"a",1,2\n"b",3,4\n', {"column 1": ["a", "b"], **XY}),
        ("# Yearly means\n# from the logbook\n#\n1;2\n3;4\n", UNNAMED),
        ("Cooling of tea\n==============\nx    y\n1    2\n3    4\n", XY),
        ("Run 7, by Ann\n-------------\n  x   y\n --- ---\n  1   2\n  3   4\n", XY),
        ("% made in 2024, by me\n%\n% x y\n1 2\n% a pause\n3 4\n", XY),
        ("% made in 2024, by me\nx,y\n1,2\n3,4\n", XY),
        ("We timed 2 balls on a ramp.\nIt was warm.\n\nx    y\n(s)  (m)\n1    2\n3    4\n", XY),
        ("x,y,z\n,,by eye\n,(cm),\n1,2,5\n3,4,6\n", {**XY, "z": [5, 6]}),
        ('"Best" run\nx,y\n1,2\n3,4\n', XY),
        (
            "Certified values\nB0 0.5 0.1 7\nB1 1.5 0.2 8\n\nData:  x  y\n1 2\n3 4\n5 6\n8 1\n",
            {"x": [1, 3, 5, 8], "y": [2, 4, 6, 1]},
        ),
        ("Time (s) Position [m]\n1 2\n3 4\n", {"Time (s)": [1, 3], "Position [m]": [2, 4]}),
        (
            "city      x  y\nNew York  1  2\nRome         4\nOslo      5  6\n",
            {"city": ["New York", "Rome", "Oslo"], "x": [1, None, 5], "y": [2, 4, 6]},
        ),
        ("Date:,2024-01-04\nV,m\n1,2\n3,4\n", {"V": [1, 3], "m": [2, 4]}),
        ("Rate,5,\n1,2,5\n3,4,6\n", {**UNNAMED, "column 3": [5, 6]}),
        ("Ann,Date:,2024-01-04\n1,2,5\n3,4,6\n", {**UNNAMED, "column 3": [5, 6]}),
        ("Lab 3 report of today\n1       2\n3       4\n", UNNAMED),
        ("x y\n(cm) (cm)\n1 2\n3 4\n", XY),
        ("n   x  m\nA      C\nB   1  D\n", {"n": ["A", "B"], "x": [None, 1], "m": ["C", "D"]}),
        (
            "x  n         y\n1  New York\n2  Rome      5\n",
            {"x": [1, 2], "n": ["New York", "Rome"], "y": [None, 5]},
        ),
        ("Data:   y      x\n        1      2\n        3      4\n", {"y": [1, 3], "x": [2, 4]}),
        ("n,x\nIsle of Man,\nPeru,2\n", {"n": ["Isle of Man", "Peru"], "x": [None, 2]}),
        ("mass\n5 kg\n7 kg\n", {"mass": [5, 7]}),
        ("x,y\n-1,99\n0,97\n1,90\n", {"x": [-1, 0, 1], "y": [99, 97, 90]}),
        ("x;y\n1.250;2,5\n3.000;4\n", {"x": [1250, 3000], "y": [2.5, 4]}),
    ],
)
def test_layouts(text, expected):
    assert values(read(text)) == expected


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1.234", "2.50"], [1.234, 2.5]),
        (["1,234", "0,5"], [1.234, 0.5]),
        (["1,234", "1,234,567", "12,34,567"], [1234, 1234567, 1234567]),
        (["1.234,5", "1\u202f234,5", "1'000"], [1234.5, 1234.5, 1000]),
        (["−1.5", "(2.5)", "3.5-", "+４"], [-1.5, -2.5, -3.5, 4]),
        (["1e-3", "1.5D+02", ".5"], [0.001, 150, 0.5]),
        (["9,430e+02", "(1,250e-01)"], [943, -0.125]),
        (["1.0E+0002", "2.5"], [100, 2.5]),
        (["1.5 m2", "(20 m2)", "3- m2"], [1.5, -20, -3]),
        (["2019-20", "2020-21"], ["2019-20", "2020-21"]),
        (["2024-01-02 03:04:05.123456789"], days("2024-01-02 03:04:05.123456789")),
        (["7%", "12.5 %"], [0.07, 0.125]),
        (["$1.50", "-$2", "$-3"], [1.5, -2, -3]),
        (["1,5 kg", "2 kg"], [1.5, 2]),
        (["1", "n/a", "#N/A", "–"], [1, None, None, None]),
        (["9007199254740993", "01"], [9007199254740993, 1]),
        (["007", "120"], ["007", "120"]),
        (["None", "NA", "e\u0301"], ["None", None, "é"]),
        (["03/04/24", "25/06/99"], days("2024-04-03", "1999-06-25")),
        (["1/31/2024 1:05 PM", "2/1/2024 9:00"], days("2024-01-31 13:05", "2024-02-01 09:00")),
        (["3 Jan 2024", "March 4, 2024", "2024-05"], days("2024-01-03", "2024-03-04", "2024-05")),
        (["R$ 1.234,50", "R$ 20,00"], [1234.5, 20]),
        (["5kg", "7.5kg"], [5, 7.5]),
        (["3/29/58", "1/5/80", "7/19/99"], days("1958-03-29", "1980-01-05", "1999-07-19")),
        (["3/29/58", "7/19/89", "1/15/20"], days("1958-03-29", "1989-07-19", "2020-01-15")),
        (["12.2023", "01.2024"], days("2023-12-01", "2024-01-01")),
        (["Jan-23", "Jan-24", "Jan-25"], ["Jan-23", "Jan-24", "Jan-25"]),
        (["19580329", "19580455"], [19580329, 19580455]),
        (["1987 Feb", "1995Jan"], days("1987-02", "1995-01")),
        (["1981 Q1", "1981 Q2", "1981 Q3"], ["1981 Q1", "1981 Q2", "1981 Q3"]),
        (["12/2023", "1/2024"], days("2023-12-01", "2024-01-01")),
        (["Dec-99", "Jan-23"], days("1999-12-01", "2023-01-01")),
        (["12:30 AM", "1:00 pm"], minutes(30, 780)),
        (["1:30.0", "2:07.5"], minutes(1.5, 2.125)),
        (["23:50:00", "00:00:00", "00:10:00"], minutes(1430, 1440, 1450)),
        (["2024-07-01T10:00+02:00"], days("2024-07-01 08:00")),
    ],
)
def test_spellings(cells, expected):
    assert values(read(column(*cells)))["v"] == expected


@pytest.mark.parametrize(
    ("text", "argument", "mention", "answers"),
    [
        (column("1,234", "5,000"), "decimal", "'v'", {".": [1234, 5000], ",": [1.234, 5]}),
        (column("1．234", separator=";"), "decimal", "'v'", {".": [1.234], ",": [1234]}),
        (column("950", "1.200"), "decimal", "row 3", {".": [950, 1.2], ",": [950, 1200]}),
        (column("1.234", separator=";"), "decimal", "'v'", {".": [1.234], ",": [1234]}),
        (
            column("03/04/2024"),
            "dates",
            "'v'",
            {"day first": days("2024-04-03"), "month first": days("2024-03-04")},
        ),
        (
            'Title\n\nn,v\n"a\nb",1\nc,oops\nd,2\n',
            "stray",
            "row 6 ('oops')",
            {"missing": [1, None, 2], "text": ["1", "oops", "2"]},
        ),
        (column("1.234", "2.500"), "decimal", "'v'", {".": [1.234, 2.5], ",": [1234, 2500]}),
        (column("185.000"), "decimal", "'v'", {".": [185], ",": [185000]}),
        (
            column("890 €", "1.120 €", separator=","),
            "decimal",
            "row 3",
            {".": [890, 1.12], ",": [890, 1120]},
        ),
        (
            column("11.2023", "12.2023"),
            "datelike",
            "11.2023",
            {"dates": days("2023-11", "2023-12"), "numbers": [11.2023, 12.2023]},
        ),
        (
            column("2020.09", "2020.1"),
            "datelike",
            "'v'",
            {"dates": days("2020-09", "2020-10"), "numbers": [2020.09, 2020.1]},
        ),
        (
            column("202012", "202101"),
            "datelike",
            "'v'",
            {"dates": days("2020-12", "2021-01"), "numbers": [202012, 202101]},
        ),
        (
            column("19580329"),
            "datelike",
            "'v'",
            {"dates": days("1958-03-29"), "numbers": [19580329]},
        ),
        (
            column("18:30", "21:12"),
            "times",
            "18:30",
            {"hours:minutes": minutes(1110, 1272), "minutes:seconds": minutes(18.5, 21.2)},
        ),
        (
            column("10:00", "10:15"),
            "times",
            "10:00",
            {"hours:minutes": minutes(600, 615), "minutes:seconds": minutes(10, 10.25)},
        ),
        (
            column("20:30", "1:02:15", "75:00"),
            "times",
            "20:30",
            {
                "hours:minutes": minutes(1230, 62.25, 4500),
                "minutes:seconds": minutes(20.5, 62.25, 75),
            },
        ),
        ("1,2\n3,4\n", "separator", "3,4", {",": [2, 4], " ": [1.2, 3.4]}),
        ("9,81\n9,79\n9,83\n", "separator", "9,79", {",": [81, 79, 83], " ": [9.81, 9.79, 9.83]}),
        ("These are results\n1 2 3\n4 5 6\n", "header", "row 1", {1: [3, 6], 0: [3, 6]}),
        (
            column("24/01/05"),
            "dates",
            "'v'",
            {"day first": days("2005-01-24"), "year first": days("2024-01-05")},
        ),
        (
            column("3/29/60", "3/29/65"),
            "first_year",
            "1960",
            {1960: days("1960-03-29", "1965-03-29"), 2060: days("2060-03-29", "2065-03-29")},
        ),
        (
            column("0:30", "1:00"),
            "times",
            "0:30",
            {"hours:minutes": minutes(30, 60), "minutes:seconds": minutes(0.5, 1)},
        ),
        (
            "t,ppm\n1,315.7\n2,-99.99\n3,317.5\n4,-99.99\n",
            "codes",
            "-99.99 in 'ppm'",
            {"missing": [315.7, None, 317.5, None], "keep": [315.7, -99.99, 317.5, -99.99]},
        ),
        (
            column("21", "999", "35"),
            "codes",
            "999",
            {"missing": [21, None, 35], "keep": [21, 999, 35]},
        ),
        (
            "n;v\na;1,2\nb;2,4\nc;6,3\nInsgesamt;10,0\n",
            "totals",
            "row 5",
            {"skip": [1.2, 2.4, 6.3], "keep": [1.2, 2.4, 6.3, 10]},
        ),
        (
            "n,age,v\na,30,33\nb,40,33\nc,50,33\nYhteensä,40,100\n",
            "totals",
            "row 5",
            {"skip": [33] * 3, "keep": [33, 33, 33, 100]},
        ),
        (
            "n,v\nWorld,7\na,1\nb,2\nc,4\n",
            "totals",
            "row 2",
            {"skip": [1, 2, 4], "keep": [7, 1, 2, 4]},
        ),
        ("My\tdata\n\na\t1.5\t2\nb\t3\t4\n", "header", "row 1", {1: [2, 4], 0: [2, 4]}),
        ("Rate;5\n1;2\n3;4\n", "header", "row 1", {1: [2, 4], 0: [2, 4]}),
        ("My data,by Ann,\n1,2,5\n3,4,6\n", "header", "row 1", {1: [5, 6], 0: [5, 6]}),
        ("My data,by Ann\n\nm,h\n1,2\n3,4\n", "header", "row 3", {1: [2, 4], 3: [2, 4]}),
        ("Lab 3 of 4\n1 2 7 5\n3 4 9 6\n", "header", "row 1", {1: [5, 6], 0: [5, 6]}),
        (
            "v\n17 Al\n44 Bo\n26 Ed\n",
            "separator",
            "44 Bo",
            {" ": ["Al", "Bo", "Ed"], "\n": ["17 Al", "44 Bo", "26 Ed"]},
        ),
        ("Ed;\nCy;1.5\nAl;2\n", "ragged", "row 1", {"skip": [1.5, 2], "pad": [None, 1.5, 2]}),
        ("n,v\nA,1\nIsle of Man,\n", "ragged", "row 3", {"skip": [1], "pad": [1, None]}),
        ("% fat;v\n1;2\n3;4\n", "header", "% fat", {1: [2, 4], 0: [2, 4]}),
        ("# made by me\n1 2 3\n4 5 6\n", "header", "row 1", {1: [3, 6], 0: [3, 6]}),
        ("x,y\ntime,height\n1,2\n3,4\n", "header", "row 2", {1: [2, 4], 2: [2, 4]}),
        ("x,y,v\n1,2\n3,4\n", "ragged", "row 2", {"pad": [None, None]}),
        ("1 200\n2 400\n", "separator", "2 400", {" ": [200, 400], "\n": [1200, 2400]}),
        ("v\n1,5\n2,5\n", "separator", "2,5", {",": [5, 5], " ": [1.5, 2.5]}),
        ("n,v\na,1\nb,2\nMean,1.5\n", "totals", "row 4", {"skip": [1, 2], "keep": [1, 2, 1.5]}),
        ("v\n1\n2\n4\n7\n", "totals", "row 5", {"skip": [1, 2, 4], "keep": [1, 2, 4, 7]}),
        ("x,v\n1,2\n4\n7,8\n", "ragged", "row 3", {"skip": [2, 8], "pad": [2, None, 8]}),
        ("x,v\n1,2\n4,5,6\n7,8\n", "ragged", "row 3", {"skip": [2, 8]}),
        ("land,2020\nA,15\nB,3000\n", "header", "row 1", {1: [15, 3000], 0: [2020, 15, 3000]}),
        (",0,1\n0,1.5,2\n1,3,4\n", "header", "row 1", {1: [2, 4], 0: [1, 2, 4]}),
        ("400,500\n0.1,0.2\n0.4,0.5\n", "header", "row 1", {1: [0.2, 0.5], 0: [500, 0.2, 0.5]}),
    ],
)
def test_a_question_offers_answers_that_settle_it(text, argument, mention, answers):
    upload = io.BytesIO(text.encode())
    with pytest.raises(AmbiguousTable) as raised:
        read_table(upload)
    question = pickle.loads(pickle.dumps(raised.value))
    assert (question.argument, question.choices) == (argument, tuple(answers))
    assert mention in question.reason and f"{argument}=" in str(question)
    for choice, expected in answers.items():
        assert list(values(read_table(upload, **{argument: choice})).values())[-1] == expected


@pytest.mark.parametrize("odd", ["l2", "<0.5", "#DIV/0!", "10³", "5%", "2 kg", "1,5", "inf", "1_0"])
def test_an_odd_cell_among_numbers_is_reported_with_its_row(odd):
    with pytest.raises(AmbiguousTable, match="'v' holds numbers, except in row 4"):
        read(column("1.5", "2.5", odd, "3.5"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("x,y\n", "no rows of numbers"),
        ("Rate,5\nn,v\nA,58\nB,41\n", "header=2"),
        ("1,abc\n2,3\n4,5\n", "which row names"),
        ("x,y\n1,2\n3,4\n\nx,z\n5,6\n7,8\n", "Another table seems to start in row 5"),
        ("x,y\n1,2\n3,4\nRun B\nx,z\n5,6\n7,8\n", "Another table seems to start in row 5"),
        ("n,v\nAl,1\nBo,abs\n\nCy,abs\nDi,2\nEd,4\n", "holds numbers, except in row 3"),
        ("x y z\n1 2 3\n4 5\n7 8 9\n", "has 3 columns, but not in row 3"),
        ('n,x\n"a,1\nb,2\n', "quotation mark .* row 2"),
        ('n,x\na,1\n",2\n",3\nb,4\n', "quotation mark .* row 3"),
        (column("2024-02-28", "2024-02-30"), "holds dates, except in row 3"),
        (column("1 m2", "2 m2", "3 m3"), "holds numbers, except in row 4"),
        (column("2024-01-02 03:04:05.123456789", "0001-01-01"), "holds dates, except in row 3"),
        ('{"x": [1, 2]}', "not a table"),
        ("<html><table>1,2</table>", "not a table"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", r"old \.xls"),
    ],
)
def test_refusals(content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


def test_too_few_names_are_a_title_or_show_that_cells_were_split():
    text = "x,y\n1,5,2,5\n3,5,4,5\n"
    with pytest.raises(AmbiguousTable, match="header=1 or header=0"):
        read(text)
    assert read(text, header=0).shape == (2, 4)
    with pytest.raises(ValueError, match="has 2 columns, but not in row 2"):
        read(text, header=1)


@pytest.mark.parametrize("wrong", [{"encoding": "elvish"}, {"separator": "tab"}, {"header": 9}])
def test_a_wrong_argument_is_named(wrong):
    with pytest.raises(ValueError, match=f"{next(iter(wrong))}="):
        read("x,y\n1,2\n", **wrong)


@pytest.mark.parametrize(
    ("unit", "limit", "what"),
    [
        (b"1", LIMITS["bytes"], "bytes"),
        (b"1\n", LIMITS["rows"], "rows"),
        (b"1,", LIMITS["columns"], "columns"),
    ],
)
def test_limits(unit, limit, what):
    with pytest.raises(ValueError, match=f"more than {limit:,} {what}"):
        read(unit * (limit + 1))


def test_the_limit_on_cells():
    with pytest.raises(ValueError, match="more than 10,000,000 cells"):
        read((b"1," * 100 + b"\n") * (LIMITS["cells"] // 99))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Größe", "t (°C)", "prix €", "año"])
def test_short_files_in_common_encodings(name, encoding):
    assert values(read(f"{name};y\n1;2\n".encode(encoding))) == {name: [1], "y": [2]}


def test_an_encoding_can_be_named():
    assert list(read("время;y\n1;2\n".encode("cp1251"), encoding="cp1251")) == ["время", "y"]


def test_notes_list_the_rows_left_out():
    notes = read("Trial\nx,y\ns,m\n1,2\n# pause\n3,4\n").attrs["notes"]
    assert notes == [
        "Left out as titles: row 1 ('Trial').",
        "Left out as units: row 3 ('s | m').",
        "Left out as remarks: row 5 ('# pause').",
    ]


def test_a_late_cell_decides_for_a_long_column_and_keeps_its_row():
    text = "day;v\n" + "01/02/2024;1.250\n" * 1000 + "\n13/02/2024;0,5\n01/02/2024;oops\n"
    table = read(text, stray="missing")
    assert (table.day[0], table.v[0], table.v[1000]) == (pd.Timestamp("2024-02-01"), 1250, 0.5)
    assert table.attrs["notes"] == ["Counted as missing in 'v': row 1004 ('oops')."]


@pytest.mark.parametrize("separator", ",;\t ")
@pytest.mark.parametrize("remark", ["a\nb", "one 1\ntwo 2\n\n# 3", "1;2|3\t4\n5;6|7\t8\n9,9 z"])
@pytest.mark.parametrize("count", [2, 400])
def test_line_breaks_in_quoted_text_lose_no_rows(separator, remark, count):
    table = pd.DataFrame({"x": range(count), "remark": remark, "y": 2.5})
    assert values(read(table.to_csv(index=False, sep=separator))) == values(table)


def test_columns_that_need_different_answers_each_get_their_own():
    text = "a,b,v\n03/04/2024,24/01/05,1\n"
    with pytest.raises(ValueError, match="'b' .* Answer for each column") as raised:
        read(text, dates="month first")
    assert not isinstance(raised.value, AmbiguousTable)
    with pytest.raises(AmbiguousTable) as raised:
        read(text, dates={"a": "month first"})
    assert raised.value.column == "b"
    table = read(text, dates={"a": "month first", "b": "year first"})
    assert [table.a[0], table.b[0]] == days("2024-03-04", "2024-01-05")


def test_your_own_codes_for_a_missing_value():
    text = "x;y;z\n1;absent;-1 kg\n2;0,5;7 kg\n3;-1,0;8 kg\n"
    expected = {"x": [1, 2, 3], "y": [None, 0.5, None], "z": [None, 7, 8]}
    assert values(read(text, missing=["absent", -1])) == expected


@pytest.mark.parametrize(
    "line",
    ["", ",,", "# a pause", "# a, b, c", "---,---,---", "a,1", "a,1,2,3", "a,1,2,", "a,1,2,,5",
     '"a\nb",1,2', '"a,b",1', "a,oops,2", "a,1,inf", "a,NA,", "a , 1 , 2 ", "a,1.200,3",
     "Total,1,2", "Source: me, 2020, 5", "Measured on a Tuesday,,", "a,1,-999"],
)  # fmt: skip
@pytest.mark.parametrize("ending", ["", "b,5,6.5\n"])
@pytest.mark.parametrize("separator", ", ")
def test_an_odd_line_far_down_is_read_as_it_is_near_the_top(line, ending, separator):
    """Long files go straight to pandas, and short ones are tidied first."""

    def outcome(count):
        text = "n,x,y\n" + "a,1,2.5\nb,2,3.5\n" * count + line + "\n" + ending
        try:
            return values(read(text.replace(",", separator)).iloc[2 * count - 1 :])
        except AmbiguousTable as question:
            return question.argument, question.choices

    assert outcome(200) == outcome(20)


def resave(table, rng):
    """The table as some spreadsheet or program might write it."""
    separator = rng.choice(",;\t| ")
    decimal = "." if separator == "," else rng.choice(".,")
    header = rng.random() < 0.7
    if separator == " ":
        text = table.to_string(
            index=False,
            header=header,
            na_rep=rng.choice(["NA", "NaN"]),
            float_format=lambda number: str(number).replace(".", decimal),
        )
    else:
        text = table.to_csv(
            index=False,
            header=header,
            sep=separator,
            decimal=decimal,
            na_rep=rng.choice(["", "NA", "#N/A"]),
            quoting=rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        )
    above = rng.choice(["", "# saved 3 May, by me\n", "Results\n\n", "Table 1\n\n" * header])
    below = rng.choice(["", "\n\n", "\n\nSource: lab book 3\n"])
    text = (above + text + below).replace("\n", rng.choice(["\n", "\r\n"]))
    return text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"])), header


@pytest.mark.parametrize("name", datasets.ALL)
def test_resaved_bundled_data_comes_back_exactly(name):
    rng = random.Random(name)
    whole = datasets.ALL[name]().to_pandas()
    pd.testing.assert_frame_equal(read_table(datasets.ALL[name]().path), whole, check_dtype=False)
    for _ in range(30):
        table = whole.head(rng.choice([12, 40, 400]))
        content, header = resave(table, rng)
        found = values(read(content))
        assert list(found.values()) == list(values(table).values()), content[:300]
        assert not header or list(found) == list(table)


def test_any_jumble_is_read_or_refused_with_a_value_error():
    rng = random.Random(1)
    pieces = [*'\n\n\n,,;\t "#-.%', "  ", "1", "2.5", "1,234", "x", "NA", "3/4/2024", "Total"]
    read_count = 0
    for _ in range(1500):
        try:
            read_count += len(read("".join(rng.choices(pieces, k=rng.randint(1, 25))))) > 0
        except ValueError as error:
            assert str(error)[0].isupper() and str(error).endswith(".")  # one of ours
    assert read_count > 100
