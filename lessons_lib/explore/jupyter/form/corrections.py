"""Menus with which the user overrules how a file was read, and the words for each choice."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets

from lessons_lib.data.tables.reading import Reading
from lessons_lib.explore.jupyter.form.parts import ROW, labelled, menu, show

MARKS = {",": "comma", ";": "semicolon", "\t": "tab", " ": "spaces", "|": "bar"}
MARKS |= {"\n": "none: one column", ".": "point"}
ENCODINGS = {
    "utf-8": "UTF-8",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp874": "Thai",
    "gb18030": "Chinese, simplified",
    "big5": "Chinese, traditional",
    "cp932": "Japanese",
    "cp949": "Korean",
    "mac-roman": "old Mac",
}
ANSWERS = {
    ("header", 0): "no row",
    ("totals", "skip"): "leave them out",
    ("totals", "keep"): "they are data",
    ("ragged", "skip"): "leave them out",
    ("ragged", "pad"): "pad them",
    ("stray", "missing"): "count them as missing",
    ("stray", "text"): "read the column as text",
    ("codes", "missing"): "they mean missing",
    ("codes", "keep"): "they are measurements",
}


class Corrections(ipywidgets.HBox):
    """Calls `changed(argument)` when the user sets one."""

    def __init__(self, changed: Callable[[str], None]) -> None:
        self.changed = changed
        self.filling = False  # whether we, and not the user, are setting the menus
        self.controls = {
            "header": menu("names in"),
            "separator": menu("separator"),
            "decimal": menu("decimal mark"),
            "encoding": menu("encoding"),
            "missing": ipywidgets.Text(
                placeholder="such as -1; absent",
                continuous_update=False,
                **labelled("also missing", "17em"),
            ),
        }
        super().__init__(list(self.controls.values()), layout=ROW)
        for argument, control in self.controls.items():
            control.observe(partial(self.report, argument), "value")

    def report(self, argument: str, _change: object) -> None:
        if not self.filling:
            self.changed(argument)

    def given(self) -> dict[str, Any]:
        values = {name: control.value for name, control in self.controls.items()}
        words = re.split(r";|, ", values.pop("missing"))
        values["missing"] = [word.strip() for word in words if word.strip()]
        return {name: value for name, value in values.items() if value not in ("", None, [])}

    def clear(self, arguments: list[str]) -> None:
        self.filling = True
        for name in set(arguments) & set(self.controls):
            if name in self.given():
                self.controls[name].value = ""
        self.filling = False

    def fill(self, reading: Reading, is_text: bool) -> None:
        """Offer the choices for this file, and say what "automatic" stands for."""
        near = [r for r in reading.first_rows if abs(r.number - (reading.header or 0)) < 60]
        menus: dict[str, tuple[Any, dict[Any, str]]] = {
            "header": (reading.header, {0: "no row"} | {r.number: str(r)[:50] for r in near}),
            "separator": (reading.separator, {m: MARKS[m] for m in ",;\t |\n"}),
            "decimal": (reading.decimal, {m: MARKS[m] for m in ".,"}),
            "encoding": (None, ENCODINGS),
        }
        self.filling, given = True, self.given()
        for name, (found, choices) in menus.items():
            if name in given:
                choices, found = {given[name]: in_words(name, given[name])} | choices, None
            automatic = "automatic" if found is None else f"{in_words(name, found)} (automatic)"
            options = [(automatic, ""), *((label, value) for value, label in choices.items())]
            self.controls[name].options = options
            self.controls[name].value = given.get(name, "")
        self.filling = False
        for name in ("separator", "encoding"):
            show(self.controls[name], is_text)


def in_words(argument: str, choice: str | int) -> str:
    if argument in ("separator", "decimal"):
        return MARKS.get(str(choice), str(choice))
    default = f"row {choice}" if argument == "header" else str(choice)
    return ANSWERS.get((argument, choice), default)
