"""Build the whole site aside, then put it in place."""

import os
import shutil
import subprocess
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from lessons_lib.course.notebooks import homework, lessons
from lessons_lib.course.site import katex, lite, pages
from lessons_lib.course.site.publish import check_room, publish

CELL_SECONDS = 300


def build_site(out: Path, notebooks: Path) -> None:
    """Write the site for the lessons and homework in `notebooks` into `out`."""
    paths = lessons(notebooks)
    if not paths:
        raise ValueError(f"{notebooks} holds no lesson. They are named like 05-slope.ipynb.")
    check_room(out, ["index.html", *(f"{path.stem}.html" for path in paths)])
    sets = {path.relative_to(notebooks).as_posix(): read(path) for path in homework(notebooks)}

    with TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        site = scratch / "site"
        print("Fetching KaTeX", flush=True)
        typesetter = katex.fetch(scratch)
        katex.copy_style(typesetter, site / "katex")
        pages.write_pages(site, run_all(paths), sets, typesetter)
        print("Building JupyterLite", flush=True)
        lite.build_lite(site / "lite", notebooks, scratch)
        shutil.copyfile(pages.TEMPLATES / "style.css", site / "style.css")
        (site / ".nojekyll").touch()  # or GitHub Pages drops files whose names start with _
        publish(site, out)
    print(f'The site is in {out}. To see it: python -m http.server -b 127.0.0.1 -d "{out}"')


def run_all(paths: list[Path]) -> dict[str, NotebookNode]:
    """Each lesson with its outputs, by file name."""
    workers = min(4, os.cpu_count() or 1)
    done = {}
    with ProcessPoolExecutor(workers, get_context("spawn")) as pool:
        for path, notebook in zip(paths, pool.map(run, paths), strict=True):
            print(f"Ran {path.name}", flush=True)
            done[path.name] = notebook
    return done


def run(path: Path) -> NotebookNode:
    notebook = read(path)
    with TemporaryDirectory() as folder:  # for the files that a lesson saves
        client = NotebookClient(
            notebook, timeout=CELL_SECONDS, kernel_name="python3", store_widget_state=False
        )
        try:
            client.execute(cwd=folder, stderr=subprocess.DEVNULL)
        except CellExecutionError as error:
            raise ValueError(f"{path.name} stops with {error.ename}: {error.evalue}") from None
        except (CellTimeoutError, DeadKernelError) as error:
            raise ValueError(f"{path.name} did not run to its end: {error}") from None
    return notebook


def read(path: Path) -> NotebookNode:
    try:
        notebook: NotebookNode = nbformat.read(path, as_version=4)
    except (ValueError, nbformat.ValidationError) as error:
        raise ValueError(f"{path.name} is not a notebook: {error}") from None
    return notebook
