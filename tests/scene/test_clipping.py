import numpy as np
import pytest

from lessons_lib.scene import Arrow, Axis, Dots, Line, Panel, Scene
from lessons_lib.scene.clipping import NEAR, limits, shares
from lessons_lib.scene.figure import figure
from lessons_lib.scene.frames import frame

AXES = [Axis("x", 0, 1), Axis("y", 0, 1)]


def clipped(mark):
    return shares(mark, *limits(AXES))


@pytest.mark.parametrize("size", [20, 1e9, 1e140])
def test_a_huge_arrow_keeps_its_tail_and_its_direction(size):
    tail, tip = clipped(Arrow([[0.5, 0.5], [0.5 + 3 * size, 0.5 - size]]))
    assert tail.tolist() == [0.5, 0.5]
    assert tip - tail == pytest.approx([NEAR, -NEAR / 3])


def test_a_steep_line_keeps_its_slope():
    (x0, y0), (x1, y1), _ = clipped(Line([[0, -3e5], [1, 7e5]]))
    assert (y1 - y0) / (x1 - x0) == pytest.approx(1e6)
    assert np.interp(0, [y0, y1], [x0, x1]) == pytest.approx(0.3)


def test_a_path_breaks_only_where_it_leaves_or_had_a_gap():
    gap = [np.nan, np.nan]
    path = [[0, 0], [0.1, 0], [0.1, 99], [0.2, 99], [0.2, 0], gap, [0.3, 0], [0.4, 0]]
    top = 0.5 + NEAR
    strokes = [[0, 0], [0.1, 0], [0.1, top], gap, [0.2, top], [0.2, 0], gap, *path[-2:], gap]
    np.testing.assert_allclose(clipped(Line(path)), strokes, atol=1e-12)


def test_matplotlib_is_never_given_miles_of_dashes():
    far = [[0.5, 0.5], [1e9, 1e9]]
    marks = [Arrow(far, dash="dashed"), Line(far, dash="dashed"), Arrow([[9, 9], [99, 9]])]
    still = figure(Scene([Panel(AXES, marks)], ""))
    (ax,) = still.axes
    assert max(*ax.texts[0].xy, np.nanmax(ax.lines[0].get_xydata())) < 10
    assert still._repr_png_()


def test_a_cloud_is_thinned_but_keeps_its_lone_points():
    points = np.vstack([[0.9, 0.9], np.random.default_rng(0).uniform(0, 0.1, (50_000, 2))])
    sent = frame(Scene([Panel(AXES, [Dots(points)])], ""))["0/0/points"]
    kept = np.frombuffer(sent, "<f4").reshape(-1, 2)
    assert 300 < len(kept) < 500
    assert kept.max(axis=0) == pytest.approx([0.9, 0.9])
