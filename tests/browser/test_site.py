"""The whole site under a sub-path: its pages, and each lesson live on an offline Pyodide."""

import ast
import json
import re
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit
from zipfile import ZipFile

import nbformat
import pytest
from bs4 import BeautifulSoup
from jupyterlite_pyodide_kernel.constants import PYODIDE_KERNEL_PLUGIN_ID
from playwright.sync_api import expect

from lessons_lib.course import cli
from lessons_lib.course.notebooks import NOTEBOOKS, for_students, homework, lessons
from lessons_lib.course.site.lite import FROM_PYODIDE
from tests.browser.lab import PATIENCE, OpenNotebook, axe
from tests.browser.offline_pyodide import PURE, make_pyodide, with_dependencies

pytestmark = pytest.mark.skipif(not shutil.which("npm"), reason="needs Node.js and npm")

LESSONS = [path.stem for path in lessons()]
ABSENT_OFFLINE = re.compile(r"ModuleNotFoundError.*\b(matplotlib|scipy|pandas)\b", re.DOTALL)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    out = tmp_path_factory.mktemp("host") / "maths" / "course"
    assert cli.main(["site", "--out", str(out)]) == 0
    return out


@pytest.fixture(scope="module")
def pyodide(site):
    """Beside the site, which is pointed at it. The tests also ask for JupyterLab's commands."""
    folder = make_pyodide(site.parents[1])
    path = site / "lite" / "jupyter-lite.json"
    config = json.loads(path.read_text())
    options = config["jupyter-config-data"]
    options["exposeAppInBrowser"] = True
    kernel = options["litePluginSettings"][PYODIDE_KERNEL_PLUGIN_ID]
    kernel["pyodideUrl"] = f"/{folder.relative_to(site.parents[1]).as_posix()}/pyodide.mjs"
    kernel["disablePyPIFallback"] = True
    path.write_text(json.dumps(config))
    return folder


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def address(site):
    handler = partial(QuietHandler, directory=site.parents[1])
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        threading.Thread(target=host.serve_forever).start()
        yield f"http://127.0.0.1:{host.server_port}/maths/course/"
        host.shutdown()


@pytest.fixture
def page(browser):
    """A page that may ask nothing of any other host."""
    context = browser.new_context()
    asked = set()
    context.on("request", lambda request: asked.add(urlsplit(request.url).hostname))
    yield context.new_page()
    context.close()
    assert asked <= {"127.0.0.1", None}


def read_page(site, name):
    return BeautifulSoup((site / f"{name}.html").read_text(encoding="utf-8"), "html.parser")


def test_the_contents_page_offers_every_lesson_and_homework(site):
    links = {link["href"] for link in read_page(site, "index")("a")}
    for path in for_students():
        assert f"lite/lab/index.html?path={path.relative_to(NOTEBOOKS).as_posix()}" in links
    assert LESSONS and {f"{name}.html" for name in LESSONS} <= links


def test_every_link_leads_somewhere(site):
    pages = {f"{name}.html": read_page(site, name) for name in ["index", *LESSONS]}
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


def test_the_students_notebooks_are_published_and_no_master(site):
    files = site / "lite" / "files"
    published = {path.relative_to(files) for path in files.rglob("*") if path.is_file()}
    assert published == {path.relative_to(NOTEBOOKS) for path in for_students()}
    for wheel in site.rglob("*.whl"):
        assert not [name for name in ZipFile(wheel).namelist() if name.endswith(".ipynb")]
    assert not list(site.rglob("instructor"))


@pytest.mark.parametrize("name", ["index", *LESSONS])
def test_a_page_is_typeset_accessible_and_fits_a_phone(page, address, name):
    missing = []
    page.on("response", lambda response: response.ok or missing.append(response.url))
    page.goto(f"{address}{name}.html")
    assert missing == [] and axe(page) == []
    assert page.locator("details[open]").count() == 0
    if name != "index":
        assert page.locator("figure img").count() and page.locator(".katex").count()
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    prose = page.evaluate(
        """() => {
          document.querySelectorAll(".katex, pre, code, style").forEach((part) => part.remove());
          return document.body.textContent;
        }"""
    )
    assert re.findall(r".{0,30}(?:\$|\\[a-z]{2,}|```|\*\*).{0,30}", prose) == []


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler's pdftotext")
def test_a_handout_has_the_exercises_and_only_the_solutions_that_were_opened(page, address):
    def printed():
        text = subprocess.check_output(["pdftotext", "-", "-"], input=page.pdf(format="A4"))
        return text.decode()

    page.goto(f"{address}05-slope-and-intercept.html")
    handout = printed()
    assert "Exercise" in handout and "Open live" not in handout
    solution = page.locator("summary", has_text="Solution").first
    solution.click()
    assert printed().count("Solution") == handout.count("Solution") + 1


@pytest.mark.parametrize("name", LESSONS)
def test_no_formula_runs_off_the_paper(page, address, name):
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 665, "height": 900})  # A4 within the margins
    page.goto(f"{address}{name}.html")
    too_wide = page.evaluate(
        """[...document.querySelectorAll(".formula, table")]
             .filter((part) => part.scrollWidth > part.clientWidth + 2)
             .map((part) => part.textContent.slice(0, 80))"""
    )
    assert too_wide == []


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
    for wheel in map(ZipFile, site.glob("lite/wheels/*.whl")):
        available |= {name.partition("/")[0] for name in wheel.namelist()}
        sources += [wheel.read(n) for n in wheel.namelist() if re.match(r"lessons_lib/.*\.py$", n)]
    for path in for_students():
        cells = nbformat.read(path, as_version=4).cells
        sources += [cell.source for cell in cells if cell.cell_type == "code"]
    imported = {name for source in sources for name in imported_by(source)}
    assert imported - available - sys.stdlib_module_names == set()


def open_live(page, address, name):
    page.goto(f"{address}{name}.html")
    page.get_by_role("link", name="Open live", exact=True).click()
    return started(page)


def started(page):
    notebook = OpenNotebook(page)
    page.set_default_timeout(3 * PATIENCE)  # Python itself has to be compiled first
    notebook.wait_for_kernel()
    return notebook


def run_each_cell(notebook):
    """The code cells as run, one at a time: Run All would stop at the first plot."""
    return notebook.page.evaluate(
        """async () => {
          const { content, model } = jupyterapp.shell.currentWidget;
          for (const [index, cell] of content.widgets.entries()) {
            content.activeCellIndex = index;
            if (cell.model.type === "code") await jupyterapp.commands.execute("notebook:run-cell");
          }
          return model.toJSON().cells.filter((cell) => cell.cell_type === "code");
        }"""
    )


def unexplained_errors(cells):
    """Errors other than a package that is absent offline, or a name that this left undefined."""
    unfinished, unexplained = "", []
    for cell in cells:
        for error in (output for output in cell["outputs"] if output["output_type"] == "error"):
            text = f"{error['ename']}: {error['evalue']}"
            undefined = re.search(r"NameError.*name '(\w+)'", text)
            if ABSENT_OFFLINE.search(text) or (undefined and undefined[1] in unfinished):
                unfinished += cell["source"]
            else:
                unexplained.append((text, cell["source"]))
    return unexplained


def assert_refits(explorer):
    """Move something by keyboard, and wait for the numbers that only Python can change."""
    numbers = explorer.locator("[data-readout]")
    expect(numbers.first).to_be_attached()
    before = numbers.all_text_contents()
    movable = explorer.locator(".lsl-handle").filter(visible=True)
    sliders = explorer.locator(".noUi-handle").filter(visible=True)
    for key in ("ArrowUp", "ArrowRight"):
        (movable if movable.count() else sliders).first.press(key)
    expect(numbers).not_to_have_text(before)


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_runs_in_jupyterlite_and_its_explorers_refit(page, address, site, pyodide, name):
    notebook = open_live(page, address, name)
    assert unexplained_errors(run_each_cell(notebook)) == []
    if name[:2] in ("10", "13"):  # their explorers need scipy and pandas
        return
    expect(notebook.explorers).to_have_count(len(read_page(site, name)("figcaption")))
    for explorer in notebook.explorers.all():
        assert_refits(explorer)


def test_homework_runs_in_jupyterlite_and_work_outlasts_a_reload(page, address, pyodide):
    page.goto(f"{address}lite/lab/index.html?path=homework/{homework()[0].name}")
    notebook = started(page)
    page.locator(".jp-CodeCell .cm-content", has_text="STUDENT_ID").first.evaluate(
        """() => {
          const cells = [...jupyterapp.shell.currentWidget.model.cells].map((c) => c.sharedModel);
          const cell = cells.find(({ source }) => source.includes('STUDENT_ID = ""'));
          cell.source = cell.source.replace('STUDENT_ID = ""', 'STUDENT_ID = "s1234"');
        }"""
    )
    assert unexplained_errors(run_each_cell(notebook)) == []
    page.evaluate("jupyterapp.shell.currentWidget.context.save()")
    page.reload()
    expect(page.locator(".jp-Notebook")).to_contain_text('"s1234"')
