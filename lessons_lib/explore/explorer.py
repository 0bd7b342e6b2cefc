"""The widget that brings a state to life: gesture → state → scene → painter."""

import copy
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial, wraps
from typing import TYPE_CHECKING, Any, ParamSpec

import numpy as np

from lessons_lib.explore import notebook
from lessons_lib.explore.control_bar import ControlBar
from lessons_lib.explore.controls import Choice
from lessons_lib.explore.state import State
from lessons_lib.scene import Scene
from lessons_lib.scene.browser import Gesture, Picture

if TYPE_CHECKING:
    from lessons_lib.scene.figure import Still

Arguments = ParamSpec("Arguments")


class Explorer(notebook.Resident):
    """A picture and its controls. The state's attributes and methods are the explorer's too:
    `w.x`, `w.fit`, `w.degree = 3`, `w.move(0, y=5)`."""

    def __init__(self, state: State) -> None:
        state.settle()
        self._scene, self._start = draw(state), copy.deepcopy(state)
        self._listeners: list[Callable[[], None]] = []
        picture = Picture(self._scene, self._respond)
        picture.observe(self._tell_listeners, "resting")
        bar = ControlBar(state, lambda gesture: self._show(self._respond(gesture)), picture.layout)
        super().__init__([picture, bar.drawer], _dom_classes=["lsl-explorer"])
        picture.company = [part.model_id for part in (*bar.parts, picture, self.layout, self)]
        self._picture, self._bar = picture, bar
        self.state = state

    def figure(self) -> "Still":
        """The present picture as a matplotlib Figure."""
        from lessons_lib.scene.figure import figure

        return figure(self._scene)

    def reset(self) -> None:
        self.state = copy.deepcopy(self._start)
        self._show(self._at_rest())

    def on_rest(self, callback: Callable[[], None]) -> None:
        """Call back whenever a move, or any other change, has ended."""
        self._listeners.append(callback)

    def close(self) -> None:
        """IPython's `Out` keeps a closed explorer, so only its state stays."""
        if self.comm is not None:
            parts = [self._picture, *self._bar.parts, self.layout]
            del self._picture, self._bar, self._scene
            super().close()
            self.children = ()
            for part in parts:
                part.close()

    @cached_property
    def _scene(self) -> Scene:
        return draw(self.state)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or "state" not in vars(self):
            raise AttributeError(name)
        value = getattr(self.state, name)
        is_method = getattr(value, "__self__", None) is self.state
        return partial(self._change, value) if is_method else value

    def __setattr__(self, name: str, value: Any) -> None:
        state = vars(self).get("state")
        if name.startswith("_") or hasattr(type(self), name) or name not in dir(state):
            super().__setattr__(name, value)
        else:
            self._change(setattr, state, name, value)

    def __repr__(self) -> str:
        return self._scene.description

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle = super()._repr_mimebundle_(**options)
        if notebook.has_no_browser() or not self.comm:
            bundle["image/png"] = self.figure()._repr_png_()
        return bundle

    def _change(self, act: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        """A change made in Python. If it cannot be drawn, it raises and is undone."""
        before = copy.deepcopy(self.state)
        try:
            result = act(*arguments, **options)
            scene = self._at_rest()
        except Exception:
            self.state = before
            raise
        self._show(scene)
        return result

    def _respond(self, gesture: Gesture) -> Scene:
        """A change made in the page. Nobody would see a traceback, so the picture tells."""
        try:
            self._apply(gesture)
            if gesture["final"]:
                return self._at_rest()
            self._scene = draw(self.state)
        except Exception as error:
            return replace(self._scene, notice=str(error) or repr(error), playing=False)
        return self._scene

    def _apply(self, gesture: Gesture) -> None:
        state: Any = self.state
        match gesture:
            case {"kind": "drag" | "add" as kind, "panel": panel, "to": shares}:
                axes = self._scene.panels[panel].axes  # type: ignore[union-attr]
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
                setattr(state, name, self._bar.typed(name, value))
            case {"kind": "press", "name": "reset"}:
                self.state = copy.deepcopy(self._start)
            case {"kind": "press", "name": name}:
                getattr(state, name)()
            case {"kind": "tick"}:
                state.tick()

    def _at_rest(self) -> Scene:
        """Let the state settle, bring the controls into line with it, and draw it."""
        self.state.settle()
        self._scene = draw(self.state)
        if self.comm:
            self._bar.follow(self.state)
        return self._scene

    def _show(self, scene: Scene) -> None:
        if self.comm:
            self._picture.show(scene)
        else:
            self._tell_listeners()

    def _tell_listeners(self, _change: object = None) -> None:
        for listener in self._listeners:
            listener()


def explorer(make_state: Callable[Arguments, State]) -> Callable[Arguments, Explorer]:
    """A function that takes a state's arguments and gives its explorer."""

    @wraps(make_state, updated=())
    def make(*arguments: Arguments.args, **options: Arguments.kwargs) -> Explorer:
        return Explorer(make_state(*arguments, **options))

    return make


def draw(state: State) -> Scene:
    for control in state.controls():
        if isinstance(control, Choice) and getattr(state, control.name) not in control.options:
            raise ValueError(f"{control.name} must be one of: {', '.join(control.options)}.")
    with np.errstate(all="ignore"):  # a number that overflows shows as a dash
        return state.scene()
