"""A printable sheet of practice problems, with the solutions on pages of their own."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

from lessons_lib.course.files import replacing
from lessons_lib.course.marking.prose import prose
from lessons_lib.exercises.engine.draws import Draws
from lessons_lib.exercises.practice.dealer import (
    LAST_NUMBER,
    TOPICS,
    NumberedProblem,
    numbered_problem,
)

MAX_EACH = 50
STYLE = """
@page { margin: 18mm; }
body { font: 11pt/1.4 Georgia, serif; max-width: 46em; margin: 2em auto; padding: 0 1em; }
@media print { body { max-width: none; margin: 0; padding: 0; } }
h1 { font-size: 1.5em; }
h2 { font-size: 1.1em; margin: 1.2em 0 .3em; break-after: avoid; }
h3 { font-size: 1em; margin: .7em 0 .2em; break-after: avoid; }
small { font-weight: normal; font-size: .75em; color: #555; }
p { margin: .3em 0; }
.problem, .step { break-inside: avoid; }
.solutions { break-before: page; }
.working { columns: 2 19em; column-gap: 2em; column-rule: 1px solid #bbb; }
.solution { break-inside: avoid; border-top: 1px solid #555; margin-top: 1em; }
.step h3 { margin-top: 0; padding-top: .5em; }
table { border-collapse: collapse; margin: .5em auto; }
th, td { border: 1px solid #999; padding: .1em .6em; font-weight: normal; }
math[display="block"] { margin: .4em 0; }
/* Brackets grow with a matrix only in a font made for mathematics. Each system has one of these. */
math { font-family: "Latin Modern Math", "STIX Two Math", "Cambria Math", "DejaVu Math TeX Gyre",
  "DejaVu Serif", math; }
math { font-size: .95em; }
mtd { padding: .15em .35em; }
mtable:not(mo + mtable) > mtr > mtd { text-align: left; math-style: normal; padding: .2em .1em; }
[mathvariant^="bold"] { font-weight: bold; }
[mathvariant="bold"] { text-transform: none; }
"""


def write_sheet(out: Path, seed: str, topics: Sequence[str], each: int, solutions: bool) -> None:
    if out.suffix.lower() not in (".html", ".htm") or out.is_dir():
        raise ValueError(f"The sheet is a web page: name a file such as practice.html, not {out}.")
    problems = choose_problems(seed, topics or list(TOPICS), each)
    with replacing(out) as draft:
        draft.write_text(sheet_page(seed, problems, solutions), encoding="utf-8")
    print(f"{out} holds {len(problems)} problems. Open it in a browser, and print it from there.")


def choose_problems(seed: str, topics: Sequence[str], each: int) -> list[NumberedProblem]:
    """The same seed gives the same problems, and no problem stands twice on a sheet."""
    if unknown := [topic for topic in topics if topic not in TOPICS]:
        raise ValueError(f"There is no topic {unknown[0]!r}. The topics are: {', '.join(TOPICS)}.")
    if not 1 <= each <= MAX_EACH:
        raise ValueError(f"--each must be from 1 to {MAX_EACH}, not {each}.")
    chosen: dict[str, NumberedProblem] = {}
    for done, topic in enumerate(dict.fromkeys(topics), 1):
        draw = Draws(f"sheet/{seed}/{topic}")
        while len(chosen) < done * each:
            drawn = numbered_problem(topic, draw.integer(1, LAST_NUMBER))
            chosen.setdefault(drawn.problem.question, drawn)
    return list(chosen.values())


def sheet_page(seed: str, problems: Sequence[NumberedProblem], solutions: bool) -> str:
    title = f"Least squares: practice sheet {escape(seed)}"
    numbered = list(enumerate(problems, 1))
    body = f"<h1>{title}</h1>" + "".join(question_html(*pair) for pair in numbered)
    if solutions:
        working = "".join(solution_html(*pair) for pair in numbered)
        body += f'<div class="solutions"><h1>Solutions to sheet {escape(seed)}</h1>{working}</div>'
    return (
        '<!doctype html><html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title}</title><style>{STYLE}</style></head><body><main>{body}</main></body></html>"
    )


def question_html(place: int, drawn: NumberedProblem) -> str:
    heading = f"<h2>Question {place} <small>({drawn.topic}, problem {drawn.number})</small></h2>"
    return f'<section class="problem">{heading}{prose(drawn.problem.question)}</section>'


def solution_html(place: int, drawn: NumberedProblem) -> str:
    steps = "".join(
        f'<div class="step"><h3>{k}. {escape(title)}</h3>{prose(text)}</div>'
        for k, (title, text) in enumerate(drawn.problem.steps.items(), 1)
    )
    heading = f"<h2>Solution {place}</h2>"
    return f'<section class="solution">{heading}<div class="working">{steps}</div></section>'
