import io
import zipfile
from datetime import datetime

import openpyxl
import pytest

from lessons_lib.data import datasets
from lessons_lib.data.tables import AmbiguousTable, read_table
from lessons_lib.data.tables.reading import MAX_BYTES

XY = [["x", "y"], [1, 2], [3, 4]]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file


def edited(file, old, new):
    """The workbook with a change to its first sheet's XML."""
    source = zipfile.ZipFile(file)
    with zipfile.ZipFile(result := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            content = source.read(name)
            if name.endswith("sheet1.xml"):
                content = content.replace(b"<v></v>", b"<v/>").replace(b" />", b"/>")
                assert old in content
                content = content.replace(old, new)
            target.writestr(name, content)
    return result


def test_bundled_data_with_a_title_and_a_margin():
    table = datasets.penguins().to_pandas()
    table.to_excel(file := io.BytesIO(), index=False, startrow=2, startcol=1)
    title = b'<sheetData><row r="1"><c r="A1" t="inlineStr"><is><t>Birds</t></is></c></row>'
    found = read_table(edited(file, b"<sheetData>", title))
    assert found.equals(table.astype({"year": int}))


def test_stored_numbers_text_numbers_and_dates():
    when = [datetime(2024, 4, 3), datetime(2024, 6, 5, 12, 30)]
    rows = [["a", "b", "id", "t"], [1.234, "1,5", "007", when[0]], [950, 2.125, "008", when[1]]]
    expected = {"a": [1.234, 950], "b": [1.5, 2.125], "id": ["007", "008"], "t": when}
    assert read_table(workbook(data=rows)).to_dict("list") == expected


def test_details_above_an_empty_row_are_not_the_names():
    details = [["Lab 3"], ["Name: A", "Date:", datetime(2024, 1, 4)], []]
    rows = [["Date", "Mass"], [datetime(2024, 1, 5), 1.5], [datetime(2024, 1, 6), 2.5]]
    table = read_table(workbook(data=details + rows))
    assert list(table) == ["Date", "Mass"] and table.Mass.tolist() == [1.5, 2.5]


def test_a_stray_word_has_its_row_in_the_sheet():
    with pytest.raises(AmbiguousTable, match=r"row 6 \('#DIV/0!'\)"):
        read_table(workbook(data=[[], [], *XY, [5, "#DIV/0!"]]))


def test_the_only_sheet_with_numbers_is_read_and_several_are_a_question():
    assert read_table(workbook(notes=[["Read me"]], data=XY)).y.tolist() == [2, 4]
    file = workbook(notes=[["Read me"]], first=XY, second=[*XY, [5, 7]])
    with pytest.raises(AmbiguousTable) as raised:
        read_table(file)
    assert (raised.value.argument, raised.value.choices) == ("sheet", ("first", "second"))
    assert read_table(file, sheet="second").y.tolist() == [2, 4, 7]
    with pytest.raises(AmbiguousTable, match="no sheet 'third'"):
        read_table(file, sheet="third")


def test_a_formula_gives_its_saved_value_or_is_refused():
    file = workbook(data=[*XY, [5, "=A4+2"]])
    assert read_table(edited(file, b"<v/>", b"<v>7</v>")).y.tolist() == [2, 4, 7]
    blank = edited(file, b'<c r="B4">', b'<c r="B4" t="str">')
    assert read_table(blank).y.isna().tolist() == [False, False, True]
    with pytest.raises(ValueError, match="B4 has never been calculated"):
        read_table(file)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"A1:B3", b"A1:XFD1048576"),
        (b"A1:B3", b"A1:A1"),
        (b"</sheetData>", b'<row r="1048576"><c r="XFD1048576"/></row></sheetData>'),
    ],
)
def test_a_wrong_or_huge_empty_range_is_ignored(old, new):
    assert read_table(edited(workbook(data=XY), old, new)).y.tolist() == [2, 4]


def test_a_workbook_that_unpacks_past_the_limit_is_refused():
    with pytest.raises(ValueError, match="once unpacked"):
        read_table(edited(workbook(data=XY), b"</sheetData>", b" " * MAX_BYTES + b"</sheetData>"))


def test_damaged_workbooks_and_other_archives_are_refused():
    with zipfile.ZipFile(other := io.BytesIO(), "w") as archive:
        archive.writestr("data.csv", "x,y\n1,2\n")
    cut = io.BytesIO(workbook(data=XY).getvalue()[:900])
    for file in (other, cut, edited(workbook(data=XY), b"</sheetData>", b"")):
        with pytest.raises(ValueError, match="damaged, or is not an xlsx"):
            read_table(file)
