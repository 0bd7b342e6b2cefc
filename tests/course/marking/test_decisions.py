"""The lecturer has the last word, and loses nothing."""

import shutil

import openpyxl
import pytest

from tests.course.marking.classroom import (
    Work,
    awaited,
    copied_from,
    decide,
    grade,
    hand_in,
    master,
    needs_sandbox,
    page,
    refusal,
    workbook,
)

pytestmark = needs_sandbox


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("marked")
    Work("007").set("p7-written", "=1+1 \x07\ud7ff").save(folder / "in" / "007.ipynb")
    hand_in("fitter", "ben", folder / "in" / "ben.ipynb")
    grade(folder / "in", folder / "out")
    return folder


@pytest.fixture
def folders(marked, tmp_path):
    shutil.copytree(marked, tmp_path, dirs_exist_ok=True)
    return tmp_path / "in", tmp_path / "out"


def scores(rows):
    return {row["student"]: row["score"] for row in rows.values()}


def test_one_list_shows_what_awaits_and_students_text_stays_text(folders):
    _, out = folders
    assert set(awaited(out)) == {("007", "7"), ("ben", "7"), ("ben", "4b")}
    assert "polyfit" in awaited(out)["ben", "4b"]
    with workbook(out) as rows:
        (cell,) = (row["work"] for row in rows if str(row["work"].value).startswith("=1+1"))
        assert cell.data_type == "s"
    assert "ben</a>: 4b, 7" in (out / "class.html").read_text(encoding="utf-8")


def test_any_mark_can_be_changed_with_a_reason_and_survives_every_run(folders):
    source, out = folders
    decide(out, "007", "7", "2,5", "Výborně, хорошо, 很好: 2*3 and 4*5")
    decide(out, "007", "1b", 0.5, "- copied")
    decide(out, "ben", "4b", 0, "Derive it.")
    decide(out, "ben", "penalty", "-1.5", "Late.")
    for _ in range(2):
        assert scores(grade(source, out)) == {"007": "28", "ben": "21.5"}
    assert set(awaited(out)) == {("ben", "7")}
    assert "Výborně, хорошо, 很好: 2*3 and 4*5" in page(out, "007")
    assert all(words in page(out, "ben") for words in ("Derive it.", "Penalty: 1.5. Late."))


def test_the_lecturers_own_columns_sheets_and_order_are_kept(folders):
    source, out = folders
    decide(out, "ben", "7", 3)
    book = openpyxl.load_workbook(out / "decisions.xlsx")
    sheet = book["To decide"]
    sheet.move_range("A2:L2", rows=4)
    sheet.insert_cols(1)
    typed = {"A3": "first", "N3": "second", "O3": "third", "P6": "=J3*2"}
    for place, text in typed.items():
        sheet[place] = text
    book.create_sheet("Mine")["A1"] = "rubric"
    book.save(out / "decisions.xlsx")
    Work("late").save(source / "late.ipynb")
    assert scores(grade(source, out))["ben"] == "30"
    book = openpyxl.load_workbook(out / "decisions.xlsx")
    assert {place: book["To decide"][place].value for place in typed} == typed
    assert book["Mine"]["A1"].value == "rubric" and ("late", "7") in awaited(out)


@pytest.mark.parametrize("typed", [4, -1, "two", "nan", "1/2", "keep", "=1+1"])
def test_an_impossible_mark_is_refused_and_nothing_is_written(folders, capsys, typed):
    source, out = folders
    decide(out, "ben", "7", typed)
    before = (out / "decisions.xlsx").read_bytes()
    assert "sheet `To decide`, row 4" in refusal(capsys, source, out)
    assert (out / "decisions.xlsx").read_bytes() == before


def test_a_mark_typed_over_the_markers_is_not_written_over(folders, capsys):
    source, out = folders
    with workbook(out) as rows:
        next(row for row in rows if row["part"].value == "3")["marker gave"].value = 1
    assert "from `marker gave` to `decision`" in refusal(capsys, source, out)


def test_a_decision_follows_a_renamed_file_but_not_a_changed_answer(folders):
    source, out = folders
    decide(out, "007", "7", 2)
    decide(out, "ben", "7", 1)
    decide(out, "ben", "4b", 0)
    (source / "007.ipynb").rename(source / "renamed.ipynb")
    Work("ben").set("p7-written", "Second thoughts.").save(source / "ben.ipynb")
    rows = grade(source, out)
    assert list(rows) == ["ben.ipynb", "renamed.ipynb"]
    assert scores(rows) == {"007": "29", "ben": "27"}
    assert "earlier version" in awaited(out)["ben", "4b"] and ("ben", "7") in awaited(out)
    with workbook(out) as rows:
        kept = [row["decision"].value for row in rows if row["status"].value == "not counted"]
    assert {0, 1} <= set(kept)


def test_late_files_with_one_name_add_to_the_class(folders, tmp_path):
    _, out = folders
    for student in ("cho", "dev"):
        rows = grade(Work(student).save(tmp_path / "late" / "homework-2.ipynb"), out)
    assert scores(rows) == dict.fromkeys(["007", "ben", "cho", "dev"], "27")
    assert len(list((out / "feedback").iterdir())) == 4
    decide(out, "dev", "file", "ignore")
    assert "dev" not in scores(grade(tmp_path / "late", out))


def test_an_id_can_be_corrected(tmp_path):
    source, out = tmp_path / "in", tmp_path / "out"
    copied_from("s1o0", "s1o0").save(source / "mistyped.ipynb")
    copied_from("s200", "").save(source / "deleted.ipynb")
    copied_from("", "").save(source / "practice.ipynb")
    for name in ("friend", "copier"):
        copied_from("s400", "s400").save(source / f"{name}.ipynb")
    grade(source, out)
    assert "Repeated ID" in awaited(out)["s400", "ID"] and "no ID" in awaited(out)[None, "ID"]
    typed = {"mistyped": "S100", "deleted": "s200", "practice": "keep", "copier": "s500"}
    for name, decision in typed.items():
        decide(out, f"{name}.ipynb", "ID", decision, "As we agreed.")
    assert scores(grade(source, out)) == dict.fromkeys(["s100", "s200", "", "s400"], "27") | {
        "s500": "25"
    }
    assert "corrected the ID to s100" in page(out, "s100") and "As we agreed." in page(out, "s100")
    assert {part for _, part in awaited(out)} == {"7"}


def test_follow_through_from_a_classmates_numbers_goes_to_the_lecturer(folders):
    source, out = folders
    given, work = master(2).for_student("ben").data()[2], Work("cho")
    for key, names in {"p2a-answer": "mu_x, mu_y, s2, rho", "p2b-answer": "a, b"}.items():
        exec(work.cell(key).source, given)
        work.set(key, f"{names} = {[float(given[name]) for name in names.split(', ')]}")
    work.save(source / "cho.ipynb")
    grade(source, out)
    assert "right for 'ben'" in awaited(out)["cho", "2b"]
