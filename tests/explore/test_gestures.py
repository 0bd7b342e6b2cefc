"""Whatever a hand can do to any explorer gives a picture, in a student's words."""

import re

import numpy as np
import pytest

from lessons_lib import explore
from lessons_lib.explore.controls import Button, Choice, Slider
from lessons_lib.explore.explorer import BaseExplorer
from lessons_lib.scene import Handles, Panel, Text
from lessons_lib.scene.frames import frame
from tests.explore.examples import EXAMPLES, SETUP

PROGRAMMERS = r"\d[eE][+-]\d|(?<![\w)])-\d|\bnan\b|\binf\b|Error|index|array|`|10\^"
PRIVATE_WORDS = r"\b(spots?|mix|upright|lever|creases?|probe|held.out|factors?)\b"


@pytest.fixture
def make(monkeypatch):
    monkeypatch.setattr(explore, "Explorer", BaseExplorer, raising=False)
    names = {}
    exec(SETUP, names)
    return lambda call: eval(call, names)


def any_gesture(controller, rng):
    """As often as not it goes to a limit, where points meet and sliders end."""

    def share():
        return float(rng.choice([0, 1, 0.5, rng.random()]))

    gestures = [
        {
            "kind": "drag",
            "panel": key,
            "name": mark.name,
            "index": int(rng.integers(len(mark.rows))),
            "to": [share() if k in mark.moves else None for k in "xyz"[: len(panel.axes)]],
        }
        for key, panel in enumerate(controller.scene.panels)
        for mark in getattr(panel, "marks", ())
        if isinstance(mark, Handles)
    ]
    for name, control in controller.controls.items():
        if isinstance(control, Button):
            gestures.append({"kind": "press", "name": name})
            continue
        value = bool(rng.integers(2))
        if isinstance(control, Slider):
            value = control.low + (1.2 * share() - 0.1) * (control.high - control.low)
        elif isinstance(control, Choice):
            value = str(rng.choice(control.options))
        gestures.append({"kind": "set", "name": name, "value": value})
    return gestures[rng.integers(len(gestures))]


def words(scene):
    found = [scene.description, scene.notice]
    for key, panel in enumerate(scene.panels):
        found.append(panel.title)
        if isinstance(panel, Panel):
            found += [text for axis in panel.axes for _, text in axis.ticks]
            found += [mark.text if isinstance(mark, Text) else mark.label for mark in panel.marks]
        else:
            parts = frame(scene)
            found += [*parts[f"{key}/numbers"], re.sub("<[^>]*>", " ", parts[f"{key}/markup"])]
    return "\n".join(found)


@pytest.mark.parametrize("name", EXAMPLES)
def test_no_gesture_raises_or_shows_a_programmers_words(make, name):
    controller, rng = make(EXAMPLES[name])._controller, np.random.default_rng(0)
    for _ in range(40):
        controller.apply(any_gesture(controller, rng))
        controller.draw()
        controller.come_to_rest()
        assert not re.search(f"{PROGRAMMERS}|{PRIVATE_WORDS}", words(controller.scene))


def test_the_slider_of_a_single_point_stops_at_it(make):
    controller = make("explore.line([1], [2])")._controller
    controller.apply({"kind": "set", "name": "point", "value": 2})
    assert controller.state.point == 1


def test_a_column_stops_at_its_limit_in_a_panel_that_has_grown(make):
    w = make("explore.chain_rule([[3, 3], [0, 1]], x=(3, 3))")
    w._controller.apply({"kind": "drag", "panel": 1, "name": "columns", "index": 0, "to": [0, 1]})
    assert w.A[:, 0].tolist() == [-3, 3]


def test_a_typed_offset_snaps(make):
    w = make("explore.digits()")
    w._controller.apply({"kind": "set", "name": "power", "value": "3.3"})
    assert w.power == 3.5


@pytest.mark.parametrize("power", [-200, -45, 45, 200])
@pytest.mark.parametrize("scaled", ["s * x, y", "x, s * y", "s * x, s * y"])
def test_descent_at_any_scale_is_drawn_or_refused_plainly(make, power, scaled):
    call = f"(lambda s: explore.descent({scaled}, steps=5))(1e{power})"
    if abs(power) > 50:
        with pytest.raises(ValueError, match="Change their unit"):
            make(call)
    else:
        assert "—" not in repr(make(call))


@pytest.mark.parametrize(
    "function", ["lambda t: np.sqrt(x)", "lambda t: t - t.mean()", "lambda t: 1", "lambda t: 'a'"]
)
def test_a_bad_basis_function_is_called_what_its_tick_box_calls_it(make, function):
    notice = make(f"explore.seasons(x, y, your_function={function})").scene().notice
    assert "your function" in notice.lower() and "yours" not in notice
