"""A private set stays private, and its data files travel with it."""

import base64
import copy
import zlib

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from nbgrader.validator import Validator

from lessons_lib.course.cli import main
from lessons_lib.course.marking.master import Master
from lessons_lib.homework import Homework, pool
from tests.course.marking.classroom import (
    KINDS,
    Work,
    awaited,
    grade,
    master,
    needs_sandbox,
    refusal,
)
from tests.course.marking.sweep import solved


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A master whose problem 3 hangs on two files: one for the students, and one for the checks."""
    folder = tmp_path_factory.mktemp("private")
    notebook = copy.deepcopy(master(2).notebook)
    cells = {cell.id: cell for cell in notebook.cells}
    cells["p3-sealed"].source = cells["p3-sealed"].source.replace(
        "1.8 * celsius", 'float(open("secret.txt").read()) * celsius'
    )
    cells["p3-text"].source += " The factor is in `data/factor.txt`."
    cells["p3-answer"].source = cells["p3-answer"].source.replace(
        "/ 1.8", '/ np.loadtxt("data/factor.txt")'
    )
    (folder / "data").mkdir()
    for name in ("secret.txt", "data/factor.txt", "marks.csv"):
        (folder / name).write_text("2")
    nbformat.write(notebook, folder / "homework-2.ipynb")
    release(folder, "handout")
    return folder


def release(folder, out, *options):
    options = ["--master", folder / "homework-2.ipynb", "--out", folder / out, *options]
    assert main(["homework", "release", "2", *map(str, options)]) == 0
    return {path.relative_to(folder / out).as_posix() for path in (folder / out).rglob("*.*")}


def work(folder, student, out="handout"):
    handout = nbformat.read(folder / out / "homework-2-assessed.ipynb", as_version=4)
    return Work(student, handout=handout, source=Master(2, folder / "homework-2.ipynb"))


def test_a_private_handout_holds_no_code_message_or_answer(folder):
    files = {path.name for path in (folder / "handout").rglob("*.*")}
    assert files == {"homework-2-assessed.ipynb", "factor.txt"}
    handout = nbformat.read(folder / "handout" / "homework-2-assessed.ipynb", as_version=4)
    text = "\n".join(cell.source for cell in handout.cells)
    text += zlib.decompress(base64.b64decode(text.split('"""')[1])).decode()
    sealed = [line.strip() for cell in master(2).sealed for line in cell.splitlines()]
    assert [line for line in sealed if len(line) > 25 and line in text] == []
    assert not any(word in text for word in ("unseal", "lambda", "names your mistake", "Simpson"))


def test_its_checks_see_form_and_public_examples_only(folder):
    ana = (
        work(folder, "ana")
        .set("p2b-answer", "a, b = 1, 2")
        .set("p1b-answer", "friend_gradient = 1")
    )
    ana.set("p4a-answer", "def pinned_slope(x, y, x0, y0):\n    return 0")
    NotebookClient(ana.notebook, resources={"metadata": {"path": folder / "handout"}}).execute()
    said = {
        c.id: c.outputs[0].data["text/plain"] for c in ana.notebook.cells if c.id.endswith("-check")
    }
    assert {key for key, text in said.items() if text[0] != "◇"} == {"p1b-check", "p4a-check"}
    assert said["p2b-check"] == said["p2c-check"]


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_each_sets_pool_gives_the_markers_numbers_and_takes_right_answers(number, monkeypatch):
    monkeypatch.setattr(pool, "VERSIONS", 3)
    source = master(number)
    packed = pool.pack({seed: source.for_student(seed).problems for seed in pool.SEEDS[:4]})
    homework = Homework(number, "ana")
    homework.load(packed)
    np.testing.assert_equal(homework.data(), source.for_student("ana", pooled=True).data())
    _, answers = solved(number, "ben")  # of the right form, if not right for Ana
    for request in source.requests.values():
        assert homework.problem_with(request.names).credit(request.names, answers.get).share == 1


@needs_sandbox
def test_both_kinds_of_handout_are_marked_against_their_own_numbers(folder, tmp_path, capsys):
    assert "secret.txt" in release(folder, "instant", "--instant-checks")
    source, out = tmp_path / "in", tmp_path / "out"
    for student, kind, pooled in [("ana", "handout", True), ("ben", "instant", False)]:
        one, given = work(folder, student, kind), master(2).for_student(student, pooled).data()[2]
        exec(one.cell("p2b-answer").source, given)
        one.set("p2b-answer", f"a, b = {given['a']}, {given['b']}").save(
            source / f"{student}.ipynb"
        )
    KINDS["right"].make("cho").save(source / "public.ipynb")
    rows = grade(source, out, "--master", folder / "homework-2.ipynb")
    assert [(row["score"], row["note"]) for row in rows.values()][:2] == [("27", "")] * 2
    assert "another master" in awaited(out)["cho", "total"]
    assert "Add --master" in refusal(capsys, source, out)


def test_validate_fails_each_part_that_is_not_right(tmp_path):
    path = (
        Work("ana")
        .set("p3-answer", "her_a = her_b = 1")
        .set("p6-answer", "")
        .save(tmp_path / "a.ipynb")
    )
    failed = Validator().validate(str(path))["failed"]
    assert [one["source"] for one in failed] == [
        'hw.check("her_a, her_b")',
        'hw.check("second_group")',
    ]
