import csv
import io

import ipywidgets
import numpy as np
import pytest

from lessons_lib import datasets, explore
from lessons_lib.explore.jupyter.form.transfer import Upload
from lessons_lib.explore.jupyter.form.your_data import BASES

DATED = b"day;mass;heat\n01/02/2024;1,5;7\n02/02/2024;;3\n03/03/2024;4,5;1\n05/04/2024;5,25;9\n"
DATED += b"06/05/2024;9,5;4\n07/07/2024;8,5;2\n"


@pytest.fixture
def form(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    form = explore.your_data()
    yield form
    form.close()


def upload(form, contents, name="it's mine.csv"):
    with open(name, "wb") as file:
        file.write(contents)
    form.picker.receive(name, contents)


def answer(form, index):
    form.picker.questions.children[-1].children[1].index = index


def assert_repeats(form):
    exec(form.file("repeat_fit.py"), names := {})
    assert names["f"].beta == pytest.approx(form.explorer.fit.beta, rel=1e-10)


@pytest.mark.parametrize("name", datasets.ALL)
def test_the_python_repeats_each_bundled_fit(form, name):
    form.picker.bundled.value = name
    assert_repeats(form)


def test_the_python_repeats_each_basis_with_moved_points(form):
    form.explorer.move(5, 200.5, 3000)
    for form.basis.value in BASES:
        assert_repeats(form)
    form.period.value = 17.5
    assert len(form.explorer.fit.beta) == 4 and "you moved" in form.python
    assert_repeats(form)
    form.explorer.reset()
    assert len(form.explorer.fit.beta) == 4 and "moved" not in form.python


def test_questions_dates_gaps_and_factors(form):
    upload(form, DATED)
    assert "not loaded yet" in form.picker.problem.value and "penguins" in form.about.value
    answer(form, 0)
    assert "5 rows used, 1 left out" in form.about.value and not form.picker.problem.value
    assert list(form.explorer.x) == [0, 31, 64, 95, 157]
    form.others.value = ("heat",)
    form.explorer.move(0, 10.5, 2)
    X = np.column_stack([np.ones(5), [10.5, 31, 64, 95, 157], [7, 1, 9, 4, 2]])
    assert form.explorer.fit.beta == pytest.approx(np.linalg.lstsq(X, [2, 4.5, 5.25, 9.5, 8.5])[0])
    assert_repeats(form)
    assert "days from 2024-02-01, with 1 point moved" in form.file("coefficients.csv").decode()
    answer(form, 1)
    assert form.explorer.x[1] == 61


@pytest.mark.parametrize("name", ["=1+1", "@SUM(A1)", "<b>x</b>", r"$\oops{$", "a'); 1/0 #\\"])
def test_a_name_stays_text(form, name):
    upload(form, f'"{name}","-{name}"\n1,2\n2,4\n3,3\n'.encode())
    form.explorer.move(0, y=1)
    assert_repeats(form)
    head, constant, slope = csv.reader(io.StringIO(form.file("coefficients.csv").decode()[1:]))
    assert head[0].startswith(f"fit of -{name}") and slope[0] == f"coefficient of {name}"
    assert [float(constant[1]), float(slope[1])] == pytest.approx([2 / 3, 1])
    assert "<b>" not in form.about.value + form.summary.value + form.code.value
    assert form.file("fit.png").startswith(b"\x89PNG")


@pytest.mark.parametrize("contents, said", [(b"", "empty"), (b"x\n1\n2\n3\n", "another column")])
def test_a_bad_file_is_explained_and_costs_no_work(form, contents, said):
    form.explorer.move(0, y=5000)
    upload(form, contents)
    assert said in form.picker.problem.value and form.explorer.y[0] == 5000


def test_a_bad_choice_is_explained_and_can_be_undone(form):
    old, form.x.value = form.explorer, "body_mass_g"
    assert "same column" in form.about.value and old.comm is None and not form.python
    form.x.value = "bill_length_mm"
    assert_repeats(form)


def test_closing_leaves_no_widget_behind():
    live = ipywidgets.widgets.widget._instances
    before = set(live)
    form = explore.your_data()
    form.picker.receive("dated.csv", DATED)
    answer(form, 0)
    form.close()
    assert set(live) <= before


def test_an_upload_with_a_piece_missing_is_refused():
    with pytest.raises(ValueError, match="lost"):
        Upload(print).gather({"start": 5, "last": True, "name": "a"}, [b"1"])


def test_a_closed_form_shows_a_still_picture():
    form = explore.your_data()
    form.close()
    assert set(form._repr_mimebundle_()) == {"image/png", "text/plain"}
