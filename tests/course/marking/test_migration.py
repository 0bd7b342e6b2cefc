"""Homework and marks that version 0.1 made: `tests/released/homework.zip`."""

import shutil
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from tests.course.marking.classroom import (
    Work,
    awaited,
    grade,
    grades,
    needs_sandbox,
    page,
    refusal,
    workbook,
)

pytestmark = needs_sandbox


@pytest.fixture
def released(tmp_path):
    shutil.unpack_archive(Path(__file__).parents[2] / "released" / "homework.zip", tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    ("name", "number"), [("set-1", 1), ("set-3", 3), ("set-4", 4), ("private", 2)]
)
def test_handed_in_work_gets_the_same_row(released, name, number):
    folder = released / name
    options = ["--master", folder / "master.ipynb"] if name == "private" else []
    assert grade(folder / "in", folder / "out", *options, number=number) == grades(folder)
    assert len(awaited(folder / "out")) == 1


def test_a_private_set_marked_without_its_master_is_held_back(released):
    grade(released / "private" / "in", released / "out")
    assert "--master" in awaited(released / "out")["cho", "total"]


def test_its_checks_still_work_in_the_notebook(released):
    notebook = nbformat.read(released / "set-2" / "in" / "ana.ipynb", as_version=4)
    NotebookClient(notebook).execute()
    checks = [c.outputs[0].data["text/plain"] for c in notebook.cells if c.id.endswith("-check")]
    assert [check[0] for check in checks] == ["✓"] * 11


def test_typed_marks_carry_over_and_nobody_scores_lower(released):
    source, out = released / "set-2" / "in", released / "set-2" / "marks"
    before = grades(out)
    for _ in range(2):
        after = grade(source, out)
        assert after.keys() == before.keys()
        for file, row in before.items():
            assert float(after[file]["score"]) >= float(row["score"])
            assert after[file]["problem_7"] == row["problem_7"]
    assert "Très bien; say *why*." in page(out, "ana")
    with workbook(out) as rows:
        assert [
            row["student"].value for row in rows if "marker" in row and row["marker"].value
        ] == ["ana"]
    assert set(awaited(out)) == {("ben", "7"), (None, "ID")}
    assert sorted(path.name for path in out.glob("*.csv")) == [
        "grades.csv",
        "written-marks-old-1.csv",
    ]


def test_a_late_file_leaves_the_old_rows_and_pages(released):
    out = released / "set-2" / "marks"
    before, pages = grades(out), set((out / "feedback").iterdir())
    after = grade(Work("late").save(released / "late.ipynb"), out)
    assert after.pop("late.ipynb")["score"] == "27" and after == before
    assert pages < set((out / "feedback").iterdir())
    assert grade(released / "set-2" / "in", out)["ana.ipynb"]["score"] == "29.5"


@pytest.mark.parametrize(
    ("comment", "encoding"),
    [("Výborně, dobře", "cp1250"), ("Błąd", "cp1250"), ("да", "cp1251"), ("很好", "gbk")],
)
def test_comments_in_an_unknown_alphabet_are_never_guessed(released, capsys, comment, encoding):
    source, out = released / "set-2" / "in" / "ana.ipynb", released / "set-2" / "marks"
    sheet = out / "written-marks.csv"
    header, *rows = sheet.read_text(encoding="cp1252").replace("Très bien", comment).split("\n")
    text = "\n".join([f"{header};;", *rows]).replace(";JS", ";JS;one;two")
    sheet.write_text(text, encoding=encoding, errors="replace")
    assert "CSV UTF-8" in refusal(capsys, source, out)
    sheet.write_text(text, encoding="utf-8-sig")
    assert grade(source, out)["ana.ipynb"]["score"] == "29.5" and comment in page(out, "ana")
    with workbook(out) as rows:
        assert {"one", "two"} <= {cell.value for cell in rows[0].values()} | {
            cell.value for row in rows[1:3] for cell in row.values()
        }
