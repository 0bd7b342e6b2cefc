"""Lesson 13's form in real JupyterLab: upload, move, download."""

import csv
import runpy

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.lab import axe, readouts

X, Y = "=1+1 <b>day</b>", r"$\alpha$ mass"
ROWS = ["01/02/2024,1", "02/02/2024,", "03/02/2024,4", "05/02/2024,5", "06/02/2024,9"]


@pytest.fixture
def notebook(lab):
    cell = "from lessons_lib import explore\nform = explore.your_data()\nform"
    return lab.open([cell], size=(1280, 1400))


def upload(page, path):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload your file").click()
    chooser.value.set_files(path)


def download(page, what, folder):
    with page.expect_download() as started:
        page.get_by_role("button", name=f"Download the {what}").click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def test_upload_move_and_download(notebook, tmp_path, monkeypatch):
    page, form = notebook.page, notebook.page.locator(".lsl-workbench")
    (tmp_path / "mine.csv").write_text("\n".join([f"{X},{Y}", *ROWS]))
    upload(page, tmp_path / "mine.csv")
    form.get_by_label("dates").select_option(label="day first")
    expect(form).to_contain_text("4 rows used, 1 left out")
    expect(form.locator(".lsl-handle")).to_have_count(4)
    unmoved = download(page, "figure", tmp_path).read_bytes()

    notebook.drag(form.locator(".lsl-handle").first, 15, -80)
    expect(form).to_contain_text("The points that you moved")
    x, y = notebook.python("[form.explorer.x, form.explorer.y]")
    assert x[1:] == [2, 4, 5] and y[0] > 2
    beta = np.polyfit(x, y, 1)[::-1]
    assert float(readouts(form)["beta1"]) == pytest.approx(beta[1], rel=1e-3)

    figure = download(page, "figure", tmp_path).read_bytes()
    assert figure.startswith(b"\x89PNG") and figure != unmoved
    with download(page, "coefficients", tmp_path).open(encoding="utf-8-sig") as file:
        _, *rows = csv.reader(file)
    assert [row[0] for row in rows] == ["constant", f"coefficient of {X}"]
    assert [float(row[1]) for row in rows] == pytest.approx(beta)
    monkeypatch.chdir(tmp_path)
    assert runpy.run_path(download(page, "Python", tmp_path))["f"].beta == pytest.approx(beta)

    expect(form.locator(".lsl-axes").first).to_contain_text(Y)
    assert form.locator("b, mjx-container").count() == 0
    assert axe(page, ".lsl-workbench") == [] and notebook.errors == []


def test_correct_a_reading_and_run_the_code_that_is_offered(notebook, tmp_path):
    page, form = notebook.page, notebook.page.locator(".lsl-workbench")
    (tmp_path / "class.csv").write_text(
        "hours,score,age\n1,52,20\n2,55,23\n3,61,21\n4,0,22\n5,70,25\n"
    )
    upload(page, tmp_path / "class.csv")
    expect(form.locator(".lsl-preview")).to_contain_text("hours")
    form.get_by_label("also missing").fill("0")
    page.keyboard.press("Enter")
    expect(form).to_contain_text("4 rows used, 1 left out")
    form.get_by_label("predictor 2").select_option(label="age")
    expect(form).to_contain_text("bases.factors()")

    notebook.drag(form.locator(".lsl-handle").first, 1, 1)
    expect(form).not_to_contain_text("moved by hand")
    notebook.drag(form.locator(".lsl-handle").first, 15, -40)
    expect(form.get_by_role("alert")).to_contain_text("1 point moved by hand")
    code = form.locator("pre").last.text_content()
    repeated = notebook.python(f"(exec({code!r}, globals()), f.beta)[1]")
    assert repeated == pytest.approx(notebook.python("form.explorer.fit.beta"))
    assert axe(page, ".lsl-workbench") == [] and notebook.errors == []


def test_a_big_file_arrives_and_a_huge_one_is_refused(notebook, tmp_path):
    page, form = notebook.page, notebook.page.locator(".lsl-workbench")
    rows = (f"{i},{3 * i + i % 2},{'word' * 1500}\n" for i in range(2000))  # 12 MB
    (tmp_path / "big.csv").write_text("x,y,remark\n" + "".join(rows))
    upload(page, tmp_path / "big.csv")
    expect(form).to_contain_text("big.csv: 2,000 rows used", timeout=120_000)
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(65_000_000)
    upload(page, tmp_path / "huge.csv")
    expect(form).to_contain_text("huge.csv is larger than 64 MB")

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.session.kernel.restart()")
    upload(page, tmp_path / "big.csv")
    expect(form.locator(".lsl-transfer").first).to_contain_text("has stopped")


def test_a_form_in_another_cells_box_outlives_a_run_of_its_own_cell(lab):
    made = "from lessons_lib import explore; form = explore.your_data()"
    notebook = lab.open([made, "import ipywidgets; old = form; ipywidgets.VBox([form])"])
    notebook.page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 0")
    notebook.command("notebook:run-cell")
    assert notebook.python("form is not old")
    slope = notebook.explorers.first.locator("[data-readout=beta1]")
    before = slope.text_content()
    notebook.drag(notebook.explorers.first.get_by_role("slider", name="y", exact=True), 60, 0)
    expect(slope).not_to_have_text(before)
