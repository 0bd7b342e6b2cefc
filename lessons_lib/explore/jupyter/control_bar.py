"""The row of ipywidgets under a picture."""

from collections.abc import Callable
from itertools import groupby
from typing import Any

import ipywidgets

from lessons_lib.explore.controller import Gesture

Described = dict[str, Any]  # from `Control.describe`


class ControlBar:
    """Each widget costs a message, so the controls share a layout, and a style for each kind."""

    def __init__(
        self,
        controls: list[Described],
        report: Callable[[Gesture], None],
        layout: ipywidgets.Layout,
    ) -> None:
        self.report, self.layout, self.syncing = report, layout, False
        self.styles: dict[type, ipywidgets.Style] = {}
        self.boxes: list[ipywidgets.HBox] = []
        self.widgets = {control["name"]: self.build(control) for control in controls}
        children = []
        for group, members in groupby(controls, lambda control: control["group"]):
            widgets = [self.widgets[control["name"]] for control in members]
            children += [self.box(widgets, "lsl-group")] if group else widgets
        self.row = self.box(children, "lsl-controls")

    @property
    def parts(self) -> list[ipywidgets.Widget]:
        return [*self.boxes, *self.widgets.values(), *self.styles.values(), self.layout]

    def box(self, children: list[ipywidgets.Widget], name: str) -> ipywidgets.HBox:
        self.boxes.append(ipywidgets.HBox(children, layout=self.layout, _dom_classes=[name]))
        return self.boxes[-1]

    def build(self, control: Described) -> ipywidgets.Widget:
        kind, traits = widget_for(control)
        if (style := kind.style.klass) not in self.styles:
            self.styles[style] = style()
        classes = ["lsl-control", f"lsl-sets-{control['name']}"]
        if control["kind"] == "slider":
            traits["continuous_update"] = False
        widget = kind(layout=self.layout, style=self.styles[style], _dom_classes=classes, **traits)

        def report(**gesture: Any) -> None:
            if not self.syncing:
                self.report(gesture | {"name": control["name"], "final": True})

        def changed(change: Any) -> None:
            # A slider that reports continuously also reports its own rounding of what it is shown.
            continuous = getattr(widget, "continuous_update", False)
            if not (continuous and abs(change.new - change.old) < 0.501 * widget.step):
                report(kind="set", value=change.new)

        if control["kind"] == "button":
            widget.on_click(lambda _: report(kind="press"))
        else:
            widget.observe(changed, "value")
        return widget

    def follow(self, controls: list[Described]) -> None:
        self.syncing = True
        try:
            for control in controls:
                widget = self.widgets[control["name"]]
                with widget.hold_sync(), widget.hold_trait_notifications():
                    for name, value in widget_for(control)[1].items():
                        setattr(widget, name, value)
        finally:
            self.syncing = False

    def report_continuously(self, name: str) -> None:
        """The page cannot follow this slider (web/control_bar.js), so the slider must tell."""
        self.widgets[name].continuous_update = True


def widget_for(control: Described) -> tuple[Any, dict[str, Any]]:
    """The class of widget that shows a control, and its traits."""
    traits = {"description": control["label"]}
    match control:
        case {"kind": "slider", "low": low, "high": high, "step": step, "value": value}:
            kind = ipywidgets.IntSlider if control["whole"] else ipywidgets.FloatSlider
            limits = {"min": low, "max": high, "step": step, "readout_format": control["format"]}
            return kind, traits | limits | {"value": value}
        case {"kind": "toggle", "value": value}:
            return ipywidgets.Checkbox, traits | {"indent": False, "value": value}
        case {"kind": "choice", "options": options, "value": value}:
            return ipywidgets.Dropdown, traits | {"options": tuple(options), "value": value}
    return ipywidgets.Button, traits
