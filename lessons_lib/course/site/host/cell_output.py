"""What a cell prints and displays while it runs."""

import io
import traceback
from base64 import b64encode
from html import escape
from typing import Any

from lessons_lib.course.site.host.page_explorer import PageExplorer
from lessons_lib.course.site.host.rich_text import output_html

MAX_PRINTED = 20_000  # characters, so that a loop which prints cannot fill the memory
CELL_FILE = "<cell"
FORMS = {
    "_repr_html_": "text/html",
    "_repr_markdown_": "text/markdown",
    "_repr_latex_": "text/latex",
}


class CellOutput(io.TextIOBase):
    """It stands in for `sys.stdout`, to keep printed text in order with what is displayed."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.explorers: list[PageExplorer] = []
        self.printed: list[str] = []
        self.room = MAX_PRINTED

    def write(self, text: str) -> int:
        if self.room >= 0:
            self.printed.append(text[: self.room])
            self.room -= len(text)
            if self.room < 0:
                self.printed.append("\n… and more, which is not shown.")
        return len(text)

    def display(self, *values: Any) -> None:
        for value in values:
            self.add(output_html(*forms_of(value)))
            if isinstance(value, PageExplorer):
                self.explorers.append(value)

    def fail(self, error: BaseException) -> None:
        """Python's own message, after the lines of the lesson that led to it."""
        frames = traceback.extract_tb(error.__traceback__)
        ours = [frame for frame in frames if frame.filename.startswith(CELL_FILE)][-3:]
        lines = [f"Line {frame.lineno}: {frame.line}\n" for frame in ours]
        message = traceback.format_exception_only(error)
        if isinstance(error, SyntaxError) and error.lineno:
            message[0] = f"Line {error.lineno}:\n"
        text = "".join([*lines, *message])[-MAX_PRINTED:]
        self.add(f'<pre class="output error">{escape(text)}</pre>')

    def add(self, html: str) -> None:
        self.parts += [output_html({"text/plain": "".join(self.printed)}), html]
        self.printed = []

    def html(self) -> str:
        self.add("")
        return "".join(self.parts)


def forms_of(value: Any) -> tuple[dict[str, Any], int | None]:
    """A value by MIME type, as Jupyter would show it, and its width if it is a picture."""
    if isinstance(value, PageExplorer):
        return value._repr_mimebundle_(), None
    if hasattr(type(value), "savefig"):
        png = io.BytesIO()
        value.savefig(png, format="png", dpi=200, bbox_inches="tight")
        return {"image/png": b64encode(png.getvalue()).decode()}, round(100 * value.get_figwidth())
    for method, kind in FORMS.items():
        if hasattr(type(value), method) and (text := getattr(value, method)()):
            return {kind: text}, None
    return {"text/plain": repr(value)[:MAX_PRINTED]}, None
