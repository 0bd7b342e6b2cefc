"""The lecturer's marks for written answers."""

import csv

import pytest

from lessons_lib.course.marking.written import NAME, Answer, Sheet
from tests.course.marking.classroom import Work, grade, master, needs_sandbox, read_csv

PART = master(2).parts[-1]
ANA = Answer(PART, "007", "ana.ipynb", "=1+1, “naïve”;\nsecond line")


def fill_in(folder, entries, encoding="utf-8-sig", delimiter=","):
    """Type into the sheet and save it as a spreadsheet might: sorted, with leading zeros lost."""
    rows = [row | entries.get(row["student"], {}) for row in read_csv(folder / NAME)]
    with (folder / NAME).open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, sorted(rows[0]), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(row | {"student": row["student"].lstrip("0")} for row in rows[::-1])


def test_keys_never_change():
    assert ANA.key == "w5d000cfb632e"


@pytest.mark.parametrize(
    ("encoding", "delimiter", "typed"),
    [("utf-8", ",", "2.5"), ("cp1252", ";", "2,5"), ("utf-16", "\t", " 2.50 ")],
)
def test_marks_survive_a_spreadsheet(tmp_path, encoding, delimiter, typed):
    Sheet(tmp_path).save([ANA])
    assert read_csv(tmp_path / NAME)[0]["answer"] == f"'{ANA.text}"
    entry = {"mark": typed, "comment": "- très bien", "marker": "JS"}
    fill_in(tmp_path, {"007": entry}, encoding, delimiter)
    Sheet(tmp_path).save([ANA])
    sheet = Sheet(tmp_path)
    assert (sheet.mark(ANA), sheet.comment(ANA)) == (2.5, "- très bien")
    assert read_csv(tmp_path / NAME)[0]["marker"] == "JS"


@pytest.mark.parametrize("typed", ["4", "-1", "two", "nan", "02-May"])
def test_an_impossible_mark_is_refused(tmp_path, typed):
    Sheet(tmp_path).save([ANA])
    fill_in(tmp_path, {"007": {"mark": typed}})
    with pytest.raises(ValueError, match="not a number from 0 to 3"):
        Sheet(tmp_path).mark(ANA)


def test_a_sheet_without_its_keys_is_refused(tmp_path):
    (tmp_path / NAME).write_text("student,mark\nana,3\n")
    with pytest.raises(ValueError, match="lost its column `key`"):
        Sheet(tmp_path)


@needs_sandbox
def test_marks_enter_the_totals_and_follow_the_answer(tmp_path):
    folder, out = tmp_path / "in", tmp_path / "out"
    for student in ("ana", "ben"):
        Work(student).save(folder / f"{student}.ipynb")
    assert grade(folder, out)["ana.ipynb"]["problem_7"] == ""
    fill_in(out, {"ana": {"mark": "2", "comment": "Say *why*."}, "ben": {"mark": "1"}})
    (folder / "ana.ipynb").rename(folder / "renamed.ipynb")
    Work("ben").set("p7-written", "Second thoughts.").save(folder / "ben.ipynb")
    Work("late").save(folder / "late.ipynb")
    for _ in range(2):
        rows = grade(folder, out).values()
        scores = {row["student"]: (row["score"], row["problem_7"]) for row in rows}
        assert scores == {"ana": ("29", "2"), "ben": ("27", ""), "late": ("27", "")}
    assert "Say <em>why</em>." in (out / "feedback" / "ana.html").read_text(encoding="utf-8")
    kept = read_csv(out / NAME)[-1]
    assert (kept["student"], kept["mark"]) == ("ben", "1") and "not counted" in kept["status"]
