"""The program inside the sandbox: it runs a student's cells, and reports what they hold.

It knows no tests and gives no marks, so a student who takes it over gains nothing. Requests come
as pickles from the marker, which it trusts; replies go back as JSON, one a line.
"""

import ast
import copy
import io
import json
import os
import pickle
import sys
import traceback
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import lessons_lib.explore
import lessons_lib.homework
from lessons_lib.exercises import Mistake, Verdict
from lessons_lib.exercises.engine.answers import floats, listed
from lessons_lib.exercises.engine.draws import normal_id


class Shell(InteractiveShell):
    """IPython with no screen, so that nothing is spent on pictures or tracebacks."""

    skipped: list[BaseException]  # in the cell that is running
    lacks_package = False

    def ignore(self, *args: Any, **kwargs: Any) -> Any:
        return None, None

    enable_matplotlib = showtraceback = showsyntaxerror = system = ignore

    def ask_exit(self) -> None:
        raise SystemExit

    async def run_code(self, code_obj: Any, result: Any = None, *, async_: bool = False) -> Any:
        """Run one statement. One that needs a package that we lack does not end its cell."""
        failed = await super().run_code(code_obj, result, async_=async_)  # type: ignore[no-untyped-call]
        error = getattr(result, "error_in_exec", None)
        self.lacks_package |= isinstance(error, ImportError)
        if failed and self.lacks_package and isinstance(error, ImportError | NameError):
            self.skipped.append(error)
            result.error_in_exec = None
            return False
        return failed


class SeparateImports(ast.NodeTransformer):
    """`import seaborn, math` still imports math."""

    def visit_Import(self, node: ast.Import) -> list[ast.Import]:
        return [ast.copy_location(ast.Import([alias]), node) for alias in node.names]


class LazyExplorer:
    """Made only if the student's code uses it: its widgets take a third of the time to mark."""

    def __init__(self, name: str, *args: Any, **kwargs: Any) -> None:
        args, kwargs = copy.deepcopy((args, kwargs))
        gallery = f"lessons_lib.explore.gallery.{name}"
        vars(self)["made"] = cache(lambda: getattr(import_module(gallery), name)(*args, **kwargs))

    def __getattr__(self, name: str) -> Any:
        return getattr(vars(self)["made"](), name)

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(vars(self)["made"](), name, value)


class OutputLength(io.TextIOBase):
    """Takes what is printed, and keeps only its length."""

    length = 0

    def write(self, text: str) -> int:
        self.length += len(text)
        return len(text)


class Runner:
    def __init__(self) -> None:
        shell: Any = Shell.instance(config=Config(HistoryManager={"enabled": False}))
        shell.display_formatter.format = lambda *args, **kwargs: ({}, {})
        shell.ast_transformers.append(SeparateImports())
        self.shell = shell

    def begin(self, typed_id: str, files: dict[str, bytes]) -> dict[str, Any]:
        """Put the set's data files in place. `hw` has no checks here, so each one says Right."""
        homework: Any = lessons_lib.homework.Homework
        homework.check = lambda *args, **kwargs: Verdict("right", "")
        homework.test = homework.unseal = homework.load = homework.points = lambda *args, **_: None
        for name in ("line", "robust"):  # those of the moving tasks
            setattr(lessons_lib.explore, name, partial(LazyExplorer, name))
        self.shell.user_ns["STUDENT_ID"] = typed_id
        for name, content in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content)
        return {}

    def student(self) -> dict[str, Any]:
        """The ID that the cells so far have given to `hw`."""
        names = self.shell.user_ns
        return {"value": getattr(names.get("hw"), "student", "") or normal_id(names["STUDENT_ID"])}

    def give(self, data: dict[int, dict[str, Any]]) -> dict[str, Any]:
        homework: Any = lessons_lib.homework.Homework
        homework.data = lambda self: pickle.loads(pickle.dumps(data))
        return {}

    def run(self, source: str) -> dict[str, Any]:
        sys.stdout = sys.stderr = printed = OutputLength()
        self.shell.skipped = []
        outcome = self.shell.run_cell(source, store_history=True)  # the history gives `_`
        reply = {"printed": printed.length}
        if error := outcome.error_before_exec or outcome.error_in_exec:
            return reply | describe(error)
        return reply | ({"skipped": describe(self.shell.skipped[0])} if self.shell.skipped else {})

    def get(self, name: str) -> dict[str, Any]:
        value = self.shell.user_ns.get(name, ...)
        if callable(value):
            return {"function": True}
        if (entries := listed(value)) is not value:  # a generator gives them only once
            self.shell.user_ns[name] = entries
        return {"value": plain(entries)}

    def call(self, name: str, arguments: tuple[Any, ...]) -> dict[str, Any]:
        return {"value": plain(listed(self.shell.user_ns[name](*arguments)))}


def plain(value: Any) -> Any:
    """A value as JSON can carry it, with {} for `...` and {"tuple": […]} for a tuple."""
    if value is ...:
        return {}
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, list | tuple):
        entries = [plain(entry) for entry in value]
        return {"tuple": entries} if isinstance(value, tuple) else entries
    with suppress(Mistake):
        return floats(value).tolist()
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
