"""The whole site under a sub-path, with an offline Pyodide: its pages, and JupyterLite."""

import ast
import io
import json
import re
import shutil
import subprocess
import sys
from urllib.parse import parse_qs, unquote, urlsplit
from zipfile import ZipFile

import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image
from playwright.sync_api import expect

from lessons_lib.course import cli
from lessons_lib.course.notebooks import NOTEBOOKS, companions, for_students, homework, lessons
from lessons_lib.course.site.lite import FROM_PYODIDE
from tests.browser.lab import PATIENCE, OpenNotebook, axe, readouts
from tests.browser.offline_pyodide import PURE, make_pyodide, with_dependencies
from tests.browser.static_host import PHONE, answer, centre, hosting, swipe, wait_for_python, write
from tests.test_lessons import SOLUTION

pytestmark = pytest.mark.skipif(not shutil.which("npm"), reason="needs Node.js and npm")

PAGES = [path.stem for path in lessons() + companions()]
WORKED = "05-slope-and-intercept"
ABSENT_OFFLINE = re.compile(r"\b(matplotlib|scipy|pandas)\b")

# A lecturer's own lesson, which joins the course's.
OWN = "90-own"
EXERCISE = {"metadata": {"tags": ["exercise"]}}
OWN_CELLS = [
    new_markdown_cell("# Own\n\n[Not here](91-absent.ipynb), [nor](../x.md), [data](data/xy.csv)"),
    new_code_cell(
        "import numpy as np\nfrom lessons_lib import explore\n"
        'x, y = np.loadtxt("data/xy.csv", delimiter=",").T\n'
        "w = explore.line(x, y)\nw"
    ),
    new_code_cell("def mine(x, y):\n    return 0, 0", **EXERCISE),
    new_code_cell("explore.line(x, y, your_fit=mine, bowl=False)"),
    new_code_cell('print("At 0:", mine(x, y)[1])'),
    new_code_cell(
        'made = [*globals().get("made", []), w]\nprint("Open:", [bool(e.comm) for e in made])',
        metadata={"tags": ["jupyter-only"]},
    ),
    new_markdown_cell("$$" + "+".join("abcdefghijklmnopq") + "$$\n\n$$a$$"),
]


@pytest.fixture(scope="module")
def pyodide(tmp_path_factory):
    return make_pyodide(tmp_path_factory.mktemp("pyodide"))


@pytest.fixture(scope="module")
def site(tmp_path_factory, pyodide):
    notebooks = shutil.copytree(NOTEBOOKS, tmp_path_factory.mktemp("course") / "notebooks")
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    nbformat.write(new_notebook(cells=OWN_CELLS, metadata=kernel), notebooks / f"{OWN}.ipynb")
    (notebooks / "data").mkdir(exist_ok=True)
    (notebooks / "data" / "xy.csv").write_text("1,2\n2,4\n3,3\n")
    (notebooks / "marks.csv").write_text("private")
    out = tmp_path_factory.mktemp("host") / "maths" / "course"
    options = ["--out", out, "--notebooks", notebooks, "--pyodide", pyodide]
    assert cli.main(["site", *map(str, options)]) == 0
    return out


@pytest.fixture(scope="module")
def address(site):
    with hosting(site.parents[1]) as host:
        yield f"{host}maths/course/"


@pytest.fixture
def visit(browser, address):
    """Opens a page in a new browser, which may ask nothing of any other host and throw nothing."""
    contexts, hosts, errors = [], set(), []

    def visit(name, before=lambda context: None, **options):
        contexts.append(context := browser.new_context(**options))
        context.set_default_timeout(PATIENCE)
        context.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
        context.on("weberror", lambda error: errors.append(error.error))
        before(context)
        page = context.new_page()
        page.goto(f"{address}{name}.html")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert hosts <= {"127.0.0.1", None} and errors == []


def without_python(context):
    context.route("**/pyodide/**", lambda route: route.abort())


def read_page(site, name):
    return BeautifulSoup((site / f"{name}.html").read_text(encoding="utf-8"), "html.parser")


def test_the_contents_page_offers_every_lesson_and_homework(site):
    links = {link["href"] for link in read_page(site, "index")("a")}
    assert PAGES and {f"{name}.html" for name in PAGES} <= links
    assert {f"lite/lab/index.html?path=homework/{path.name}" for path in homework()} <= links


def test_every_link_leads_somewhere(site):
    pages = {f"{name}.html": read_page(site, name) for name in ["index", OWN, *PAGES]}
    for name, html in pages.items():
        for element in html.select("[href], [src]"):
            link = urlsplit(element.get("href") or element["src"])
            if link.scheme and element.name == "a":
                continue
            target = unquote(link.path) or name
            assert (site / target).is_file(), (name, link.geturl())
            assert not link.fragment or pages[target].find(id=unquote(link.fragment)), (name, link)
            for notebook in parse_qs(link.query).get("path", []):
                assert (site / "lite" / "files" / notebook).is_file()
    assert pages[f"{OWN}.html"].find("a", string="data") and "Not here" in pages[f"{OWN}.html"].text
    assert "91-absent" not in (site / "lite" / "files" / f"{OWN}.ipynb").read_text()


def test_the_students_files_are_published_and_no_other(site):
    files = site / "lite" / "files"
    published = {path.relative_to(files).as_posix() for path in files.rglob("*") if path.is_file()}
    theirs = {path.relative_to(NOTEBOOKS).as_posix() for path in for_students()}
    assert published == theirs | {f"{OWN}.ipynb", "data/xy.csv"}
    for wheel in site.rglob("*.whl"):
        assert not [
            name for name in ZipFile(wheel).namelist() if re.search("ipynb$|marking/", name)
        ]
    assert not list(site.rglob("instructor"))


def imported_by(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_whatever_is_imported_is_loaded_from_pyodide_or_the_site(site, pyodide):
    packages = json.loads((pyodide / "pyodide-lock.json").read_text())["packages"]
    loaded = with_dependencies([*FROM_PYODIDE, *PURE], packages)
    available = {name for package in loaded for name in packages[package]["imports"]}
    sources = []
    for wheel in map(ZipFile, site.glob("wheels/*.whl")):
        available |= {name.partition("/")[0] for name in wheel.namelist()}
        sources += [wheel.read(n) for n in wheel.namelist() if re.match(r"lessons_lib/.*\.py$", n)]
    for path in for_students():
        cells = nbformat.read(path, as_version=4).cells
        sources += [cell.source for cell in cells if cell.cell_type == "code"]
    imported = {name for source in sources for name in imported_by(source)}
    assert imported - available - sys.stdlib_module_names == set()


def assert_refits(explorer):
    """Move something by keyboard, and wait for the numbers that only Python can change."""
    numbers = explorer.locator("[data-readout]")
    expect(numbers.first).to_be_attached()
    before = numbers.all_text_contents()
    movable = explorer.locator(".lsl-handle").filter(visible=True)
    target = (movable if movable.count() else explorer.get_by_role("slider")).first
    for key in ("ArrowUp", "ArrowUp", "ArrowRight"):  # not along a line that fits exactly
        target.press(key)
    expect(numbers).not_to_have_text(before)


def too_wide(page):
    return page.evaluate(
        """[...document.querySelectorAll(".formula, table")]
             .filter((part) => part.scrollWidth > part.clientWidth + 2)
             .map((part) => part.textContent.slice(0, 80))"""
    )


@pytest.mark.parametrize("name", ["index", *PAGES])
def test_a_page_is_alive_accessible_and_fits_a_phone_and_paper(visit, name):
    missing = []

    def watch(context):
        context.on("response", lambda response: response.ok or missing.append(response.url))

    is_dark = name in PAGES[::2]
    page = visit(name, watch, color_scheme="dark" if is_dark else "light", **PHONE)
    if page.locator("[data-cell]").count():
        wait_for_python(page)
    assert missing == []  # nothing large is fetched for a cell that the reader has not reached
    for explorer in page.locator(".lsl-explorer").all():
        assert_refits(explorer)
    assert page.locator("details[open]").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 665, "height": 900})  # A4 within the margins
    assert too_wide(page) == []
    page.emulate_media(media="screen")
    # KaTeX's own markup is most of a page, and would take axe most of a minute.
    page.evaluate("document.querySelectorAll('.katex').forEach((part) => part.replaceWith('x'))")
    assert axe(page) == []
    prose = page.evaluate(
        """() => {
          document.querySelectorAll("pre, code, style, .cm-editor").forEach((e) => e.remove());
          return document.body.textContent;
        }"""
    )
    assert re.findall(r".{0,30}(?:\$|\\[a-z]{2,}|```|\*\*).{0,30}", prose) == []


def test_a_student_works_a_lesson_on_a_phone_and_finds_the_work_there_again(visit):
    page = visit("index", **PHONE)
    page.locator(f'a[href="{WORKED}.html"]').tap()
    wait_for_python(page)
    explorer = page.locator(".lsl-explorer").first
    x, y = centre(explorer.get_by_role("button", name="Point 1", exact=True))
    slope, top = readouts(explorer)["a"], page.evaluate("scrollY")
    swipe(page, (x, y), (x, y - 60))
    expect(explorer.locator("[data-readout=a]").first).not_to_have_text(slope)
    assert page.evaluate("scrollY") == top

    predictions, exercises = page.locator(".lsl-prediction"), page.locator(".exercise")
    for prediction in predictions.all():
        prediction.locator(".lsl-option > summary").nth(1).tap()
    cells, solutions = nbformat.read(NOTEBOOKS / f"{WORKED}.ipynb", as_version=4).cells, {}
    yours = page.locator(".cell", has_text="your_fit=").locator(".lsl-notice")
    expect(yours).to_be_visible()
    for exercise in exercises.all():
        index = int(exercise.get_attribute("data-cell"))
        solutions[index] = SOLUTION.search(cells[index + 1].source)[1]
        answer(exercise, solutions[index])
        expect(exercise.locator(".lsl-verdict")).to_have_attribute("data-status", "right")
    expect(yours).to_be_hidden()

    page.reload()
    counts = exercises.count(), predictions.count()
    expect(page.locator('[data-status="right"]')).to_have_count(counts[0], timeout=PATIENCE)
    expect(page.locator(".lsl-option:nth-of-type(2)[open]")).to_have_count(counts[1])
    expect(yours).to_be_hidden()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download as a notebook").tap()
    carried = nbformat.read(download.value.path(), as_version=4)
    nbformat.validate(carried)
    assert [c.source for c in carried.cells] == [
        solutions.get(*c) for c in enumerate(c.source for c in cells)
    ]
    page.get_by_role("link", name="Least Squares, Live", exact=True).tap()
    expect(page.locator(".progress")).to_have_text(
        "Exercises right: {0} of {0}. Predictions made: {1} of {1}.".format(*counts)
    )


def test_controls_move_the_lecturers_own_data_even_before_python_has_come(visit):
    held = []
    page = visit(OWN, lambda context: context.route("**/*.wasm", lambda route: held.append(route)))
    explorer = page.locator(".lsl-explorer").first
    slope, typed = explorer.locator("[data-readout=a]").first, "Type a value for y"
    expect(slope).to_have_text("0.5000")
    explorer.get_by_label(typed).fill("2,5")
    explorer.get_by_label(typed).press("Enter")
    expect(explorer.locator(".lsl-notice")).to_contain_text("still starting")
    while not held:
        page.wait_for_timeout(100)
    held[0].continue_()
    expect(slope).to_have_text("0.2500", timeout=PATIENCE)  # (3 − 2.5) / 2
    explorer.get_by_label(typed).fill("two")
    explorer.get_by_label(typed).press("Enter")
    expect(explorer.locator(".lsl-notice")).to_contain_text("is not a number")
    expect(explorer.get_by_label(typed)).to_have_value(re.compile(r"2\.50*"))
    explorer.get_by_role("slider", name="y", exact=True).press("Home")
    expect(slope).not_to_have_text("0.2500")
    explorer.get_by_role("button", name="Reset").click()
    expect(slope).to_have_text("0.5000")

    exercise = page.locator(".exercise")
    answer(exercise, "import six  # on demand\ndef mine(x, y):\n    return 1, len(six.__name__)")
    expect(page.get_by_text("At 0: 3")).to_be_visible()
    answer(exercise, "import scipy")
    expect(exercise).to_contain_text("scipy, which could not be loaded")


def test_an_endless_loop_is_stopped_and_loses_nothing(visit):
    page = visit(OWN)
    exercise, (first, second) = page.locator(".exercise"), page.locator(".lsl-explorer").all()
    wait_for_python(page)
    assert_refits(first)
    sometimes = "def mine(x, y):\n    while y[0] < 2: pass\n    return 1, 7"
    answer(exercise, sometimes)
    moved = readouts(first)

    second.get_by_role("button", name="Point 1").press("ArrowDown")
    page.get_by_role("status").get_by_role("button", name="Stop").click()
    wait_for_python(page)
    write(exercise, "while True: print(1)")
    page.keyboard.press("Shift+Enter")
    exercise.get_by_role("button", name="Stop").click()
    wait_for_python(page)
    expect(exercise).to_contain_text("Stopped")
    expect(first.locator("[data-readout=R]")).to_have_text(moved["R"])
    assert_refits(second)

    page.reload()
    wait_for_python(page)
    expect(exercise).to_contain_text("while True")
    expect(page.get_by_text("At 0: 7")).to_be_visible()
    exercise.get_by_role("button", name="Start again").click()
    expect(exercise).to_contain_text("return 0, 0")
    exercise.get_by_role("button", name="Undo").click()
    expect(exercise).to_contain_text("while True")


def test_a_practice_problem_and_its_answer_last_until_a_new_one_is_asked_for(visit):
    page = visit("practice", **PHONE)
    deal, exercise = page.locator(".deal").first, page.locator(".exercise").first
    expect(deal.locator(".katex").first).to_be_visible(timeout=PATIENCE)
    problem = deal.locator(".output strong").first
    number = deal.get_by_label("or number").input_value()
    topic = re.search(r'check\("(\w+)"', exercise.text_content())[1]
    answer(exercise, f'practice.check("{topic}", 12345)')
    page.reload()
    expect(exercise.locator(".lsl-verdict")).to_contain_text(f"Problem {number}.", timeout=PATIENCE)
    expect(problem).to_have_text(f"Problem {number}.")
    deal.get_by_label("or number").fill("10000")  # one that is never dealt by chance
    deal.get_by_label("or number").press("Enter")
    expect(problem).to_have_text("Problem 10000.")
    expect(exercise).not_to_contain_text("12345")
    deal.get_by_role("button", name="New problem").tap()
    expect(problem).not_to_have_text("Problem 10000.")


def test_a_later_visit_fetches_no_wheel_yet_draws_new_random_numbers(visit):
    page, drawn, fetched = visit(OWN), set(), []
    page.context.on("request", lambda request: fetched.append(request.url))
    for _ in range(3):
        fetched.clear()
        page.reload()
        exercise = page.locator(".exercise")
        answer(exercise, "import random, six\nrandom.random()")
        expect(exercise.locator(".output")).to_contain_text("0.")
        drawn.add(exercise.locator(".output").text_content())
    assert len(drawn) == 3
    assert any("stdlib" in url for url in fetched) and not any("numpy" in url for url in fetched)


def test_without_python_the_page_says_so_and_keeps_what_is_typed(visit):
    page = visit(OWN, without_python, **PHONE)
    wait_for_python(page, "failed")
    expect(page.locator(".status")).to_contain_text("could not be started")
    expect(page.locator(".lsl-marks path").first).to_be_attached()
    answer(page.locator(".exercise"), "print(“typed on a phone”)")
    expect(page.locator(".exercise")).to_contain_text("could not be started")
    page.context.unroute_all()
    page.get_by_role("button", name="Try again").tap()
    page.locator(".exercise").get_by_role("button", name="Run").tap()
    expect(page.locator(".exercise .output")).to_have_text("typed on a phone", timeout=PATIENCE)


def test_a_formula_that_is_cut_off_has_a_cue_at_that_edge(visit):
    def tinted_edges(formula):
        top = np.array(Image.open(io.BytesIO(formula.screenshot())).convert("L"))[5]
        return top[2] < 240, top[-3] < 240

    long, short = visit(OWN, without_python, **PHONE).locator(".formula").all()
    assert (tinted_edges(long), tinted_edges(short)) == ((False, True), (False, False))
    long.evaluate("(formula) => formula.scrollTo(1000, 0)")
    assert tinted_edges(long) == (True, False)


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler's pdftotext")
def test_a_handout_has_pictures_and_exercises_and_only_the_solutions_that_were_opened(visit):
    def printed():
        text = subprocess.check_output(["pdftotext", "-", "-"], input=page.pdf(format="A4"))
        return text.decode()

    page = visit(WORKED, without_python)
    wait_for_python(page, "failed")
    handout = printed()
    assert page.locator(".lsl-title").first.text_content() in handout and "def my_fit" in handout
    assert not re.search("Open in Jupyter|Start again|could not be started", handout)
    page.locator("summary", has_text="Solution").first.click()
    assert printed().count("Solution") == handout.count("Solution") + 1


def expose_commands(context):
    def change(route):
        config = route.fetch().json()
        config["jupyter-config-data"]["exposeAppInBrowser"] = True
        route.fulfill(json=config)

    context.route("**/lite/jupyter-lite.json", change)


def in_jupyterlite(page):
    notebook = OpenNotebook(page)
    page.set_default_timeout(3 * PATIENCE)  # Python itself has to be compiled first
    notebook.wait_for_kernel()
    return notebook


def errors_in(notebook):
    """Runs every cell, one at a time, as Run All would stop at a package that is absent offline."""
    outputs = notebook.page.evaluate(
        """async () => {
          const { content, model } = jupyterapp.shell.currentWidget;
          for (const [index, cell] of content.widgets.entries()) {
            content.activeCellIndex = index;
            if (cell.model.type === "code") await jupyterapp.commands.execute("notebook:run-cell");
          }
          return model.sharedModel.toJSON().cells.flatMap((cell) => cell.outputs ?? []);
        }"""
    )
    errors = [f"{o['ename']}: {o['evalue']}" for o in outputs if o["output_type"] == "error"]
    return [error for error in errors if not ABSENT_OFFLINE.search(error)]


def test_jupyterlite_has_the_data_and_closes_the_explorers_of_a_cell_that_runs_again(visit):
    page = visit(OWN, expose_commands)
    page.get_by_role("link", name="Open in Jupyter").click()
    notebook = in_jupyterlite(page)
    assert errors_in(notebook) == []
    assert_refits(notebook.explorers.first)
    assert errors_in(notebook) == []
    expect(page.get_by_text("Open: [False, True]")).to_be_attached()


def test_a_lesson_runs_in_jupyterlite_and_its_explorers_refit(visit):
    page = visit(WORKED, expose_commands)
    count = page.locator(".lsl-explorer").count()
    page.get_by_role("link", name="Open in Jupyter").click()
    notebook = in_jupyterlite(page)
    assert errors_in(notebook) == []
    expect(notebook.explorers).to_have_count(count)
    assert_refits(notebook.explorers.first)


def test_homework_runs_in_jupyterlite_and_work_outlasts_a_reload(visit):
    page = visit("index", expose_commands)
    page.locator(f'a[href$="path=homework/{homework()[0].name}"]').click()
    notebook = in_jupyterlite(page)
    page.locator(".jp-CodeCell .cm-content", has_text="STUDENT_ID").first.evaluate(
        """() => {
          const cells = [...jupyterapp.shell.currentWidget.model.cells].map((c) => c.sharedModel);
          const cell = cells.find(({ source }) => source.includes('STUDENT_ID = ""'));
          cell.source = cell.source.replace('STUDENT_ID = ""', 'STUDENT_ID = "s1234"');
        }"""
    )
    assert errors_in(notebook) == []
    page.wait_for_function("!jupyterapp.shell.currentWidget.model.dirty")  # it saves itself
    page.reload()
    expect(page.locator(".jp-Notebook")).to_contain_text('"s1234"')
