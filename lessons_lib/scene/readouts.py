"""Formulas whose numbers change while the student moves something."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from lessons_lib.scene.notation import four_digits, printed
from lessons_lib.scene.palette import Role


@dataclass
class Number:
    """A live number. With a `name`, the page marks it `data-readout="name"`.

    A "term" of a sum brings its own + or −. A "factor" stands in brackets when it is negative.
    """

    value: float
    name: str = ""
    role: Role = "data"
    form: Literal["plain", "term", "factor"] = "plain"

    @property
    def text(self) -> str:
        return printed(self.value, "d") if isinstance(self.value, int) else four_digits(self.value)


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


def line_equation(a: float, b: float, role: Role, whose: str = "") -> list[Piece]:
    """y = ax + b, with the readouts "a" and "b", or such as "best a" if it is somebody's."""
    a_name, b_name = f"{whose} a".strip(), f"{whose} b".strip()
    return ["y =", Number(a, a_name, role), "x", Number(b, b_name, role, "term")]


@dataclass
class Formulas:
    """A panel of formulas, one to a row. They flow side by side where there is room.

    The panel keeps its height. If rows come and go, `longest` holds the most that there can be.
    """

    rows: Sequence[Piece]
    title: str = ""
    share: float = 1.0  # of the scene's width
    longest: Sequence[Piece] = ()
