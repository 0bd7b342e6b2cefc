import io
import json
import zipfile

import pytest
from nbformat.v4 import new_output

from lessons_lib.course.marking import submissions
from lessons_lib.course.marking.submissions import collect, parse
from tests.course.marking.classroom import Work

TEXT = Work("Zoë").text()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def collected(tmp_path, content):
    (tmp_path / "class.zip").write_bytes(content)
    return {one.file: one for one in collect(tmp_path / "class.zip", [])}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_on_windows_reads_the_same(encoding):
    saved = TEXT.replace("\n", "\r\n").encode(encoding)
    assert parse("a", saved) == parse("a", TEXT.encode())


@pytest.mark.parametrize(
    ("line", "student"),
    [
        ("STUDENT_ID='  AB12 '  # me", "ab12"),
        ("STUDENT_ID = 20271234", "20271234"),
        ('STUDENT_ID = ""\nSTUDENT_ID = "ab12"', "ab12"),
        (' STUDENT_ID = "ab12"', "ab12"),
        ('STUDENT_ID = " "', ""),
        ("STUDENT_ID = ab12", ""),
    ],
)
def test_the_id_is_read_without_running_anything(line, student):
    assert parse("a", Work("").set("student-id", line).text().encode()).typed_id == student


def test_saved_widget_state_is_no_part_of_the_work():
    work = Work("Zoë")
    work.notebook.metadata.widgets = {"state": {"cells": [1], "picture": "x" * 10**7}}
    work.cell("p5-given").outputs = [new_output("display_data", {"text/plain": "x" * 10**6})]
    metadata_first = json.dumps({"metadata": work.notebook.metadata, **work.notebook})
    for text in (work.text(), metadata_first):
        assert parse("a", text.encode()).digest == parse("a", TEXT.encode()).digest


def test_a_file_cut_anywhere_keeps_its_whole_cells():
    whole = parse("a", TEXT.encode()).cells
    for end in range(0, TEXT.rindex("]"), 997):
        cut = parse("a", TEXT[:end].encode())
        assert cut.note and cut.cells == whole[: len(cut.cells)]
        assert len(cut.cells) == TEXT[:end].count("\n  }")  # where a cell closes


@pytest.mark.parametrize(
    "content",
    [b"", b"\x00\xff", b"[]", b'{"cells": [1, {"source": 2}]}', b'{"cells": ' + b"[" * 10**5],
    ids=range(5),
)
def test_what_is_not_a_notebook_gets_a_note(content):
    submission = parse("a", content)
    assert submission.note and not submission.cells


def test_a_zip_is_read_in_place_with_students_zips_inside(tmp_path):
    inner = zipped({"work.ipynb": TEXT, "deeper.zip": zipped({"a.ipynb": TEXT})})
    files = {"../../escape.ipynb": TEXT, "ben.zip": inner, "bad.zip": "?", "__MACOSX/._a": "litter"}
    found = collected(tmp_path, zipped(files))
    assert {name: one.typed_id for name, one in found.items()} == {
        "../../escape.ipynb": "zoë",
        "bad.zip": "",
        "ben.zip/deeper.zip": "",
        "ben.zip/work.ipynb": "zoë",
    }
    assert [path.name for path in tmp_path.iterdir()] == ["class.zip"]


def test_oversized_and_damaged_members_get_a_note(tmp_path, monkeypatch):
    monkeypatch.setattr(submissions, "MAX_BYTES", 2**20)
    files = {"bomb": bytes(2**21), "damaged": "intact", "good": TEXT}
    found = collected(tmp_path, zipped(files, zipfile.ZIP_STORED).replace(b"intact", b"broken"))
    assert "larger than 1 MB" in found["bomb"].note
    assert "cannot be unzipped" in found["damaged"].note
    assert found["good"].typed_id == "zoë"


def test_a_download_that_is_cut_off_or_too_large_is_refused(tmp_path, monkeypatch):
    content = zipped({"a": TEXT, "b": TEXT})
    with pytest.raises(ValueError, match="not a whole zip"):
        collected(tmp_path, content[:-100])
    monkeypatch.setattr(submissions, "MAX_FILES", 1)
    with pytest.raises(ValueError, match="more than 1 files"):
        collected(tmp_path, content)


def test_links_are_not_followed(tmp_path):
    elsewhere = Work("ben").save(tmp_path / "ben.ipynb")
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "ana.ipynb").symlink_to(elsewhere)
    (submission,) = collect(tmp_path / "in", leave_out=[tmp_path])
    assert "link" in submission.note and not submission.cells
