"""A student's answers, fetched from the sandbox as plain values that a check can judge."""

import builtins
from functools import partial
from typing import Any, NamedTuple

from lessons_lib.course.marking.kernel import Kernel


class StudentError(NamedTuple):
    name: str
    text: str
    line: str


class RemoteAnswers:
    def __init__(self, kernel: Kernel) -> None:
        self.kernel = kernel
        self.values: dict[str, Any] = {}
        self.errors: list[StudentError] = []  # raised by the student's functions

    def value_of(self, name: str) -> Any:
        """A name's value, or for a function a stand-in that calls it in the sandbox."""
        if name not in self.values:
            reply = self.kernel.ask("get", name)
            self.values[name] = partial(self.call, name) if "function" in reply else value_in(reply)
        return self.values[name]

    def call(self, name: str, *arguments: Any) -> Any:
        reply = self.kernel.ask("call", name, arguments)
        if "error" not in reply:
            return value_in(reply)
        self.errors.append(error := error_in(reply))
        known = ("NotImplementedError", "TypeError", "ValueError", "IndexError", "NameError")
        base = getattr(builtins, error.name) if error.name in known else Exception
        raise type(error.name, (base,), {})(error.text)


def value_in(reply: dict[str, Any]) -> Any:
    return restored(reply.get("value", "something that cannot be read as numbers"))


def restored(value: Any) -> Any:
    match value:
        case list():
            return [restored(entry) for entry in value]
        case {"tuple": list() as entries}:
            return tuple(restored(entries))
        case dict():
            return ...
    return value


def error_in(reply: dict[str, Any]) -> StudentError:
    """The student's code may have written any of this."""
    name, text, line = (str(reply.get(item, ""))[:300] for item in ("error", "text", "line"))
    is_name = name.isascii() and name.isidentifier() and len(name) <= 40
    return StudentError(name if is_name else "an error", text, line and f"in the line: {line}")
