"""The four sets themselves."""

import base64
import hashlib
import re
from itertools import permutations

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient

from lessons_lib import explore
from lessons_lib.course.marking.student_copy import SEALED_KEY
from lessons_lib.course.notebooks import NOTEBOOKS
from tests.course.marking.classroom import Work, grade, master, needs_sandbox
from tests.course.marking.sweep import credit, named_mistakes, solved, sweep

pytestmark = pytest.mark.parametrize("number", [1, 2, 3, 4])

STUDENTS = [f"s{index}" for index in range(25)]


def test_the_students_copy_is_the_one_that_the_master_gives(number):
    shipped = nbformat.read(NOTEBOOKS / "homework" / f"homework-{number}.ipynb", as_version=4)
    assert shipped == master(number).student_copy, (
        f"run: lessons homework release {number} --out notebooks/homework"
    )


def test_the_students_copy_holds_no_solution_or_hidden_test(number):
    cells = {cell.id: cell.source for cell in master(number).student_copy.cells}
    unsealed = base64.b64decode(cells[SEALED_KEY].split('"""')[1]).decode()
    handed_out = "\n".join([*cells.values(), unsealed])
    source = "\n".join(cell.source for cell in master(number).notebook.cells)
    secrets = re.findall(r"### BEGIN .*?\n(.*?)### END", source, re.DOTALL)
    secrets += [part.source for part in master(number).parts if part.written]
    lines = [line.strip() for secret in secrets for line in secret.splitlines()]
    assert len(lines) > 30
    assert [line for line in lines if len(line) > 30 and line in handed_out] == []
    assert "hw.test" not in handed_out


def test_a_set_has_its_stated_shape(number):
    assert len(master(number).titles) >= 6
    assert (
        master(number).points() == 30 and "**30 points" in master(number).notebook.cells[0].source
    )
    assert master(number).notebook.cells[1].source == 'STUDENT_ID = ""'
    for part in master(number).parts:
        if part.label[-1].isalpha():
            assert f"*({part.points:g} point" in part.question


def test_no_two_problems_share_a_name(number):
    assert master(number).shared_names() == []


def test_right_work_in_any_order_and_rounded_as_asked_passes_and_no_named_mistake_does(number):
    lost, passed, _ = sweep(number, [*STUDENTS, "s1015", "s1720"])
    assert (lost, passed) == ({}, {})


def test_each_moving_task_can_be_done_inside_the_picture(number):
    (problem,) = (int(c.id[1]) for c in master(number).notebook.cells if c.id.endswith("-points"))
    for student in STUDENTS:
        homework, answers = solved(number, student)
        w = explore.line(*homework.data()[problem].values())
        for name in homework.problems[problem].parts:
            x, y = answers[name].T
            assert w.axes[0].holds(x) and w.axes[1].holds(y), student
        w.close()


def test_copied_numbers_are_seldom_right(number):
    pairs = list(permutations(STUDENTS[:12], 2))
    for key, request in master(number).requests.items():
        if master(number).practice.is_personal(request.names):
            earned = [
                credit(solved(number, copier)[0], request, solved(number, friend)[1])
                for copier, friend in pairs
            ]
            assert sum(one.share == 1 and not one.follows for one in earned) < 0.05 * len(pairs), (
                key
            )


def test_each_named_mistake_gets_its_own_message(number):
    meant, said = set(), set()
    for student in STUDENTS[:5]:  # for some numbers two mistakes come to the same, but not for all
        homework, answers = solved(number, student)
        for request in master(number).requests.values():
            exercise = homework.problem_with(request.names).parts[request.names]
            for message, wrong in named_mistakes(request.names, exercise):
                meant.add(message)
                if message in credit(homework, request, answers | wrong).verdict.message:
                    said.add(message)
    assert said == meant


def test_the_numbers_of_a_shipped_set_never_change(number):
    """Notebooks already handed in are marked against them."""
    data = solved(number, "s0")[0].data().values()
    numbers = [np.round(value, 9).tolist() for given in data for value in given.values()]
    digest = hashlib.sha256(repr(numbers).encode()).hexdigest()[:12]
    assert (
        digest
        == {1: "a7b585f7163e", 2: "85470331afba", 3: "d48e69de138a", 4: "0238cafc2075"}[number]
    )


@needs_sandbox
def test_the_master_earns_every_automatic_mark_and_an_untouched_copy_none(number, tmp_path):
    work = Work("", number)
    work.notebook = nbformat.read(master(number).path, as_version=4)
    work.set("student-id", 'STUDENT_ID = " Zoë-42 "').save(tmp_path / "in" / "master.ipynb")
    Work("ben", number, solved=False).save(tmp_path / "in" / "untouched.ipynb")
    rows = grade(tmp_path / "in", tmp_path / "out", number=number)
    scores = {file: (row["score"], row["note"]) for file, row in rows.items()}
    assert scores == {"master.ipynb": ("27", ""), "untouched.ipynb": ("0", "")}


@pytest.mark.parametrize(("is_solved", "heading"), [(False, "○ Your turn"), (True, "✓ Right")])
def test_the_checks_agree_in_a_real_kernel(number, is_solved, heading):
    notebook = NotebookClient(Work("ana", number, is_solved).notebook).execute()
    assert not [
        out
        for cell in notebook.cells
        for out in cell.get("outputs", [])
        if out.get("name") == "stderr"
    ]
    checks = [
        cell.outputs[0].data["text/plain"] for cell in notebook.cells if cell.id.endswith("-check")
    ]
    assert len(checks) >= 10 and all(check.startswith(heading) for check in checks), checks
