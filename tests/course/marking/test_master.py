"""Releasing a set, and a lecturer's own master."""

import copy
import re
from pathlib import Path

import nbformat
import pytest

from lessons_lib.course.cli import main
from lessons_lib.course.marking.handout import hand_out, private_copy
from lessons_lib.course.marking.master import Master
from tests.course.marking.classroom import Work, grade, master, needs_sandbox


def private_master(path, old="", new=""):
    notebook = copy.deepcopy(master(2).notebook)
    assert any(old in cell.source for cell in notebook.cells)
    for cell in notebook.cells:
        cell.source = cell.source.replace(old, new, 1)
    nbformat.write(notebook, path)
    return path


def test_release_replaces_an_untouched_copy_but_no_work_and_no_master(tmp_path, capsys):
    command, path = ["homework", "release", "2", "--out", str(tmp_path)], "homework-2.ipynb"
    assert main(command) == main(command) == 0
    for save in (Work("ana").save, private_master):
        before = save(tmp_path / path).read_bytes()
        assert main(command) == 1
        assert "with work in it" in capsys.readouterr().err
        assert (tmp_path / path).read_bytes() == before


def test_the_lecturers_trial_id_is_not_handed_out(tmp_path):
    path = private_master(tmp_path / "mine.ipynb", 'STUDENT_ID = ""', 'STUDENT_ID = "me"')
    assert Master(2, path).student_copy == master(2).student_copy


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("New units (3 points)", "New units (4 points)", "problem 3 shows 4 points"),
        ("### END SOLUTION", "", "has no partner"),
        ("### BEGIN SOLUTION", "### BEGIN SOLUTOIN", "has no partner"),
        ("### BEGIN HIDDEN TESTS", "### begin hidden tests", "misspelt"),
        ('{"second_group"', '{"other"', "No problem asks for 'second_group'"),
        ("Homework(2,", "Homework(5,", r"Homework\(2, STUDENT_ID\)"),
    ],
)
def test_a_faulty_master_is_refused(tmp_path, old, new, complaint):
    with pytest.raises(ValueError, match=complaint):
        Master(2, private_master(tmp_path / "mine.ipynb", old, new))


@needs_sandbox
def test_the_manuals_problem_works_and_gives_follow_through_credit(tmp_path):
    manual = (Path(__file__).parents[3] / "docs" / "homework.md").read_text(encoding="utf-8")
    sealed, answer, check = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    notebook = copy.deepcopy(master(2).notebook)
    cells = {cell.id: cell for cell in notebook.cells}
    notebook.cells[4:] = [
        cells[f"p3-{key}"] for key in ("text", "sealed", "given", "answer", "check")
    ]
    sources = ["## Problem 8. The mean (3 points)", sealed, "marks = hw.given(8)", answer, check]
    for cell, source in zip(notebook.cells[4:], sources, strict=True):
        cell.source = source
    nbformat.write(notebook, path := tmp_path / "mine.ipynb")
    mine = Master(2, path)
    work = Work("ana", handout=private_copy(mine), source=mine).save(tmp_path / "in" / "ana.ipynb")
    slip = Work("ben", source=mine).set("p3-answer", "total, mean = 1000, 200")
    slip.save(tmp_path / "in" / "ben.ipynb")
    rows = grade(work.parent, tmp_path / "out", "--master", path)
    assert [row["score"] for row in rows.values()] == ["3", "1.5"]


def test_a_students_copy_is_not_a_master(tmp_path):
    with pytest.raises(ValueError, match="student's copy"):
        Master(2, *hand_out(master(2), tmp_path))


@needs_sandbox
def test_a_private_master_sets_its_own_problem_and_a_change_is_marked_afresh(tmp_path):
    work = Work("ana").append("p3-answer", "her_a, her_b = her_a * 1000, her_b * 1000")
    handed_in, out = work.save(tmp_path / "ana.ipynb"), tmp_path / "out"
    assert grade(handed_in, out)["ana.ipynb"]["problem_3"] == "0"
    nanometres = private_master(tmp_path / "mine.ipynb", "1000 * (a0 * c", "1e6 * (a0 * c")
    row = grade(handed_in, out, "--master", nanometres)["ana.ipynb"]
    assert row["problem_3"] == "3"
    assert "another version" in row["note"]
