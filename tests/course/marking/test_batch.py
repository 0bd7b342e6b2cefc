"""A whole class through `lessons homework grade`."""

import os
import shutil
import signal
import subprocess
import sys
import zipfile

import pytest

from lessons_lib.course.cli import main
from tests.course.marking.classroom import (
    FULL,
    KINDS,
    NOTHING,
    Work,
    grade,
    grades,
    hand_in,
    needs_sandbox,
    points,
    read_csv,
)

pytestmark = needs_sandbox


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    for kind in KINDS:
        hand_in(kind, kind, folder / "in" / f"{kind}_assignsubmission_file" / "My work (1).ipynb")
    Work("Twin").save(folder / "in" / "twin.ipynb")
    Work("  tWIN ").save(folder / "in" / "twin again.txt")
    (folder / "in" / "essay.pdf").write_bytes(b"%PDF-1.7\n\xff\xfe")
    download = shutil.make_archive(folder / "download", "zip", folder / "in")
    before = (folder / "download.zip").read_bytes()
    grade(download, folder / "out", "--timeout", 4)
    assert (folder / "download.zip").read_bytes() == before
    return folder / "out"


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_work_gets_its_marks_and_its_note(out, kind):
    row = grades(out)[f"{kind}_assignsubmission_file/My work (1).ipynb"]
    assert points(row) == KINDS[kind].points
    assert (float(row["score"]), row["max_score"]) == (sum(KINDS[kind].points), "30")
    assert KINDS[kind].note in row["note"] if KINDS[kind].note else row["note"] == ""


def test_every_file_has_a_row_and_a_page(out):
    rows = read_csv(out / "grades.csv")
    problems = [f"problem_{number}" for number in range(1, 8)]
    assert list(rows[0]) == ["file", "student", "score", "max_score", *problems, "note"]
    assert len(rows) == len(list((out / "feedback").iterdir())) == len(KINDS) + 3
    assert points(grades(out)["essay.pdf"]) == NOTHING
    assert "not a notebook" in grades(out)["essay.pdf"]["note"]


def test_a_repeated_id_is_marked_and_flagged_to_the_lecturer_only(out):
    for file, other in [("twin.ipynb", "twin again.txt"), ("twin again.txt", "twin.ipynb")]:
        row = grades(out)[file]
        assert (row["student"], points(row)) == ("twin", FULL)
        assert row["note"] == f"Repeated ID: also in {other}."
    pages = [page.read_text(encoding="utf-8") for page in out.glob("feedback/twin*")]
    assert sorted("twin again.txt" in page for page in pages) == [False, True]


@pytest.mark.parametrize(
    ("student", "words"),
    [
        ("sign", "check the sign in b"),
        ("origin", "pinned at the origin"),
        ("fitter", "yet to decide on\n4b, 7"),
        ("right", "Your numbers: <code>rod_a</code>"),
        ("syntax", "her_a = (1 +"),
        ("loop", "ran out of time"),
    ],
)
def test_feedback_names_the_mistake(out, student, words):
    assert words in (out / "feedback" / f"{student}.html").read_text(encoding="utf-8")


def test_feedback_holds_nothing_of_the_master(out):
    page = (out / "feedback" / "untouched.html").read_text(encoding="utf-8")
    assert "Not answered" in page
    for secret in ("weights.sum()", "hw.test", "A zero sum is the equation"):
        assert secret not in page


def test_the_class_page_has_mistakes_and_written_answers(out):
    page = (out / "class.html").read_text(encoding="utf-8")
    assert "pinned at the origin" in page and "That is not it" not in page
    assert page.count("A zero sum is the equation") == 1 + len(KINDS) - 3 + 2  # with the model


def test_only_new_and_changed_files_are_marked_again(tmp_path, capsys):
    Work("ana").save(tmp_path / "ana.ipynb")
    hand_in("sign", "ben", tmp_path / "ben.ipynb")
    out = tmp_path / "marks"  # inside the submissions, where it must not count as one
    assert grade(tmp_path, out)["ben.ipynb"]["score"] == "26"
    capsys.readouterr()
    Work("ben").save(tmp_path / "ben.ipynb")
    rows = grade(tmp_path, out)
    assert {file: row["score"] for file, row in rows.items()} == {
        "ana.ipynb": "27",
        "ben.ipynb": "27",
    }
    progress = capsys.readouterr().err
    assert "[1/1] 'ben.ipynb'" in progress and "ana.ipynb" not in progress


@pytest.mark.skipif(sys.platform == "win32", reason="sends Ctrl+C as Unix does")
def test_marking_resumes_after_an_interruption(tmp_path, capsys):
    for student in "abc":
        Work(student).save(tmp_path / "in" / f"{student}.ipynb")
    program = "import sys; from lessons_lib.course.cli import main; sys.exit(main())"
    arguments = ["homework", "grade", "2", tmp_path / "in", "--out", tmp_path / "out", "--jobs=1"]
    with subprocess.Popen(
        [sys.executable, "-c", program, *arguments],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        assert command.stderr.readline().startswith("[1/3]")
        os.killpg(command.pid, signal.SIGINT)
        assert "carries on" in command.stderr.read()
    assert command.returncode == 130
    rows = grade(tmp_path / "in", tmp_path / "out")
    assert [points(row) for row in rows.values()] == [FULL] * 3
    assert "Marked before, and unchanged: 1 of 3" in capsys.readouterr().err


def test_edits_to_the_grades_are_set_aside_and_another_set_is_refused(tmp_path, capsys):
    with zipfile.ZipFile(tmp_path / "in.zip", "w") as archive:
        archive.writestr("=cmd|' /C calc'!A0", "")
    out = tmp_path / "out"
    assert list(grade(tmp_path / "in.zip", out)) == ["'=cmd|' /C calc'!A0"]
    grade(tmp_path / "in.zip", out)
    assert not list(out.glob("grades-edited*"))
    (out / "grades.csv").write_text("an evening's work")
    grade(tmp_path / "in.zip", out)
    assert (out / "grades-edited-1.csv").read_text() == "an evening's work"
    assert main(["homework", "grade", "3", str(tmp_path / "in.zip"), "--out", str(out)]) == 1
    assert "holds homework 2" in capsys.readouterr().err
