import numpy as np
import pytest

from lessons_lib.scene import Axis, Formulas, Handles, Number, Panel, Scene, Squares, Text, segments
from lessons_lib.scene.figure import figure
from lessons_lib.scene.frames import frame
from lessons_lib.scene.palette import DARK, LIGHT

AXES = [Axis("time", 1.7e9, 1.7e9 + 100), Axis("cost in $ or \\frac$", 0, 10)]


def scene(points):
    return Scene([Panel(AXES, [Handles(points, name="points")])], "")


def test_timestamps_keep_their_places_in_float32():
    sent = frame(scene([[1.7e9, 0], [1.7e9 + 1, 5]]))["0/points/points"]
    assert np.frombuffer(sent, "<f4")[2:] == pytest.approx([0.01, 0.5])


def test_moving_the_selected_point_resends_no_other():
    before, after = (frame(scene([[1.7e9, y], [1.7e9 + 1, 5]])) for y in (1, 2))
    assert [key for key in after if after[key] != before[key]] == ["0/points/selected"]


def test_words_in_formulas_stay_text():
    markup = frame(Scene([Formulas([["<b>", Number(1.0, '"><b>')]])], ""))["0/markup"]
    assert "<b>" not in markup


def test_squares_are_square_on_paper_and_dollars_are_not_mathematics():
    squares = Squares(segments([1.7e9 + 50, 2], [1.7e9 + 50, 6]))
    still = figure(Scene([Panel(AXES, [squares])], "", notice="$ \\oops $"))
    assert still._repr_png_().startswith(b"\x89PNG")
    (ax,) = still.axes
    width, height = np.ptp(ax.transData.transform(ax.collections[0].get_paths()[0].vertices), 0)
    assert width == pytest.approx(height, rel=0.01)


@pytest.mark.parametrize("share", [0, 0.5, 0.9, 1])
def test_a_label_stays_inside_its_panel(share):
    still = figure(Scene([Panel(AXES, [Text([1.7e9 + 100 * share, 5], text="a long label")])], ""))
    still.draw_without_rendering()
    (ax,) = still.axes
    label = ax.texts[0].get_window_extent()
    assert ax.bbox.x0 - 1 <= label.x0 and label.x1 <= ax.bbox.x1 + 1


@pytest.mark.parametrize(("palette", "paper"), [(LIGHT, "#f7f7f7"), (DARK, "#1a1a1a")])
def test_every_colour_reads_as_text(palette, paper):
    def luminance(colour):
        rgb = np.array(list(bytes.fromhex(colour[1:]))) / 255
        linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
        return linear @ [0.2126, 0.7152, 0.0722] + 0.05

    for colour in palette.values():
        dark, light = sorted([luminance(colour), luminance(paper)])
        assert light / dark >= 4.5, colour
