import json
import re

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from lessons_lib.course.site.cell_markup import WIDGET, lesson_html, runnable
from lessons_lib.course.site.host.rich_text import EXPLORER


def parsed(*cells):
    return BeautifulSoup(lesson_html(cells), "html.parser")


def showing(data, tags=()):
    outputs = [new_output("display_data", data)]
    return parsed(new_code_cell("the_source()", outputs=outputs, metadata={"tags": list(tags)}))


def formulas(page):
    return [formula.text for formula in page("tex-source")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$a_1 * b$ and $c_2 * d$", ["a_1 * b", "c_2 * d"]),
        ("$$\na \\\\\n- b < c\n$$", ["\na \\\\\n- b < c\n"]),
        ("| size |\n|---|\n| $|x|$ |", ["|x|"]),
        ("<details><summary>Why $x$?</summary>\n\nAs $y$.\n\n</details>", ["x", "y"]),
        ("\\begin{align}a&=b\\end{align}", ["\\begin{align}a&=b\\end{align}"]),
        ("`$a$` and\n```python\nplt.title('$b$')\n```\n$c$", ["c"]),
        ("from \\$3 to \\$4", []),
        ("$3 here\n\nand $4 there", []),
    ],
)
def test_formulas_come_through_markdown_untouched(text, expected):
    assert formulas(parsed(new_markdown_cell(text))) == expected


def test_a_folded_solution_holds_markdown_and_code():
    text = "<details><summary>Solution</summary>\n\n**So**\n```python\na < b\n```\n\n</details>"
    solution = parsed(new_markdown_cell(text)).details
    assert (solution.strong.text, solution.pre.text) == ("So", "a < b")


def test_a_prediction_shows_its_question_and_not_its_answer():
    page = showing({"text/html": "<p>Is $a &lt; 0$ &lt;b&gt;?</p>"}, ["prediction"])
    assert formulas(page) == ["a < 0"]
    assert "the_source" not in page.text and page.b is None


def test_an_exercise_shows_its_code_and_not_its_check():
    assert showing({"text/plain": "Not written yet"}, ["exercise"]).text == "the_source()"


def test_a_label_cannot_end_the_script_that_holds_a_frame():
    reply = {"label": "</script><b>"}
    page = showing({EXPLORER: json.dumps(reply)})
    assert json.loads(page.script.string) == reply and page.b is None


def test_a_widget_of_the_lecturers_own_is_a_link_to_jupyter():
    assert showing({WIDGET: {}, "text/plain": "IntSlider()"}).select("a[data-jupyter]")


def test_cells_for_jupyter_only_leave_one_link_and_are_not_run():
    only = {"metadata": {"tags": ["jupyter-only"]}}
    cells = [
        new_markdown_cell("Press Shift", **only),
        new_code_cell("form()", **only),
        new_markdown_cell("Press Enter", **only),
        new_code_cell("slider()", **only),
        new_code_cell("%matplotlib inline\nx = 1"),
    ]
    page = parsed(*cells)
    assert len(page("a")) == 1 and not re.search("Press|form|slider", page.text)
    assert [(cell["index"], cell["source"].strip()) for cell in runnable(cells)] == [(4, "x = 1")]


def test_work_is_kept_by_the_name_of_its_exercise_wherever_that_moves():
    exercise = new_code_cell('check("slope", a)', metadata={"tags": ["exercise"]})
    first, again = runnable([new_markdown_cell("New words"), exercise, exercise])
    assert runnable([exercise])[0]["key"] == first["key"] != again["key"]


def test_printed_text_stays_text():
    assert showing({"text/plain": "<b>$x$</b>"}).select_one(".output").text == "<b>$x$</b>"
