"""The page's Python, without a browser. Here it also has matplotlib, scipy and pandas."""

import json
import re
import sys

import matplotlib
import nbformat
import pytest
from bs4 import BeautifulSoup

from lessons_lib import explore
from lessons_lib.course.notebooks import lessons
from lessons_lib.course.site.cell_markup import runnable
from lessons_lib.course.site.host import session
from lessons_lib.course.site.host.cell_output import MAX_PRINTED
from lessons_lib.course.site.host.page_explorer import to_json
from tests.test_lessons import SOLUTION


@pytest.fixture
def ask(monkeypatch):
    """Makes a request as the page does. The module `big` stands for a package yet to be fetched."""
    monkeypatch.setattr(sys, "meta_path", list(sys.meta_path))
    monkeypatch.setenv("MPLBACKEND", "agg")
    request, backend = session.start({"big"}).request, matplotlib.get_backend()
    matplotlib.use(f"module://{session.PLOT_BACKEND}")
    yield lambda method, **named: json.loads(request(json.dumps([method, named])))
    matplotlib.use(backend)
    del explore.Explorer
    sys.modules.pop("big", None)


@pytest.fixture
def run(ask):
    return lambda index, source: ask("run", index=index, source=source)


def run_all(run, *sources):
    return [run(*cell) for cell in enumerate(sources)]


def shown(result):
    return BeautifulSoup(result["html"], "html.parser")


def test_a_cell_sees_the_cells_above_it_and_none_below(run):
    run_all(run, "x = 1\ndef f(): return x", "x = 2", "...", "x = 3; late = 4")
    assert shown(run(2, "x, f()")).text == "(2, 2)"
    assert "NameError" in shown(run(2, "late")).text


def test_a_run_affects_just_the_cells_that_read_what_it_sets(run):
    results = run_all(run, "f = ...", "g = lambda: f", "h = 1", "g()", "f = 0", "f")
    assert not any(result["affects"] for result in results)
    assert run(0, "f = 5")["affects"] == [1]
    assert run(1, "g = lambda: f")["affects"] == [3]


def test_a_students_trials_spoil_nothing_for_the_lesson(run):
    run_all(run, "import numpy as np\nx, y, k = np.ones(2), [1], 1", "def f(): ...")
    for _ in range(2):
        assert shown(run(1, "x *= 3\ny = 'mine'\nk = 7\ndef f(): return k\nx")).text.count("3") == 2
    assert shown(run(2, "x.tolist(), y, f()")).text == "([1.0, 1.0], [1], 7)"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def f(:", "Line 1:.*SyntaxError"),
        ("def g():\n    return 1 / 0\ng()", "Line 3: g.*Line 2: return 1 / 0.*ZeroDivisionError"),
        ("raise SystemExit('<b>')", "SystemExit: <b>"),
    ],
)
def test_a_failure_is_shown_and_the_earlier_answer_stays(run, source, message):
    run(0, "f = 1")
    assert re.search(message, shown(run(0, source)).select_one(".error").text, re.DOTALL)
    assert shown(run(1, "f")).text == "1"


def test_outputs_keep_their_order_and_printing_has_a_limit(run):
    source = "import matplotlib.pyplot as plt\nprint(1)\nplt.plot([1])\nplt.show()\ndisplay(2)\n3;"
    assert [(part.name, part.text) for part in shown(run(0, source))] == [
        ("pre", "1\n"),
        ("figure", ""),
        ("pre", "2"),
    ]
    assert len(run(1, "for i in range(10**5): print(i)")["html"]) < MAX_PRINTED + 100


def test_only_what_needs_an_absent_package_waits_for_it(run, tmp_path, monkeypatch):
    sources = "x = 1\nimport big\ny = big.y", "x", "z = y + 1", "z"
    needs, free, waits, waits_too = run_all(run, *sources)
    assert (needs["needs"], shown(free).text) == ("big", "1")
    assert (waits["waitsFor"], waits_too["waitsFor"]) == (0, 2)
    (tmp_path / "big.py").write_text("y = 5")
    monkeypatch.syspath_prepend(tmp_path)
    assert 2 in run(0, sources[0])["affects"] and run(2, sources[2])["affects"] == [3]
    assert shown(run(3, "z")).text == "6"


def test_a_check_does_not_blame_the_student_for_an_absent_package(run):
    source = "from lessons_lib.exercises import attempt\ndef f():\n    import big\nattempt(f)"
    assert run(0, source)["needs"] == "big"


def test_an_explorer_calls_a_function_with_the_names_of_its_own_cell(ask, run):
    source = "k = 7\nexplore.line([0, 1], [0, 1], your_fit=lambda x, y: (k, 0))"
    _, made, _ = run_all(run, "from lessons_lib import explore", source, "k = 'gone'")
    number = json.loads(shown(made).script.string)["explorer"]
    gesture = {"kind": "set", "name": "point", "value": 2, "final": True}
    (reply,) = ask("answer", number=number, gesture=gesture)["replies"]
    assert reply["frame"]["notice"] == "" and "7.000" in str(reply["frame"])


def test_what_json_lacks_still_reaches_the_page():
    assert to_json([float("nan"), b"\0"]) == '[null, {"base64": "AA=="}]'


@pytest.mark.parametrize("path", lessons(), ids=lambda path: path.stem)
def test_every_solution_is_right_in_the_page_whichever_is_done_first(
    run, path, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    cells = nbformat.read(path, as_version=4).cells
    code = runnable(cells)
    for cell in code:
        assert not shown(run(cell["index"], cell["source"])).select(".error"), cell["source"]
    for index in [cell["index"] for cell in reversed(code) if cell["role"] == "exercise"]:
        result = run(index, SOLUTION.search(cells[index + 1].source)[1])
        assert shown(result).select('[data-status="right"]'), shown(result).text
