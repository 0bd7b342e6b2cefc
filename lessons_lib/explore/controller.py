"""The one object that turns a gesture into a frame. It knows nothing of where it runs."""

import copy
from collections.abc import Callable
from dataclasses import replace
from time import perf_counter
from typing import Any

import numpy as np

from lessons_lib.explore.controls import Button, Control, Slider
from lessons_lib.explore.state import State
from lessons_lib.scene import Scene
from lessons_lib.scene.frames import frame

Gesture = dict[str, Any]  # from scene/web/link.js
Reply = dict[str, Any]  # for it: plain data and bytes


class Controller:
    """Gesture → state → scene → frame.

    A reply during a move holds only the `changes` to the frame. A reply at rest holds the whole
    `frame`, and the `controls`.
    """

    def __init__(self, state: State) -> None:
        self.state = state
        self.come_to_rest()
        self.start = copy.deepcopy(state)

    def answer(self, gesture: Gesture) -> Reply:
        """The reply to a gesture, with a receipt by which the page paces the next ones."""
        started = perf_counter()
        receipt = {"page": gesture.get("page"), "number": gesture.get("number")}
        if gesture["kind"] == "ping":
            return {"receipt": receipt, "changes": {}}
        try:
            if gesture["final"]:
                self.change(lambda: self.apply(gesture))
            else:
                self.apply(gesture)
                self.draw()
            scene = self.scene
        except Exception as error:  # nobody would see a traceback, so the picture tells
            scene = replace(self.scene, notice=str(error) or repr(error), playing=False)
        if gesture["final"]:
            return self.at_rest(scene) | {"receipt": receipt}
        changes = {key: part for key, part in frame(scene).items() if self.sent.get(key) != part}
        self.sent |= changes
        return {
            "receipt": receipt | {"work": 1000 * (perf_counter() - started)},
            "changes": changes,
        }

    def at_rest(self, scene: Scene | None = None) -> Reply:
        """The whole picture and its controls: the first reply, and the last of each move."""
        self.sent = frame(scene or self.scene)
        return {"frame": dict(self.sent), "controls": self.described}

    def change(self, act: Callable[[], Any]) -> Any:
        """Make a change and come to rest. If it cannot be drawn, undo it and raise."""
        before = copy.deepcopy(self.state)
        try:
            result = act()
            self.come_to_rest()
        except Exception:
            self.state = before
            raise
        return result

    def reset(self) -> None:
        self.state = copy.deepcopy(self.start)

    def apply(self, gesture: Gesture) -> None:
        state: Any = self.state
        match gesture:
            case {"kind": "drag" | "add" as kind, "panel": panel, "to": shares}:
                axes = self.scene.panels[panel].axes  # type: ignore[union-attr]
                to = [
                    # In Pyodide, JavaScript's null is not None.
                    axis.value_at(share) if isinstance(share, int | float) else None
                    for axis, share in zip(axes, shares, strict=True)
                ]
                if kind == "add":
                    state.add(*to)
                else:
                    state.drag(gesture["name"], gesture["index"], to)
            case {"kind": "remove", "index": index}:
                state.remove(index)
            case {"kind": "set", "name": name, "value": value}:
                control = self.controls[name]
                setattr(
                    state, name, control.nearest(value) if isinstance(control, Slider) else value
                )
            case {"kind": "press", "name": "reset"}:
                self.reset()
            case {"kind": "press", "name": name}:
                getattr(state, name)()
            case {"kind": "tick"}:
                state.tick()

    def come_to_rest(self) -> None:
        self.state.settle()
        controls = [*self.state.controls(), Button("reset", "Reset", group="edit")]
        described = [control.describe(self.state) for control in controls]
        self.draw()
        self.controls: dict[str, Control] = {control.name: control for control in controls}
        self.described = described

    def draw(self) -> None:
        with np.errstate(all="ignore"):  # a number that overflows shows as a dash
            self.scene: Scene = self.state.scene()
