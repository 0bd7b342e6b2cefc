"""The feedback pages and the class page: single files that read offline."""

import statistics
from collections import Counter
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from lessons_lib.course.marking.gradebook import Row
from lessons_lib.course.marking.marker import UNANSWERED, WITHHELD
from lessons_lib.course.marking.master import Master
from lessons_lib.course.marking.prose import prose

COMMONEST = 12

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters["prose"] = lambda text: Markup(prose(text))
TEMPLATES.filters["number"] = lambda value: f"{round(value or 0, 2):g}"


def feedback_page(master: Master, row: Row) -> bytes:
    return render("feedback.html", master=master, row=row)


def class_page(master: Master, table: list[Row]) -> bytes:
    worked = [row for row in table if row.was_run]
    mistakes = Counter(
        (mark.part, mark.message)
        for row in worked
        for mark in row.marks
        if not mark.part.written and mark.standing == "none"
        if mark.message not in (UNANSWERED.message, WITHHELD.message)
    )
    return render(
        "class.html",
        master=master,
        table=table,
        worked=worked,
        median=statistics.median([row.points() or 0 for row in worked] or [0]),
        problems=[spread(master, worked, number) for number in master.titles],
        mistakes=mistakes.most_common(COMMONEST),
    )


def spread(master: Master, worked: list[Row], problem: int) -> dict[str, float]:
    """How the class did on a problem, among the notebooks that have a mark for it."""
    points = [p for row in worked if (p := row.points(problem)) is not None]
    full, none = points.count(master.points(problem)), points.count(0)
    counts = {"full": full, "some": len(points) - full - none, "none": none}
    mean = statistics.fmean(points or [0])
    return {"number": problem, "mean": mean, "waiting": len(worked) - len(points), **counts}


def render(template: str, **values: object) -> bytes:
    return TEMPLATES.get_template(template).render(values).encode(errors="replace")
