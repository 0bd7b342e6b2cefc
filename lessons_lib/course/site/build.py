"""Build the whole site aside, then put it in place."""

import os
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from nbformat import NotebookNode

from lessons_lib.course.notebooks import companions, for_students, homework, lessons
from lessons_lib.course.site import katex
from lessons_lib.course.site.course_notebook import CourseNotebook, read_notebook
from lessons_lib.course.site.execution import run_lesson
from lessons_lib.course.site.lite import build_lite
from lessons_lib.course.site.nodejs import Node
from lessons_lib.course.site.page_python import add_python, check_distribution
from lessons_lib.course.site.pages import PageWriter
from lessons_lib.course.site.publish import check_room, publish
from lessons_lib.course.site.wheels import pack_wheels
from lessons_lib.scene import browser

WEB = Path(__file__).with_name("web")


def build_site(out: Path, notebooks: Path, pyodide: Path | None = None) -> None:
    """Write the site for the lessons and homework in `notebooks` into `out`."""
    root = notebooks.resolve()
    if not lessons(root):
        raise ValueError(f"{notebooks} holds no lesson. They are named like 05-slope.ipynb.")
    if pyodide:
        check_distribution(pyodide)
    course, extras, sets = (
        [read_notebook(path, root, for_students(root)) for path in find(root)]
        for find in (lessons, companions, homework)
    )
    check_room(out, ["index.html", *(f"{notebook.name}.html" for notebook in course + extras)])

    with TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        site = scratch / "site"
        print("Fetching from npm", flush=True)
        node = Node(scratch)
        outputs = run_all(course + extras, root)
        katex.copy_style(node, site / "katex")
        node.run("bundle.cjs", site / "scripts")
        (site / "style.css").write_text(browser.stylesheet(WEB), encoding="utf-8")
        wheels = pack_wheels(site / "wheels")
        python = add_python(site, node, pyodide, wheels)
        PageWriter(site, node, python, course, extras, sets).write_all(outputs)
        print("Building JupyterLite", flush=True)
        everything = course + extras + sets
        build_lite(site / "lite", everything, root, wheels, python["pyodide"], scratch / "lite")
        (site / ".nojekyll").touch()  # or GitHub Pages drops files whose names start with _
        publish(site, out)
    for name in sorted({name for notebook in everything for name in notebook.files}):
        print(f"Published {name}, as a notebook names it")
    print(f'The site is in {out}. To see it: python -m http.server -b 127.0.0.1 -d "{out}"')


def run_all(notebooks: list[CourseNotebook], root: Path) -> dict[str, list[NotebookNode]]:
    """Each notebook's cells with their outputs, by its path."""
    workers = min(4, os.cpu_count() or 1)
    done = {}
    with ProcessPoolExecutor(workers, get_context("spawn")) as pool:
        results = pool.map(run_lesson, notebooks, repeat(root))
        for notebook, cells in zip(notebooks, results, strict=True):
            print(f"Ran {notebook.path}", flush=True)
            done[notebook.path] = cells
    return done
