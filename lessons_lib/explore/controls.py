"""An explorer's controls, as plain data. Each host shows them in its own way."""

import math
import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

from lessons_lib.scene import Axis


@dataclass
class Control:
    """Neighbours with the same `group` stay side by side when the controls wrap."""

    name: str
    label: str
    _: KW_ONLY
    group: str = ""

    def describe(self, state: object) -> dict[str, Any]:
        """All that a host needs to show it, ready for JSON."""
        return {"kind": type(self).__name__.lower(), **vars(self)}


@dataclass
class Slider(Control):
    """Sets the attribute `name` of the state. Whole-number limits and step give whole numbers."""

    low: float
    high: float
    step: float = 1
    _: KW_ONLY
    snaps: bool = False  # whether even a typed value goes to the nearest step

    @classmethod
    def along(cls, axis: Axis, name: str, label: str, group: str = "") -> Self:
        return cls(name, label, axis.low, axis.high, axis.step, group=group)

    @property
    def is_whole(self) -> bool:
        return all(isinstance(number, int) for number in (self.low, self.high, self.step))

    def describe(self, state: object) -> dict[str, Any]:
        value = getattr(state, self.name)
        return super().describe(state) | {
            "value": int(value) if self.is_whole else float(value),
            "whole": self.is_whole,
            "format": Axis("", self.low, self.high).number_format(self.step),
        }

    def nearest(self, given: float | str) -> float:
        """The value that it can take which is nearest to a number, or to a typed text."""
        value = typed_number(given) if isinstance(given, str) else given
        value = min(max(value, self.low), self.high)
        if self.snaps or self.is_whole:
            value = min(self.low + round((value - self.low) / self.step) * self.step, self.high)
        return round(value) if self.is_whole else float(value)


@dataclass
class Toggle(Control):
    """Sets the attribute `name` to True or False."""

    def describe(self, state: object) -> dict[str, Any]:
        return super().describe(state) | {"value": bool(getattr(state, self.name))}


@dataclass
class Choice(Control):
    """Sets the attribute `name` to one of the options."""

    options: Sequence[str]

    def describe(self, state: object) -> dict[str, Any]:
        if (value := getattr(state, self.name)) not in self.options:
            raise ValueError(f"{self.name} must be one of: {', '.join(self.options)}.")
        return super().describe(state) | {"value": value, "options": list(self.options)}


@dataclass
class Button(Control):
    """Calls the method `name` of the state."""


def typed_number(text: str) -> float:
    """A number as people type it: 1.5, 1,5, 3/2, −100, 1 000 or 2e-3."""
    typed = text.strip()
    plain = re.sub(r"(?<=\d)\s(?=\d{3}\b)|(?<=[+-])\s+", "", re.sub("[−–]", "-", typed))
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", plain):
        either = plain.replace(",", "."), plain.replace(",", "")
        raise ValueError(f"“{typed}” could be {either[0]} or {either[1]}. Type one of these.")
    top, slash, bottom = plain.replace(",", ".").partition("/")
    try:
        value = float(top) / (float(bottom) if slash else 1)
    except (ValueError, ZeroDivisionError):
        value = math.nan
    if not math.isfinite(value):
        raise ValueError(f"“{typed:.30}” is not a number. Type one such as 1.5, −2 or 3/4.")
    return value
