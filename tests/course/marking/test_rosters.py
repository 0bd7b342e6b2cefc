"""From an LMS's download to its upload."""

import nbformat
import pytest

from lessons_lib.course.marking.rosters import read_roster
from tests.course.marking.classroom import (
    KINDS,
    Work,
    awaited,
    decide,
    decide_all,
    grade,
    needs_sandbox,
    read_csv,
    refusal,
)
from tests.course.marking.lms import Canvas, Moodle, Student


def the_class():
    name, blank = "homework-2.ipynb", Work("s3").set("p7-written", "")
    three = {name: blank.text(), "blank.ipynb": Work("", solved=False).text(), "7.jpg": b"\xff\xd8"}
    return [
        Student(11, "Zoë O'Neil", "S1", {name: Work("s1").text()}),
        Student(12, "Ben Late", "s2", {name: KINDS["sign"].make("s2").text()}, is_late=True),
        Student(13, "Cho Three", "s3", three),
        Student(14, "Dev Missing", "s4", {}),
        Student(15, "Eve Copier", "s5", {name: Work("s1").text()}),
        Student(16, "=Fay()", "s6", {"essay.pdf": b"%PDF"}),
    ]


@needs_sandbox
@pytest.mark.parametrize("system", [Moodle, Canvas])
def test_a_class_goes_there_and_back(system, tmp_path):
    lms, out = system(tmp_path, the_class()), tmp_path / "marks"
    grade(lms.download, out, "--roster", lms.roster)
    rows = {row["name"]: row for row in read_csv(out / "grades.csv")}
    assert len(rows) == len(read_csv(out / "grades.csv")) == 6
    assert "late" in rows["Ben Late"]["note"] and "late" not in rows["Cho Three"]["note"]
    assert (rows["Dev Missing"]["status"], rows["Dev Missing"]["score"]) == ("missing", "")
    assert "belongs to Zoë O'Neil" in rows["Eve Copier"]["note"]
    assert rows["Zoë O'Neil"]["note"] == "" and rows["Cho Three"]["score"] == "27"
    assert "7.jpg" in awaited(out)["s3", "7"] and "not a notebook" in awaited(out)["s6", "total"]
    assert lms.uploaded(out) == ({}, {})

    decide_all(out)
    decide(out, "Ben Late", "penalty", "25%", "Two days late.")
    decide(out, "=Fay()", "total", "12", "Marked from the PDF.")
    decide(out, "Eve Copier", "ID", None)
    grade(lms.download, out)  # the folder remembers its roster
    grades, feedback = lms.uploaded(out)
    expected = {11: 29, 12: 21, 13: 29, 16: 12}
    assert grades == {n: round(score / 30 * lms.out_of, 2) for n, score in expected.items()}
    assert feedback.keys() == expected.keys() and b"Two days late." in feedback[12]
    assert "'=Fay()" in (out / "upload" / "grades.csv").read_text(encoding="utf-8")
    if system is Canvas:  # which calls it homework-2.ipynb
        nbformat.validate(nbformat.reads(feedback[12].decode(), as_version=4))

    files = {"notes.txt": "", "homework-2.ipynb": Work("s2").text()}  # to Canvas, a new attachment
    again = Student(12, "Ben Late", "s2", files, is_late=True)
    late = Student(14, "Dev Missing", "s4", {"mine.ipynb": Work("s4").text()}, is_late=True)
    grade(system(tmp_path / "late", [again, late]).download, out)
    grade(lms.download, out)
    rows = {row["name"]: (row["score"], row["status"]) for row in read_csv(out / "grades.csv")}
    assert len(rows) == 6 and rows["Zoë O'Neil"] == ("29", "finished")
    assert rows["Dev Missing"] == ("27", "awaits a decision")
    assert rows["Ben Late"] == ("20.25", "awaits a decision")  # the notes may hold an answer


@needs_sandbox
def test_decisions_made_before_a_roster_is_given_still_count(tmp_path):
    lms, out = Moodle(tmp_path, the_class()[:1]), tmp_path / "marks"
    grade(lms.download, out)
    decide(out, "s1", "7", 3)
    grade(lms.download, out, "--roster", lms.roster)
    assert lms.uploaded(out)[0] == {11: 100}


@needs_sandbox
def test_two_notebooks_that_each_have_something_go_to_the_lecturer(tmp_path):
    first, second = Work("s1").set("p3-answer", ""), Work("s1").set("p6-answer", "")
    files = {"a.ipynb": first.set("p1b-answer", "").text(), "b.ipynb": second.text()}
    lms, out = Moodle(tmp_path, [Student(11, "Ana", "s1", files)]), tmp_path / "marks"
    (row,) = grade(lms.download, out, "--roster", lms.roster).values()
    assert row["score"] == "24" and "a.ipynb has work" in awaited(out)["s1", "file"]


def test_a_worksheet_in_another_language_keeps_its_headings_and_decimal_commas():
    text = (
        "ID,Name,E-Mail-Adresse,Stand,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet\n"
        'Teilnehmer/in7,Jo,jo7@example.org,Abgegeben - 2 Tage später,,"10,00",Ja,gestern,-\n'
    )
    roster = read_roster(text, 2)
    assert "2 Tage" in roster.members["7"].remark and "jo7" in roster.members["7"].ids
    sent = roster.grades_csv({"7": 0.25}).decode().replace("\r", "")
    assert sent == text.replace(",,", ',"2,50",')


def test_canvas_asks_which_assignment_and_leaves_the_excused_alone():
    text = (
        "LastName;FirstName;ID;SIS Login ID;Section;Lines (5);Quiz 2 (6)\n"
        "    Points Possible;;;;;30,00;5,00\nA;B;9;ab;X;EX;\n"
    )
    with pytest.raises(ValueError, match=r"--assignment NAME. It has: Lines \(5\); Quiz 2"):
        read_roster(text, 2)
    for name in ("lines", "5", "Lines (5)"):
        assert read_roster(text, 2, name).members["9"].is_excused


@needs_sandbox
def test_a_file_that_came_by_another_way_replaces_nothing_unasked(tmp_path):
    lms, out = Moodle(tmp_path, the_class()[:1]), tmp_path / "marks"
    grade(lms.download, out, "--roster", lms.roster)
    grade(Work("s1").save(tmp_path / "by-email.ipynb"), out)
    assert "did not come through Moodle" in awaited(out)["s1", "file"]


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "neither Moodle's"),
        (b"name,mark\nana,3\n", "neither Moodle's"),
        (b"PK\x03\x04\xff\xfe", "neither Moodle's"),
        (b"Identifier,Name,Status,Grade,Maximum Grade,A,B\nParticipant 5,Jo,,,30,,\n", "None of"),
    ],
)
def test_a_wrong_roster_is_refused_and_not_remembered(tmp_path, capsys, content, complaint):
    lms, out = Moodle(tmp_path, the_class()[5:]), tmp_path / "marks"
    lms.roster.write_bytes(content)
    options = ["--trust-submissions", "--roster", lms.roster]
    assert complaint in refusal(capsys, lms.download, out, *options)
    grade(lms.download, out, "--trust-submissions")
    assert not (out / "upload").exists()
