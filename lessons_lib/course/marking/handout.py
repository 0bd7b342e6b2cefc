"""Write what a class is given: the notebook, and the data files that it reads."""

import copy
from contextlib import chdir
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from lessons_lib.course.files import replacing
from lessons_lib.course.marking.master import Master
from lessons_lib.course.marking.student_copy import fingerprint, is_sealed, student_copy
from lessons_lib.homework import pool

MAX_POOL = 300_000  # characters; the marker reads 500,000 of a notebook
INSTANT = "A check names your mistake if it can, but never shows the answer."
FORM_ONLY = "A check sees only an answer's form, or tries a function on public examples."


def hand_out(master: Master, folder: Path, instant_checks: bool = False) -> list[Path]:
    """Write the handout, over an earlier one only if nobody has worked in that."""
    suffix = "-assessed" if master.is_private else ""
    path = folder / f"homework-{master.number}{suffix}.ipynb"
    if path.exists() and has_work(path):
        raise ValueError(f"{path} is there already, with work in it. Choose another --out.")
    if master.is_private and not instant_checks:
        notebook, names = private_copy(master), [*master.public_files]
    else:
        sealed = filter(is_sealed, master.notebook.cells)
        notebook, names = master.student_copy, [*master.public_files, *master.files_in(sealed)]
    contents = {path: f"{nbformat.writes(notebook)}\n".encode()}
    contents |= {folder / name: master.files[name] for name in names}
    for target, content in contents.items():
        with replacing(target) as draft:
            draft.write_bytes(content)
    return list(contents)


def private_copy(master: Master) -> NotebookNode:
    with chdir(master.path.parent):
        packed = pool.pack({seed: master.for_student(seed).problems for seed in pool.SEEDS})
        loader = f'hw.load("""\n{packed}\n""")  # edition {master.numbers_edition}'
    if len(packed) > MAX_POOL:
        raise ValueError(
            "The given numbers are too many for a private handout. Put large tables in a data "
            "file beside the master, and draw only which rows each student takes."
        )
    notebook = copy.deepcopy(master.notebook)
    for cell in notebook.cells:
        cell.source = cell.source.replace(INSTANT, FORM_ONLY)
    return student_copy(notebook, loader)


def has_work(path: Path) -> bool:
    notebook = nbformat.read(path, as_version=4)
    return bool(notebook.metadata.get("homework", {}).get("released") != fingerprint(notebook))
