import pytest

from lessons_lib.course.site.publish import MANIFEST, publish


def fill(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST]
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def test_a_rebuild_replaces_and_removes_only_its_own_files(tmp_path):
    theirs = {"CNAME": "theirs", ".git/HEAD": "theirs", "lite/notes.txt": "theirs"}
    out = fill(tmp_path / "out", theirs)
    publish(fill(tmp_path / "first", {"index.html": "old", "lite/dropped.js": "old"}), out)
    publish(fill(tmp_path / "second", {"index.html": "new"}), out)
    assert contents(out) == theirs | {"index.html": "new"}


def test_a_file_in_the_way_stops_everything(tmp_path):
    out = fill(tmp_path / "out", {"style.css": "theirs"})
    with pytest.raises(ValueError, match="style.css is in the way"):
        publish(fill(tmp_path / "site", {"index.html": "new", "style.css": "new"}), out)
    assert contents(out) == {"style.css": "theirs"}


def test_an_edited_list_of_files_removes_nothing_outside_the_folder(tmp_path):
    fill(tmp_path, {"thesis.txt": "theirs", f"out/{MANIFEST}": "../thesis.txt\n\n"})
    publish(fill(tmp_path / "site", {"index.html": "new"}), tmp_path / "out")
    assert (tmp_path / "thesis.txt").read_text() == "theirs"
