"""Get a table with no code: take a bundled set, or upload a file and answer what it leaves open."""

import io
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import ipywidgets

from lessons_lib.data import datasets
from lessons_lib.data.tables import AmbiguousTable, read_table
from lessons_lib.explore.jupyter.form.parts import alert, close_inside, menu, paragraph, row
from lessons_lib.explore.jupyter.form.transfer import Upload

if TYPE_CHECKING:
    import pandas as pd

MARKS = {" ": "spaces", "\t": "tab", ",": "comma", ".": "point", ";": "semicolon"}


class Picked(NamedTuple):
    name: str
    table: "pd.DataFrame"
    notes: list[str]
    python: str  # the line that makes `table`


class TablePicker(ipywidgets.VBox):
    """Hands each table to `use`, which may refuse it with a ValueError."""

    def __init__(self, use: Callable[[Picked], None]) -> None:
        self.use, self.problem, self.questions = use, ipywidgets.HTML(), ipywidgets.VBox()
        self.bundled = menu("or take a bundled set", list(datasets.ALL))
        self.bundled.observe(self.take, "value")
        super().__init__([row(Upload(self.receive), self.bundled), self.questions, self.problem])

    def take(self, _change: object) -> None:
        if name := self.bundled.value:
            self.keep_questions(0)
            data, python = datasets.ALL[name](), f"table = datasets.{name}().to_pandas()"
            self.use(Picked(name, data.to_pandas(), [f"Credit: {data.credit}"], python))

    def receive(self, name: str, contents: bytes) -> None:
        self.file_name, self.contents, self.bundled.value = name, contents, None
        self.read(answered=0)

    def read(self, answered: int) -> None:
        """Read the upload with the answers to the first few questions, or ask one more."""
        self.keep_questions(answered)
        name = self.file_name
        answers = dict(question.children[1].value for question in self.questions.children)
        arguments = ", ".join([repr(name), *(f"{k}={v!r}" for k, v in answers.items())])
        python = f"table = read_table({arguments})  # the file must be in the same folder"
        try:
            table = read_table(io.BytesIO(self.contents), **answers)
            self.use(Picked(name, table, table.attrs["notes"], python))
        except AmbiguousTable as doubt:
            self.ask(doubt)
        except ValueError as error:
            self.problem.value = alert(f"{name} was not loaded. {error}")

    def ask(self, doubt: AmbiguousTable) -> None:
        options = [(in_words(doubt.argument, c), (doubt.argument, c)) for c in doubt.choices]
        answer = menu(doubt.argument, options)
        count = len(self.questions.children) + 1
        answer.observe(lambda _: self.read(count), "value")
        self.questions.children += (row(ipywidgets.HTML(paragraph(doubt.reason)), answer),)
        self.problem.value = alert(
            f"{self.file_name} is not loaded yet. Answer the question above."
        )

    def keep_questions(self, count: int) -> None:
        asked = self.questions.children
        self.questions.children, self.problem.value = asked[:count], ""
        for question in asked[count:]:
            close_inside(question)
            question.close()


def in_words(argument: str, choice: str | int) -> str:
    if argument == "header":
        return f"row {choice} names the columns" if choice else "no row names the columns"
    return MARKS.get(str(choice), str(choice))
