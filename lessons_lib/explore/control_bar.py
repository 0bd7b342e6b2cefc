"""The row of ipywidgets under a picture, kept in line with a state."""

from collections.abc import Callable
from typing import Any

import ipywidgets

from lessons_lib.explore.controls import Button, Control
from lessons_lib.explore.state import State
from lessons_lib.scene.browser import Gesture


class ControlBar:
    """Each widget costs a message, so the controls share a layout, and a style for each kind."""

    def __init__(
        self, state: State, report: Callable[[Gesture], None], layout: ipywidgets.Layout
    ) -> None:
        self.report, self.layout, self.syncing = report, layout, False
        self.styles: dict[type, ipywidgets.Style] = {}
        self.widgets = {control.name: self.build(control, state) for control in controls_of(state)}
        self.row = ipywidgets.HBox(
            [*self.widgets.values()], layout=layout, _dom_classes=["lsl-controls"]
        )
        # Controls take longer to draw than the picture. The page opens this once that is up.
        self.drawer = ipywidgets.Stack([self.row], layout=layout, _dom_classes=["lsl-drawer"])

    @property
    def parts(self) -> list[ipywidgets.Widget]:
        return [self.drawer, self.row, *self.widgets.values(), *self.styles.values(), self.layout]

    def build(self, control: Control, state: State) -> ipywidgets.Widget:
        kind = control.widget()
        if (style := kind.style.klass) not in self.styles:
            self.styles[style] = style()
        widget = kind(
            layout=self.layout,
            style=self.styles[style],
            _dom_classes=["lsl-control", f"lsl-sets-{control.name}"],
            **traits(control, state),
        )

        def report(**gesture: Any) -> None:
            if not self.syncing:
                self.report(gesture | {"name": control.name, "final": True})

        if isinstance(control, Button):
            widget.on_click(lambda _: report(kind="press"))
        else:
            widget.observe(lambda change: report(kind="set", value=change.new), "value")
        return widget

    def follow(self, state: State) -> None:
        self.syncing = True
        try:
            for control in controls_of(state):
                widget = self.widgets[control.name]
                with widget.hold_sync(), widget.hold_trait_notifications():
                    for name, value in traits(control, state).items():
                        setattr(widget, name, value)
        finally:
            self.syncing = False

    def typed(self, name: str, value: Any) -> Any:
        """A value from the page as its widget would hold it: JSON sends 2.0 as 2."""
        return float(value) if isinstance(self.widgets[name], ipywidgets.FloatSlider) else value


def controls_of(state: State) -> list[Control]:
    return [*state.controls(), Button("reset", "Reset")]


def traits(control: Control, state: State) -> dict[str, Any]:
    value = {} if isinstance(control, Button) else {"value": getattr(state, control.name)}
    return {"description": control.label, **control.traits(), **value}
