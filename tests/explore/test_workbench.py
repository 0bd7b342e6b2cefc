import contextlib
import csv
import html
import io
import tempfile
from pathlib import Path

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
    form.picker.receive(name, contents)


def correct(form, argument, value):
    form.picker.corrections.controls[argument].value = value


def answer(form, index):
    form.picker.questions.children[-1].children[1].index = index


def assert_repeats(form):
    """The code on the page runs in the notebook's folder, and the download anywhere."""
    with tempfile.TemporaryDirectory() as elsewhere:
        for code, folder in [(form.python, "."), (form.file("repeat_fit.py"), elsewhere)]:
            with contextlib.chdir(folder):
                exec(code, names := {})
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
    assert form.others.children[0].options == (("none", ""), ("heat", "heat"))
    form.others.children[0].value = "heat"
    form.explorer.move(0, 10.5, 2)
    X = np.column_stack([np.ones(5), [10.5, 31, 64, 95, 157], [7, 1, 9, 4, 2]])
    assert form.explorer.fit.beta == pytest.approx(np.linalg.lstsq(X, [2, 4.5, 5.25, 9.5, 8.5])[0])
    assert_repeats(form)
    assert "days from 2024-02-01, with 1 point moved" in form.file("coefficients.csv").decode()
    answer(form, 1)
    assert form.explorer.x[1] == 61


def test_a_code_for_missing_values_keeps_the_answers_given(form):
    upload(form, DATED)
    answer(form, 0)
    correct(form, "missing", "9,5")
    assert list(form.explorer.x) == [0, 31, 64, 157]


def test_each_column_of_times_gets_its_own_answer(form):
    upload(form, b"start;lap\n10:00;1:30\n10:30;1:45\n11:00;1:36\n")
    answer(form, 0)
    assert "1:30" in form.picker.questions.children[-1].children[0].value
    answer(form, 1)
    assert "times={'start': 'hours:minutes', 'lap': 'minutes:seconds'}" in form.python
    assert_repeats(form)


@pytest.mark.parametrize("name", ["=1+1", "@SUM(A1)", "<b>x</b>", r"$\oops{$", "a'); 1/0 #\\"])
def test_a_name_stays_text(form, name):
    upload(form, f'"{name}","-{name}"\n1,2\n2,4\n3,3\n'.encode())
    form.explorer.move(0, y=1)
    assert_repeats(form)
    head, constant, slope = csv.reader(io.StringIO(form.file("coefficients.csv").decode()[1:]))
    assert head[0].startswith(f"fit of -{name}") and slope[0] == f"coefficient of {name}"
    assert [float(constant[1]), float(slope[1])] == pytest.approx([2 / 3, 1])
    assert (
        "<b>"
        not in form.picker.preview.value + form.about.value + form.summary.value + form.code.value
    )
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


def test_whole_numbers_that_are_moved_repeat_and_every_result_says_so(form):
    upload(form, b"hours,score\n1,52\n2,55\n3,61\n")
    assert_repeats(form)
    form.explorer.move(1, 2.24, 57.5)
    assert_repeats(form)
    assert "1 point moved by hand" in form.moved.value
    assert "1 point moved by hand" in str(form.explorer.state.scene().panels[-1].rows[0])
    form.explorer.reset()
    assert not form.moved.value and "moved" not in form.python


def test_times_count_in_a_unit_that_suits_them(form):
    upload(form, b"when,lap,heat\n10:00,1:30.0,80\n10:30,1:32.5,70\n11:30,1:37.5,50\n")
    answer(form, 0)
    assert form.explorer.axes[0].label == "when (hours)"
    assert form.explorer.fit.beta == pytest.approx([280, -20])
    form.y.value = "lap"
    assert list(form.explorer.y) == [90, 92.5, 97.5]
    form.explorer.move(0, y=91)
    assert_repeats(form)


def test_an_upload_overwrites_no_file_and_stays_in_its_folder(form):
    first, second = b"x,y\n1,2\n2,5\n", b"x,y\n1,2\n2,7\n"
    for contents in (first, second, first):
        upload(form, contents, "../a.csv")
        assert_repeats(form)
    assert sorted(path.read_bytes() for path in Path("uploads").iterdir()) == [first, second]


def test_the_python_holds_the_numbers_if_the_upload_cannot_be_kept(form):
    Path("uploads").touch()
    upload(form, b"x,y\n1,2\n2,5\n")
    assert_repeats(form)


def test_the_reading_can_be_corrected_when_nothing_was_asked(form):
    upload(form, "вес;рост;z\n1.250;0;0.5\n2.500;170;1\n3.750;180;4\n".encode("cp1251"))
    assert not form.picker.questions.children and list(form.explorer.x) == [1.25, 2.5, 3.75]
    correct(form, "encoding", "cp1251")
    assert form.x.value == "вес" and "<th>рост</th>" in form.picker.preview.value
    correct(form, "decimal", ",")
    correct(form, "missing", "0; absent")
    assert list(form.explorer.x) == [2500, 3750] and "<td>missing</td>" in form.picker.preview.value
    assert_repeats(form)
    correct(form, "header", 0)
    assert form.x.value == "column 1"
    assert_repeats(form)
    correct(form, "separator", "|")
    assert "not loaded" in form.picker.problem.value and "вес;рост" in form.picker.preview.value
    correct(form, "separator", "")
    assert not form.picker.problem.value
    upload(form, b"a,b\n0,1\n2,5\n", "next.csv")
    assert form.picker.corrections.given() == {} and list(form.explorer.x) == [0, 2]


def test_a_column_that_cannot_be_used_says_why(form):
    upload(form, b"id,length,empty,y\n007,5 +- 1,,1\n008,6 +- 1,,2\n")
    said = html.unescape(form.picker.preview.value)
    assert "'007' were read as labels" in said and "'5 +- 1' is not a number" in said
    assert "'empty' cannot be fitted: it is empty" in said
    assert "another column" in form.picker.problem.value


def test_predictors_are_added_and_taken_away_one_by_one(form):
    form.others.children[0].value = "bill_depth_mm"
    form.others.children[1].value = "year"
    assert form.explorer.fit.names[1:] == ("flipper_length_mm", "bill_depth_mm", "year")
    form.others.children[0].value = ""
    assert form.others.names == ["year"] and form.basis.disabled
    assert_repeats(form)
    form.x.value = "year"
    assert form.others.names == [] and not form.basis.disabled


def test_the_downloaded_figure_shows_no_selection(form):
    upload(form, b"x,y\n1,2\n2,5\n3,6\n")
    first = form.file("fit.png")
    form.explorer.point = 3
    assert form.file("fit.png") == first


def test_closing_leaves_no_widget_behind(form):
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
