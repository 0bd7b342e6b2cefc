"""An axis: its range, its ticks, and the steps in which things move along it."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lessons_lib.scene.notation import printed


def round_down(size: float) -> float:
    """The largest of 1, 2 or 5 times a power of ten that is at most `size`."""
    exponent = math.floor(math.log10(size) + 1e-9)
    return max(s for m in (1, 2, 5) if (s := float(f"{m}e{exponent}")) <= size * (1 + 1e-8))


def decimals(step: float) -> int:
    return -math.floor(math.log10(step) + 1e-9)


@dataclass(frozen=True)
class Axis:
    label: str
    low: float
    high: float
    marks: tuple[tuple[float, str], ...] = ()  # ticks of your own, as (value, text)

    @classmethod
    def around(cls, label: str, values: ArrayLike, margin: float = 0.15) -> Self:
        """An axis that holds the values, with room to move them on either side."""
        low, high = float(np.min(values)), float(np.max(values))
        all_equal = high - low <= 1e-13 * abs(high)
        room = (abs(high) / 2 or 1.0) if all_equal else margin * (high - low)
        if not math.isfinite(4 * (high - low + room)) or 0 < room < 1e-300:
            raise ValueError(f"The values of {label} are too extreme to draw. Change their unit.")
        step = round_down((high - low + 2 * room) / 40)
        return cls(
            label, math.floor((low - room) / step) * step, math.ceil((high + room) / step) * step
        )

    @property
    def span(self) -> float:
        return self.high - self.low

    @property
    def middle(self) -> float:
        return self.low + self.span / 2

    @property
    def has_gridlines(self) -> bool:
        """An axis with no label and ticks of its own only names some rows."""
        return bool(self.label or not self.marks)

    @cached_property
    def step(self) -> float:
        """A round step, finer than the eye needs, so that moved points have tidy numbers."""
        return round_down(self.span / 300)

    @cached_property
    def ticks(self) -> tuple[tuple[float, str], ...]:
        if self.marks:
            return tuple(mark for mark in self.marks if self.holds(mark[0]))
        ticks = self.ticks_every(round_down(self.span / 3.5))
        too_long = sum(len(text) + 2 for _, text in ticks) > 52
        return ticks[::2] if too_long else ticks

    def ticks_every(self, step: float) -> tuple[tuple[float, str], ...]:
        counts = range(math.ceil(self.low / step - 1e-6), math.floor(self.high / step + 1e-6) + 1)
        return tuple((k * step, self.written(k * step, step)) for k in counts)

    def written(self, value: float, step: float) -> str:
        return printed(value, self.number_format(step)).replace(" ", "") if value else "0"

    def number_format(self, step: float) -> str:
        """A format that shows just the digits that a step changes."""
        if 1e-6 <= step < 1e7:
            return f".{max(decimals(step), 0)}f"
        return f".{max(decimals(step) - decimals(max(abs(self.low), abs(self.high))), 0)}e"

    def holds(self, values: ArrayLike) -> bool:
        return bool(self.low <= np.min(values) and np.max(values) <= self.high)

    def holding(self, value: float) -> Self:
        """This axis, made longer if need be."""
        if self.holds(value):
            return self
        return self.around(self.label, [self.low, self.high, value], margin=0.05)

    def nearest(self, value: float) -> float:
        """The value, or the end that it lies beyond."""
        return min(max(value, self.low), self.high)

    def samples(self, count: int) -> NDArray[np.float64]:
        return np.linspace(self.low, self.high, count)

    def value_at(self, share: float) -> float:
        """The tidy value that lies this share of the way along, and never off the end."""
        steps = round((self.low + share * self.span) / self.step)
        return self.nearest(round(steps * self.step, decimals(self.step)))
