"""The widget that brings a state to life: gesture → state → scene → painter."""

import copy
from collections.abc import Callable
from dataclasses import replace
from functools import partial, wraps
from typing import TYPE_CHECKING, Any, ParamSpec

import ipywidgets
import numpy as np

from lessons_lib.explore import notebook
from lessons_lib.explore.controls import Button, Choice, Control
from lessons_lib.explore.state import State
from lessons_lib.scene import Scene
from lessons_lib.scene.browser import Gesture, Picture

if TYPE_CHECKING:
    from lessons_lib.scene.figure import Still

Arguments = ParamSpec("Arguments")


class Explorer(ipywidgets.VBox):
    """A picture and its controls. The state's attributes and methods are the explorer's too:
    `w.x`, `w.fit`, `w.degree = 3`, `w.move(0, y=5)`."""

    def __init__(self, state: State) -> None:
        state.settle()
        self._scene, self._start, self._syncing = draw(state), copy.deepcopy(state), False
        # Each widget costs a message, and by default each brings a layout widget of its own.
        layout = ipywidgets.Layout()
        self._picture = Picture(self._scene, self._respond, layout=layout)
        self._controls = {
            control.name: self._build(control, state, layout) for control in controls_of(state)
        }
        self._bar = ipywidgets.HBox(
            [*self._controls.values()], layout=layout, _dom_classes=["lsl-controls"]
        )
        super().__init__([self._picture, self._bar], _dom_classes=["lsl-explorer"])
        self.state = state
        notebook.move_in(self)

    def figure(self) -> "Still":
        """The present picture as a matplotlib Figure."""
        from lessons_lib.scene.figure import figure

        return figure(self._scene)

    def reset(self) -> None:
        self.state = copy.deepcopy(self._start)
        self._picture.show(self._at_rest())

    def on_rest(self, callback: Callable[[], None]) -> None:
        """Call back whenever a move, or any other change, has ended."""
        self._picture.observe(lambda _: callback(), "resting")

    def close(self) -> None:
        if self.comm is not None:
            super().close()
            del self._repr_mimebundle_  # ipywidgets blanks it; ours can still show a picture
            controls = [*self._controls.values()]
            styles = [control.style for control in controls]
            parts = [self._picture, self._bar, *controls, *styles, self._bar.layout, self.layout]
            for part in parts:
                part.close()
            self._controls = {}
            self._bar.children = ()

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
        notebook.move_in(self)
        bundle = super()._repr_mimebundle_(**options) if self.comm else {}
        if notebook.has_no_browser() or not self.comm:
            bundle["image/png"] = self.figure()._repr_png_()
        return {**bundle, "text/plain": repr(self)}

    def _change(self, act: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        """A change made in Python. If it cannot be drawn, it raises and is undone."""
        before = copy.deepcopy(self.state)
        try:
            result = act(*arguments, **options)
            scene = self._at_rest()
        except Exception:
            self.state = before
            raise
        self._picture.show(scene)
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
                if isinstance(self._controls[name], ipywidgets.FloatSlider):
                    value = float(value)  # JSON sends 2.0 as 2
                setattr(state, name, value)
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
        self._syncing = True
        try:
            for control in controls_of(self.state) if self._controls else []:
                widget = self._controls[control.name]
                with widget.hold_sync(), widget.hold_trait_notifications():
                    for name, value in traits(control, self.state).items():
                        setattr(widget, name, value)
        finally:
            self._syncing = False
        return self._scene

    def _build(self, control: Control, state: State, layout: ipywidgets.Layout) -> Any:
        classes = ["lsl-control", f"lsl-sets-{control.name}"]
        widget = control.widget()(layout=layout, _dom_classes=classes, **traits(control, state))

        def report(**gesture: Any) -> None:
            if not self._syncing:
                self._picture.show(self._respond(gesture | {"name": control.name, "final": True}))

        if isinstance(control, Button):
            widget.on_click(lambda _: report(kind="press"))
        else:
            widget.observe(lambda change: report(kind="set", value=change.new), "value")
        return widget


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


def controls_of(state: State) -> list[Control]:
    return [*state.controls(), Button("reset", "Reset")]


def traits(control: Control, state: State) -> dict[str, Any]:
    value = {} if isinstance(control, Button) else {"value": getattr(state, control.name)}
    return {"description": control.label, **control.traits(), **value}
