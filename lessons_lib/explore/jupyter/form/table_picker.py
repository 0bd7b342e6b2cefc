"""Get a table with no code: take a bundled set, or upload a file, and see and correct how it is
read."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import ipywidgets

from lessons_lib.data import datasets
from lessons_lib.data.tables import AmbiguousTable, read_contents
from lessons_lib.data.tables.reading import Reading
from lessons_lib.explore.jupyter.form import preview
from lessons_lib.explore.jupyter.form.corrections import Corrections, in_words
from lessons_lib.explore.jupyter.form.parts import (
    alert,
    discard,
    menu,
    paragraph,
    row,
    show,
)
from lessons_lib.explore.jupyter.form.transfer import Upload

if TYPE_CHECKING:
    import pandas as pd

UPLOADS = Path("uploads")
LAYOUT = ["sheet", "encoding", "separator", "header"]  # each depends on those before it


class Picked(NamedTuple):
    name: str
    table: "pd.DataFrame"
    notes: list[str]
    python: str | None  # an expression that gives the table, if there is one


class TablePicker(ipywidgets.VBox):
    """Hands each table to `use`, which may refuse it with a ValueError."""

    def __init__(self, use: Callable[[Picked], None]) -> None:
        self.use, self.problem, self.questions = use, ipywidgets.HTML(), ipywidgets.VBox()
        self.corrections, self.preview = Corrections(self.correct), ipywidgets.HTML()
        self.bundled = menu("or choose a data set", list(datasets.ALL))
        self.bundled.observe(self.take, "value")
        sources = row(Upload(self.receive), self.bundled)
        super().__init__([sources, self.questions, self.problem, self.corrections, self.preview])

    def take(self, _change: object) -> None:
        if name := self.bundled.value:
            self.keep_questions(0)
            show(self.corrections, False)
            data = datasets.ALL[name]()
            table, python = data.to_pandas(), f"datasets.{name}().to_pandas()"
            self.problem.value, self.preview.value = "", preview.as_read(table, unfolded=False)
            self.use(Picked(name, table, [f"Credit: {data.credit}"], python))

    def receive(self, name: str, contents: bytes) -> None:
        self.file_name, self.contents, self.bundled.value = name, contents, None
        self.keep_questions(0)
        self.corrections.clear(list(self.corrections.controls))
        show(self.corrections, True)
        self.read()

    def correct(self, argument: str) -> None:
        """A new layout may change every later answer, so those are asked for again."""
        asked = self.questions.children
        answered = [q.doubt.argument for q in asked if q.children[1].value is not None]
        if argument in LAYOUT:
            answered = [name for name in answered if name in LAYOUT[: LAYOUT.index(argument)]]
        self.keep_questions(len(answered))
        self.read()

    def answer(self, question: ipywidgets.HBox) -> None:
        self.keep_questions(self.questions.children.index(question) + 1)
        if question.doubt.argument == "sheet":
            self.corrections.clear(["header"])
        self.read()

    def answers(self) -> dict[str, Any]:
        """A question about one column is answered for that column alone."""
        answers: dict[str, Any] = {}
        for question in self.questions.children:
            doubt, choice = question.doubt, question.children[1].value
            if choice is not None and doubt.column is not None:
                answers.setdefault(doubt.argument, {})[doubt.column] = choice
            elif choice is not None:
                answers[doubt.argument] = choice
        return answers | self.corrections.given()

    def read(self) -> None:
        """Read the upload with the corrections and answers so far, or ask one more question."""
        answers = self.answers()
        name, reading, table = self.file_name, Reading(answers), None
        try:
            table = read_contents(self.contents, reading)
            path = keep_upload(name, self.contents)
            arguments = ", ".join([repr(path), *(f"{k}={v!r}" for k, v in answers.items())])
            python = f"read_table({arguments})" if path else None
            self.use(Picked(name, table, table.attrs["notes"], python))
            self.problem.value = ""
        except AmbiguousTable as doubt:
            self.ask(doubt)
        except ValueError as error:
            self.problem.value = alert(f"{name} was not loaded. {error}")
        self.corrections.fill(reading, is_text=not self.contents.startswith(b"PK\x03\x04"))
        if table is None:
            self.preview.value = preview.as_found(reading.first_rows)
        else:
            self.preview.value = preview.as_read(table, unfolded=True)

    def ask(self, doubt: AmbiguousTable) -> None:
        argument, asked = doubt.argument, self.questions.children
        topics = [(question.doubt.argument, question.doubt.column) for question in asked]
        if (argument, doubt.column) in topics:
            self.keep_questions(topics.index((argument, doubt.column)))
        options = [(in_words(argument, choice), choice) for choice in doubt.choices]
        answer = menu(argument.replace("_", " "), options)
        question = row(ipywidgets.HTML(paragraph(doubt.reason)), answer)
        question.doubt = doubt.with_traceback(None)
        answer.observe(lambda _: self.answer(question), "value")
        self.questions.children += (question,)
        self.problem.value = alert(
            f"{self.file_name} is not loaded yet. Answer the question above."
        )

    def keep_questions(self, count: int) -> None:
        """The first few. They come in the order of reading, so each may depend on those before."""
        asked = self.questions.children
        self.questions.children = asked[:count]
        for question in asked[count:]:
            discard(question)


def keep_upload(name: str, contents: bytes) -> str | None:
    """Save the file where the offered Python will find it. No other file is overwritten."""
    wanted = Path(re.sub(r'[\\/:*?"<>|\0]', "_", name).lstrip(".") or "table")
    with suppress(OSError):  # as in a folder that is read-only
        UPLOADS.mkdir(exist_ok=True)
        for copy in count(1):
            path = UPLOADS / (wanted if copy == 1 else wanted.with_stem(f"{wanted.stem} ({copy})"))
            if not path.exists():
                path.write_bytes(contents)
            if path.read_bytes() == contents:
                return path.as_posix()
    return None
