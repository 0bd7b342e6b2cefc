"""Each student's own numbers.

They come from SHA-256 and whole-number arithmetic, since numpy's generators may change between
versions. Work already handed in is marked against them, so they must never change.
"""

import hashlib
import unicodedata
from collections.abc import Iterable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Item = TypeVar("Item")


def normal_id(student_id: object) -> str:
    """One spelling for an ID, whatever its case or the spaces round it."""
    return unicodedata.normalize("NFKC", str(student_id)).strip().casefold()


class Draws:
    """A stream of random choices, fixed by its seed."""

    def __init__(self, seed: str) -> None:
        self._state = seed.encode(errors="replace")

    def integer(self, low: int, high: int) -> int:
        """A whole number from low to high, both included."""
        self._state = hashlib.sha256(self._state).digest()
        return low + int.from_bytes(self._state, "big") % (high - low + 1)

    def nonzero(self, low: int, high: int) -> int:
        """A whole number from low to high, other than 0."""
        return self.integer(low, high) or self.nonzero(low, high)

    def integers(self, low: int, high: int, *shape: int) -> NDArray[np.float64]:
        """An array of whole numbers, held as floats so that a student can put 2.5 in it."""
        entries = [self.integer(low, high) for _ in np.ndindex(shape)]
        return np.array(entries, dtype=float).reshape(shape)

    def sample(self, items: Iterable[Item], count: int) -> list[Item]:
        """Some of the items, none twice, in random order."""
        left = list(items)
        return [left.pop(self.integer(0, len(left) - 1)) for _ in range(count)]
