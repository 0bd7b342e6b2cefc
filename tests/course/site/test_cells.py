import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from lessons_lib.course.site.cells import WIDGET, cell_html


def parsed(cell):
    return BeautifulSoup(cell_html(cell), "html.parser")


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


def test_an_explorer_is_a_described_picture():
    description = 'A line through "five" points'
    page = showing({WIDGET: {}, "image/png": "AAAA", "text/plain": description})
    assert page.img["alt"] == description


def test_printed_text_stays_text():
    assert showing({"text/plain": "<b>$x$</b>"}).select_one(".output").text == "<b>$x$</b>"
