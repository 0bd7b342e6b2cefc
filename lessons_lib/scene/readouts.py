"""Formulas whose numbers change while the student moves something."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lessons_lib.scene.palette import Role


def four_digits(value: float) -> str:
    """A number to four significant digits, or a dash if there is none."""
    if not math.isfinite(value):
        return "—"
    text = f"{value + 0.0:#.4g}".removesuffix(".")
    return f"{float(text):.0f}" if 1e3 <= abs(value) < 1e7 else text


@dataclass
class Number:
    """A live number. With a `name`, the page marks it `data-readout="name"`."""

    value: float
    name: str = ""
    role: Role = "data"

    @property
    def text(self) -> str:
        return str(self.value) if isinstance(self.value, int) else four_digits(self.value)


@dataclass
class Sub:
    """A symbol with a subscript: Sub("μ", "y")."""

    symbol: str
    index: str
    after: str = ""  # set close behind, such as "²"


@dataclass
class Ratio:
    top: "Piece"
    bottom: "Piece"


@dataclass
class Grid:
    """A matrix in brackets. A flat list makes a column vector."""

    entries: Sequence["Piece"] | Sequence[Sequence["Piece"]]

    @property
    def rows(self) -> list[list["Piece"]]:
        return [row if isinstance(row, list) else [row] for row in self.entries]


def bracketed(array: NDArray[np.float64], name: str = "", role: Role = "data") -> Grid:
    """A live vector or matrix, with readouts such as "grad1" or "H12"."""
    numbers = np.empty(array.shape, dtype=object)
    for place, value in np.ndenumerate(array):
        numbers[place] = Number(value, name and name + "".join(str(i + 1) for i in place), role)
    return Grid(numbers.tolist())


Piece = str | Number | Sub | Ratio | Grid | Sequence["Piece"]  # a list is set side by side


@dataclass
class Formulas:
    """A panel of formulas, one to a row. They flow side by side where there is room."""

    rows: Sequence[Piece]
    title: str = ""
    share: float = 1.0  # of the scene's width
