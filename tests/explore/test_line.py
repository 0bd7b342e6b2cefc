"""`explore.line` and `explore.your_line`, and through them what all explorers share."""

import subprocess
import sys

import ipywidgets
import numpy as np
import pandas as pd
import pytest
from pytest import approx

from lessons_lib import FitError, explore
from lessons_lib.explore.points import MAX_POINTS
from lessons_lib.maths.formulas import squared_error

X, Y = [1.0, 2, 3], [2.0, 4, 3]


def control(w, label):
    widgets = [w for child in w.children[1].children for w in getattr(child, "children", [child])]
    return next(widget for widget in widgets if widget.description == label)


def notice(w):
    return w.children[0].resting["frame"]["notice"]


@pytest.mark.parametrize("seed", range(5))
def test_any_run_of_edits_leaves_numpys_line(seed):
    rng = np.random.default_rng(seed)
    w = explore.line(*rng.normal(size=(2, 12)))
    for _ in range(8):
        edit = rng.integers(3)
        if edit == 0:
            w.move(rng.integers(len(w.x)), *rng.normal(0, 3, 2))
        else:
            control(w, ["Add a point", "Remove it"][edit - 1]).click()
        assert (w.fit.a, w.fit.b) == approx(np.polyfit(w.x, w.y, 1))
        assert (control(w, "x").value, control(w, "y").value) == (w.x[w.selected], w.y[w.selected])


def test_sliders_move_the_selected_point_and_reset_puts_it_back():
    w = explore.line(X, Y)
    control(w, "y").value = 3.5
    control(w, "point").value = 3
    control(w, "x").value = 2.5
    assert (list(w.x), list(w.y)) == ([1, 2, 2.5], [3.5, 4, 3])
    control(w, "Reset").click()
    assert (list(w.x), list(w.y), control(w, "y").value) == (X, Y, 2)


def test_nothing_is_shared():
    x, y = np.array(X), np.array(Y)
    first, second = explore.line(x, y), explore.line(x, y)
    first.move(0, y=3)
    x[1] = second.x[2] = 99
    assert (list(y), list(second.x), list(second.y)) == (Y, X, Y)


def test_says_why_there_is_no_line_and_recovers():
    w = explore.line([2, 2, 3], Y)
    w.move(2, x=2)
    assert "equal" in notice(w)
    with pytest.raises(FitError):
        _ = w.fit
    assert w.figure()._repr_png_()
    w.move(2, x=3)
    assert notice(w) == ""
    for _ in range(2):
        control(w, "Remove it").click()
    assert "only 1" in notice(w)
    control(w, "Remove it").click()
    assert "last point stays" in notice(w)
    control(w, "Add a point").click()
    assert notice(w) == ""


@pytest.mark.parametrize(
    "change",
    [
        lambda w: w.move(7, y=1),
        lambda w: w.move(0, y=np.nan),
        lambda w: w.move(0, height=1),
        lambda w: w.add(1, np.inf),
        lambda w: setattr(w, "errors", "circles"),
    ],
)
def test_a_bad_change_is_refused_and_undone(change):
    w = explore.line(X, Y)
    with pytest.raises(ValueError):
        change(w)
    assert (list(w.x), list(w.y), w.errors) == (X, Y, "segments")


@pytest.mark.parametrize(
    ("function", "said"),
    [
        (lambda x, y: 1 / 0, "ZeroDivisionError"),
        (lambda x, y: x, "shape"),
        (lambda x, y: (1, 99), "outside"),
    ],
)
def test_a_broken_student_fit_is_reported(function, said):
    w = explore.line(X, Y, your_fit=function)
    w.move(0, y=3)
    assert said in notice(w)


def test_awkward_input():
    far = explore.line(1_700_000_000 + 60 * np.arange(5), 3 + 30 * np.arange(5))
    assert list(far.fit.beta) == [-849999997, 0.5]
    days = pd.date_range("2024-03-01", periods=3)
    dated = explore.line(days, [1, 3, 5])
    assert dated.fit.predict(days) == approx([1, 3, 5])
    assert "days from 2024-03-01" in dated.axes[0].label
    assert explore.line([0, 1, np.nan, 3], [1, 3, 5, 7], drop_missing=True).fit.n == 3
    for scale in (1e-200, 1e200):
        assert explore.line(scale * np.array(X), scale * np.array(Y)).fit.a == approx(0.5)
    with pytest.raises(ValueError, match="up to 100,000"):
        explore.line(np.arange(MAX_POINTS + 1), np.arange(MAX_POINTS + 1))
    with pytest.raises(ValueError, match="column"):
        explore.line(np.eye(3), Y)


@pytest.mark.parametrize("x", [X, [2, 2, 2.01], [2, 2, 2]])
def test_the_rings_are_contours_of_r(x):
    w = explore.line(x, Y)
    outlines = next(m for m in w.state.scene().panels[1].marks if m.label == "contours of R")
    for ring in outlines.rows.reshape(10, -1, 2)[:, :-1]:
        heights = [squared_error(w.x, w.y, a, b) for a, b in ring]
        assert heights == approx([heights[0]] * len(heights))


def test_your_line_follows_its_grips_and_hides_the_best():
    w = explore.your_line(X, Y, start=(0, 3))
    (left, _), (right, _) = w.grips
    w.drag("grips", 1, [None, 4])
    assert (w.a * left + w.b, w.a * right + w.b) == approx((3, 4))
    assert "least R" not in repr(w)
    control(w, "Show the best line").value = True
    assert "least R is 1.500" in repr(w)


def test_a_script_needs_no_heavy_import_for_a_first_picture_and_ends_quietly():
    code = (
        "import sys; from lessons_lib import explore; explore.line([1, 2], [1, 3]);"
        "print(*{'matplotlib', 'pandas', 'scipy'} & set(sys.modules))"
    )
    said = subprocess.check_output([sys.executable, "-c", code], stderr=subprocess.STDOUT)
    assert said.strip() == b""


def test_on_rest_hears_each_change():
    w, slopes = explore.line([1, 2, 3], [2, 4, 3]), []
    w.on_rest(lambda: slopes.append(w.fit.a))
    w.move(0, y=1)
    w.reset()
    assert slopes == [1, 0.5]


def test_a_closed_explorer_keeps_its_state_and_its_picture():
    w, slopes = explore.line(X, Y), []
    w.on_rest(lambda: slopes.append(w.fit.a))
    w.close()
    assert "slope 0.5000" in repr(w)
    w.move(0, y=1)
    assert slopes == [1] and "slope 1.000" in repr(w)
    assert set(w._repr_mimebundle_()) == {"image/png", "text/plain"}
    with pytest.raises(ValueError, match="closed"):
        ipywidgets.VBox([w])


def test_a_misspelt_explorer_is_met_with_the_list():
    with pytest.raises(AttributeError, match="no explorer 'lines'.* four_views"):
        _ = explore.lines


def test_points_are_added_and_moved_by_their_dates():
    w = explore.line(pd.date_range("2024-01-01", periods=3), Y)
    w.add(np.datetime64("2024-01-05"), 3)
    w.move(0, pd.Timestamp("2024-01-02 12:00"))
    w.move(1, x=np.timedelta64(36, "h"))
    w.move(2, x=7)
    assert list(w.x) == [1.5, 1.5, 7, 4]
    with pytest.raises(ValueError, match="dates"):
        explore.line(X, Y).add(np.datetime64("2024-01-05"), 3)
