"""A student's running notebook, seen from outside the sandbox, under limits of time and memory."""

import json
import os
import pickle
import site
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from typing import Any

import psutil

from lessons_lib.course.marking.sandbox import HOME
from lessons_lib.course.notebooks import PACKAGE

MEMORY = 2 * 2**30
MAX_PROCESSES = 16
MAX_REPLY = 2**22
WAITING = 3  # time on the clock, as a multiple of the limit on processor time
WHOLE_NOTEBOOK = 60  # a notebook's time in all, as a multiple of one cell's
START_SECONDS = 120

OUT_OF_MEMORY = f"used more than {MEMORY // 2**30} GB of memory"
DIED = "killed the kernel"


@dataclass(frozen=True)
class Confinement:
    """How submitted code runs. With no `sandbox` command it is trusted."""

    sandbox: list[str]
    seconds: float  # of processor time, for a cell or a call
    cancelled: threading.Event = field(default_factory=threading.Event)


class Stopped(BaseException):
    """The code had to be stopped. Not an Exception, so that a check cannot swallow it."""


class Process:
    """One run of `runner`."""

    def __init__(self, confinement: Confinement) -> None:
        self.confinement = confinement
        self.resources = ExitStack()
        folder = self.resources.enter_context(
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        )
        self.errors = self.resources.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        limits = [str(MEMORY), str(START_SECONDS + int(confinement.seconds * WHOLE_NOTEBOOK))]
        runner = [sys.executable, "-m", "lessons_lib.course.marking.runner", *limits]
        self.child = psutil.Popen(
            [*confinement.sandbox, *runner],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self.errors,
            cwd=folder,
            env=environment(HOME if confinement.sandbox else folder),
            start_new_session=True,  # or Ctrl+C would look like the student's kernel dying
        )
        self.pipe = ThreadPoolExecutor(1)

    def ask(self, request: tuple[Any, ...], seconds: float) -> dict[str, Any]:
        answer = self.pipe.submit(self.exchange, request)
        began, used_before = time.monotonic(), None
        while not wait([answer], timeout=0.1).done:
            if self.confinement.cancelled.is_set():
                raise CancelledError
            used = self.inspect()
            used_before = used if used_before is None else used_before
            if used - used_before > seconds or time.monotonic() - began > WAITING * seconds:
                raise Stopped(f"ran out of time ({seconds:g} s), as an endless loop does")
        reply = answer.result()
        if reply.get("error") == "MemoryError":  # what it hoarded would starve later problems
            raise Stopped(OUT_OF_MEMORY)
        return reply

    def exchange(self, request: tuple[Any, ...]) -> dict[str, Any]:
        with suppress(OSError, ValueError, RecursionError):
            self.child.stdin.write(pickle.dumps(request))
            self.child.stdin.flush()
            line = self.child.stdout.readline(MAX_REPLY)
            if len(line) == MAX_REPLY:
                raise Stopped("gave an answer far too large to be right")
            if isinstance(reply := json.loads(line), dict):
                return reply
        raise Stopped(DIED)

    def processes(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            return [self.child, *self.child.children(recursive=True)]
        return []

    def inspect(self) -> float:
        """The processor time used so far. Stops code that spreads over many processes."""
        processes, seconds, memory = self.processes(), 0.0, 0
        for process in processes:
            with suppress(psutil.Error):
                seconds += sum(process.cpu_times()[:2])
                memory += process.memory_info().rss
        if len(processes) > MAX_PROCESSES:
            raise Stopped(f"started more than {MAX_PROCESSES} processes")
        if memory > MEMORY:
            raise Stopped(OUT_OF_MEMORY)
        return seconds

    def last_error(self) -> str:
        self.errors.seek(0)
        return self.errors.read().decode(errors="replace").strip().rpartition("\n")[2]

    def close(self) -> None:
        for process in self.processes():
            with suppress(psutil.Error):
                process.kill()
        self.child.wait()
        self.pipe.shutdown()
        with self.resources, self.child.stdout, suppress(OSError):
            self.child.stdin.close()


def environment(home: str) -> dict[str, str]:
    """None of the lecturer's variables, which may hold secrets."""
    return {
        **dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR"], home),
        **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "PYTHONUTF8"], "1"),
        "PATH": os.defpath,
        "SYSTEMROOT": os.environ.get("SYSTEMROOT", ""),  # Python on Windows needs it
        "PYTHONPATH": str(PACKAGE.parent),
        "PYTHONUSERBASE": site.getuserbase(),
        "PYTHONHASHSEED": "0",
        "MPLBACKEND": "agg",
    }


class Kernel:
    """Outlives a stop: the next request starts afresh, and repeats the cells that had finished."""

    def __init__(self, confinement: Confinement, student: str, files: dict[str, bytes]) -> None:
        self.confinement = confinement
        self.opening = ("begin", student, files)
        self.finished: list[tuple[Any, ...]] = []
        self.process: Process | None = None
        self.deadline = time.monotonic() + START_SECONDS + WHOLE_NOTEBOOK * confinement.seconds

    def run(self, source: str) -> dict[str, Any]:
        return self.change("run", source)

    def change(self, *request: Any) -> dict[str, Any]:
        """Ask for something that a restart has to repeat."""
        reply = self.ask(*request)
        self.finished.append(request)
        return reply

    def ask(self, *request: Any) -> dict[str, Any]:
        try:
            if self.process is None:
                self.restart()
            return self.send(request)
        except Stopped:
            self.close()
            raise

    def send(self, request: tuple[Any, ...]) -> dict[str, Any]:
        if self.process is None or time.monotonic() > self.deadline:
            raise Stopped("was not reached in the time allowed for a whole notebook")
        return self.process.ask(request, self.confinement.seconds)

    def restart(self) -> None:
        while self.process is None and time.monotonic() < self.deadline:
            self.process = Process(self.confinement)
            try:
                self.process.ask(self.opening, START_SECONDS)
            except Stopped:  # no student's code has run, so no student may lose marks for it
                raise OSError(f"The marker cannot start: {self.process.last_error()}") from None
            for position, request in enumerate(self.finished):
                try:
                    self.send(request)
                except Stopped:
                    del self.finished[position]
                    self.close()
                    break

    def close(self) -> None:
        if self.process:
            self.process.close()
        self.process = None
