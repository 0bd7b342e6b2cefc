"""The program inside the sandbox: it runs a student's cells, and reports what they hold.

It knows no tests and gives no marks, so a student who takes it over gains nothing. Requests come
as pickles from the marker, which it trusts; replies go back as JSON, one a line.
"""

import io
import json
import os
import pickle
import sys
import traceback
from contextlib import suppress
from typing import Any

import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import lessons_lib.homework


class Shell(InteractiveShell):
    """IPython with no screen, so that nothing is spent on pictures or tracebacks."""

    def ignore(self, *args: Any, **kwargs: Any) -> Any:
        return None, None

    enable_matplotlib = showtraceback = showsyntaxerror = system = ignore

    def ask_exit(self) -> None:
        raise SystemExit


class Counter(io.TextIOBase):
    """Takes what is printed, and keeps only its length."""

    length = 0

    def write(self, text: str) -> int:
        self.length += len(text)
        return len(text)


class Runner:
    def __init__(self) -> None:
        shell: Any = Shell.instance(config=Config(HistoryManager={"enabled": False}))
        shell.ast_node_interactivity = "none"
        shell.display_formatter.format = lambda *args, **kwargs: ({}, {})
        self.shell = shell

    def begin(self, student: str, data: dict[int, dict[str, Any]]) -> dict[str, Any]:
        """Give `hw` this student's numbers, and no checks."""
        homework: Any = lessons_lib.homework.Homework
        homework.data = lambda self: pickle.loads(pickle.dumps(data))
        homework.check = homework.test = homework.unseal = lambda *args, **kwargs: None
        self.shell.user_ns["STUDENT_ID"] = student
        return {}

    def run(self, source: str) -> dict[str, Any]:
        sys.stdout = sys.stderr = printed = Counter()
        outcome = self.shell.run_cell(source, silent=True)
        error = outcome.error_before_exec or outcome.error_in_exec
        return {"printed": printed.length, **(describe(error) if error else {})}

    def get(self, name: str) -> dict[str, Any]:
        value = self.shell.user_ns.get(name, ...)
        return {"function": True} if callable(value) else {"value": plain(value)}

    def call(self, name: str, arguments: tuple[Any, ...]) -> dict[str, Any]:
        return {"value": plain(self.shell.user_ns[name](*arguments))}


def plain(value: Any) -> Any:
    """A value as JSON can carry it, with {} for `...`."""
    if value is ...:
        return {}
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, list | tuple | range):
        return [plain(entry) for entry in value]
    if np.ndim(value):
        return plain(np.asarray(value).tolist())
    with suppress(TypeError, ValueError, OverflowError):
        if not np.iscomplexobj(value):
            return float(value)
    return repr(value)[:200]


def describe(error: BaseException) -> dict[str, Any]:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.line for frame in frames if frame.filename.startswith("<ipython-input")]
    line = error.text if isinstance(error, SyntaxError) else lines[-1] if lines else ""
    name = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    return {"error": name, "text": str(text)[:300], "line": (line or "").strip()[:200]}


def restrict(memory: int, seconds: int) -> None:
    """Hard limits, which the student's code cannot raise again. The marker watches as well."""
    if sys.platform == "linux":
        import resource

        for limit, most in {
            resource.RLIMIT_AS: memory,
            resource.RLIMIT_CPU: seconds,
            resource.RLIMIT_FSIZE: 2**24,
            resource.RLIMIT_NOFILE: 128,
            resource.RLIMIT_NPROC: 256,
            resource.RLIMIT_CORE: 0,
        }.items():
            with suppress(ValueError):  # the system's own limit is lower already
                resource.setrlimit(limit, (most, most))


def serve() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    runner = Runner()
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    while True:
        action, *arguments = pickle.load(requests)
        try:
            reply = getattr(runner, action)(*arguments)
        except BaseException as error:
            reply = describe(error)
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    restrict(*map(int, sys.argv[1:]))
    serve()
