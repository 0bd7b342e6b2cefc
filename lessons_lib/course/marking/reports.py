"""The feedback pages and the class page: single files that read offline."""

import io
import re
import statistics
import zipfile
from collections import Counter
from pathlib import Path

import nbformat
from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape
from markupsafe import Markup

from lessons_lib.course.marking.gradebook import StudentRecord
from lessons_lib.course.marking.prose import as_typed, prose
from lessons_lib.course.marking.store import Store

COMMONEST = 12
MAX_PHOTOS = 100 * 2**20  # bytes on the class page; the rest are on the feedback pages


def fenced(text: str) -> str:
    """Text that Markdown shows as it is, whatever backticks it holds."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"


TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=select_autoescape(["html"]),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters["prose"] = lambda text: Markup(prose(text))
TEMPLATES.filters["as_typed"] = lambda text: Markup(as_typed(text))
TEMPLATES.filters["fenced"] = fenced
TEMPLATES.filters["number"] = lambda value: f"{round(value or 0, 2):g}"
TEMPLATES.globals["SIGNS"] = {"full": "✓", "some": "◐", "none": "✗"}


class Reports:
    def __init__(self, store: Store) -> None:
        self.master, self.store = store.master, store

    def feedback_page(self, record: StudentRecord) -> bytes:
        return self.render("feedback.html", record=record, photo=self.store.photo)

    def feedback_file(self, name: str, record: StudentRecord) -> bytes:
        """Canvas returns feedback under the name of the student's file, so it must open as one."""
        if name.lower().endswith(".ipynb"):
            text = self.render("feedback.md", record=record).decode()
            notebook = nbformat.v4.new_notebook(
                cells=[nbformat.v4.new_markdown_cell(text, id="marks")]
            )
            notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
            return str(nbformat.writes(notebook)).encode()
        if not name.lower().endswith(".zip"):
            return self.feedback_page(record)
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            archive.writestr("feedback.html", self.feedback_page(record))
        return content.getvalue()

    def class_page(self, records: list[StudentRecord]) -> bytes:
        worked = [record for record in records if record.assessment.findings]
        scores = [score for record in worked for score in record.scores]
        mistakes = Counter((s.part, s.finding.message) for s in scores if s.finding.names_mistake)
        room = MAX_PHOTOS

        def photo(name: str) -> str:
            nonlocal room
            room -= len(url := self.store.photo(name))
            return url if room >= 0 else ""

        return self.render(
            "class.html",
            records=records,
            worked=worked,
            median=statistics.median([record.score for record in worked] or [0]),
            problems=[self.spread(worked, number) for number in self.master.titles],
            mistakes=mistakes.most_common(COMMONEST),
            photo=photo,
        )

    def spread(self, worked: list[StudentRecord], problem: int) -> dict[str, float]:
        """How the class did on a problem, among the students whose mark for it is decided."""
        points = [
            record.points(problem) or 0
            for record in worked
            if all(s.standing != "waiting" for s in record.scores if s.part.problem == problem)
        ]
        full, none = points.count(self.master.points(problem)), points.count(0)
        counts = {"full": full, "some": len(points) - full - none, "none": none}
        mean = statistics.fmean(points or [0])
        return {"number": problem, "mean": mean, "waiting": len(worked) - len(points), **counts}

    def render(self, template: str, **values: object) -> bytes:
        text = TEMPLATES.get_template(template).render(master=self.master, **values)
        return text.encode(errors="replace")
