"""The time of everything else that users call: imports, explorers, checks, notebooks, commands.

python -m tests.benchmarks.calls
"""

import subprocess
import sys
import tempfile
import time
from functools import partial
from importlib import import_module

import nbformat
from nbclient import NotebookClient

from lessons_lib import explore
from lessons_lib.course.notebooks import for_students, lessons
from lessons_lib.exercises import Function, Value
from tests.benchmarks.digits import print_table
from tests.benchmarks.fit_cost import best_ms, noisy_curve

LESSONS = "-m lessons_lib.course.cli"
PROGRAMS = {
    "`import numpy`, for comparison": "-c __import__('numpy')",
    "`import lessons_lib`": "-c __import__('lessons_lib')",
    "`lessons --help`": f"{LESSONS} --help",
    "`lessons start --copy-only`": f"{LESSONS} start --copy-only",
    "`lessons homework release`": f"{LESSONS} homework release 2 --out handout",
}


def seconds(job):
    start = time.perf_counter()
    job()
    return f"{time.perf_counter() - start:.1f}"


def python(arguments):
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, *arguments.split()]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)


def run_notebook(path):
    with tempfile.TemporaryDirectory() as folder:
        notebook = nbformat.read(path, as_version=4)
        client = NotebookClient(notebook, resources={"metadata": {"path": folder}})
        client.execute(stderr=subprocess.DEVNULL)


def explorer_times(make, n):
    data = noisy_curve(n)
    w = make(*data)
    jobs = (lambda: make(*data).close(), w.state.scene, lambda: w.figure()._repr_png_())
    return [f"{ms:.1f}" for ms in best_ms(*jobs)]


def slowest_check():
    modules = [import_module(f"lessons_lib.exercises.lesson{path.name[:2]}") for path in lessons()]
    jobs = [
        partial(exercise.check, answer)
        for module in modules
        for exercise in module.check.exercises.values()
        if isinstance(exercise, Function | Value)
        for answer in (exercise.solution, *exercise.mistakes.values())
    ]
    return best_ms(*jobs).max()


def main():
    rows = [[name, f"{best_ms(partial(python, words))[0]:.0f}"] for name, words in PROGRAMS.items()]
    print_table(["call", "ms"], [*rows, ["the slowest check", f"{slowest_check():.1f}"]])
    rows = [
        [f"`{name}`, {n:,} points", *explorer_times(getattr(explore, name), n)]
        for name in ("line", "polynomial", "robust", "descent")
        for n in (20, 1_000, 100_000)
    ]
    print_table(["explorer", "make, ms", "state → scene, ms", "`figure()` as PNG, ms"], rows)
    rows = [[path.stem, seconds(partial(run_notebook, path))] for path in for_students()]
    rows.append(["`lessons site`", seconds(partial(python, f"{LESSONS} site --out site"))])
    print_table(["run", "seconds"], rows)


if __name__ == "__main__":
    main()
