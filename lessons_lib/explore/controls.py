"""What an explorer's controls are, and the ipywidgets that they become."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import ipywidgets

from lessons_lib.scene import Axis


@dataclass
class Slider:
    """Sets the attribute `name` of the state. Whole-number limits and step give whole numbers."""

    name: str
    label: str
    low: float
    high: float
    step: float = 1

    @classmethod
    def along(cls, axis: Axis, name: str, label: str) -> Self:
        return cls(name, label, axis.low, axis.high, axis.step)

    def widget(self) -> type[ipywidgets.Widget]:
        whole = all(isinstance(number, int) for number in (self.low, self.high, self.step))
        return ipywidgets.IntSlider if whole else ipywidgets.FloatSlider  # type: ignore[no-any-return]

    def traits(self) -> dict[str, Any]:
        return {
            "min": self.low,
            "max": self.high,
            "step": self.step,
            "readout_format": Axis("", self.low, self.high).number_format(self.step),
            "continuous_update": False,  # the picture reports the values on the way: controls.js
        }


@dataclass
class Toggle:
    """Sets the attribute `name` to True or False."""

    name: str
    label: str

    def widget(self) -> type[ipywidgets.Widget]:
        return ipywidgets.Checkbox  # type: ignore[no-any-return]

    def traits(self) -> dict[str, Any]:
        return {"indent": False}


@dataclass
class Choice:
    """Sets the attribute `name` to one of the options."""

    name: str
    label: str
    options: Sequence[str]

    def widget(self) -> type[ipywidgets.Widget]:
        return ipywidgets.Dropdown  # type: ignore[no-any-return]

    def traits(self) -> dict[str, Any]:
        return {"options": tuple(self.options)}


@dataclass
class Button:
    """Calls the method `name` of the state."""

    name: str
    label: str

    def widget(self) -> type[ipywidgets.Widget]:
        return ipywidgets.Button  # type: ignore[no-any-return]

    def traits(self) -> dict[str, Any]:
        return {}


Control = Slider | Toggle | Choice | Button
