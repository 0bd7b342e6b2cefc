"""The host-free core: gestures in, frames out."""

import json
import subprocess
import sys

import numpy as np
import pytest

from lessons_lib import explore
from lessons_lib.explore.controller import Controller
from lessons_lib.explore.controls import Slider, typed_number
from lessons_lib.explore.gallery.line import BestLine

X, Y = [1.0, 2, 3], [2.0, 4, 3]

WITH_NO_JUPYTER = """
import sys
sys.modules.update(dict.fromkeys(["ipywidgets", "anywidget", "IPython", "traitlets", "comm"]))
import json, pkgutil
from importlib import import_module
from lessons_lib import explore
from lessons_lib.explore import gallery
from lessons_lib.explore.explorer import BaseExplorer
explore.Explorer = BaseExplorer
for module in pkgutil.iter_modules(gallery.__path__):
    import_module(f"{gallery.__name__}.{module.name}")
w = explore.line([1, 2, 3], [2, 4, 3])
w.move(0, y=1)
made = [w, explore.quadratic([[1, 0], [0, 2]], [0, 0]), explore.gradient(lambda x: x @ x)]
json.dumps([each._controller.at_rest()["controls"] for each in made])
print(w.fit.a)
"""


def test_explorers_need_no_jupyter():
    assert float(subprocess.check_output([sys.executable, "-c", WITH_NO_JUPYTER])) == 1


def set_to(controller, name, value, final=True):
    return controller.answer({"kind": "set", "name": name, "value": value, "final": final})


def test_a_move_sends_its_changes_and_its_end_the_whole_frame():
    controller = Controller(BestLine(X, Y))
    shown = controller.at_rest()["frame"]
    changes = set_to(controller, "point_y", 2.5, final=False)["changes"]
    assert "0/points/selected" in changes and "0/layout" not in changes
    end = set_to(controller, "point_y", 2.5)
    assert shown | changes == end["frame"]
    assert controller.state.fit.a == pytest.approx(np.polyfit(X, [2.5, 4, 3], 1)[0])
    assert 2.5 in [control.get("value") for control in json.loads(json.dumps(end["controls"]))]


@pytest.mark.parametrize(
    ("text", "value"),
    [("1,5", 1.5), ("3/2", 1.5), ("−100", -100), (" - 2 ", -2), ("1 000", 1000), ("0,125", 0.125)],
)
def test_numbers_are_read_as_people_type_them(text, value):
    assert typed_number(text) == value


@pytest.mark.parametrize("text", ["", "abc", "1/0", "nan", "1e999", "1,500", "1 2", "1.2.3"])
def test_text_that_is_no_one_number_is_explained_and_changes_nothing(text):
    controller = Controller(BestLine(X, Y))
    controller.at_rest()
    assert f"“{text}”" in set_to(controller, "point_y", text)["frame"]["notice"]
    assert list(controller.state.y) == Y


def test_a_slider_stops_at_its_limits_and_snaps_only_if_it_must():
    assert [Slider("v", "v", 0, 8, 0.25).nearest(v) for v in ("3.3", -1, 99)] == [3.3, 0, 8]
    assert Slider("v", "v", 0, 8, 0.25, snaps=True).nearest("3.3") == 3.25
    assert repr(Slider("v", "v", 1, 5).nearest("2,7")) == "3"


def test_a_change_that_cannot_be_drawn_is_undone():
    controller = Controller(BestLine(X, Y))
    assert "must be one of" in set_to(controller, "errors", "circles")["frame"]["notice"]
    assert set_to(controller, "point_y", 3)["frame"]["notice"] == ""


def test_an_explorer_behaves_like_a_python_object():
    w = explore.line(X, Y)
    with pytest.raises(AttributeError, match="no erors. Did you mean errors"):
        w.erors = "squares"
    assert not hasattr(w, "erors")
    assert {"x", "fit", "move", "errors", "figure", "reset"} <= set(dir(w))
    assert "Move and select a point" in w.move.__doc__
