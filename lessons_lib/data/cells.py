"""The cells of one column, and the few shapes in which they are written.

A million numbers have only a few dozen shapes, such as 11.111. So each shape is judged once,
and the verdict spread to its cells by numpy.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from itertools import chain, compress, count, filterfalse

import numpy as np
from numpy.typing import NDArray

from lessons_lib.data.rows import SAMPLE_ROWS, SEP, STORED, Row
from lessons_lib.data.spelling import MISSING

Mask = NDArray[np.bool]

SAMPLE_BLOCKS = 40


class Cells:
    """Each block is the cells of some rows, joined into one string."""

    def __init__(self, blocks: list[str], row_numbers: NDArray[np.intp]) -> None:
        self.blocks, self.row_numbers = blocks, row_numbers

    def __iter__(self) -> Iterator[str]:
        return self.changed(lambda block: block.replace(STORED, ""))

    def changed(self, change: Callable[[str], str]) -> Iterator[str]:
        """The cells after a change that can be made to a whole block at once."""
        return chain.from_iterable(change(block).split(SEP) for block in self.blocks)

    def rows(self, chosen: Mask) -> Iterator[Row]:
        return map(Row, self.row_numbers[chosen].data, compress(self, chosen.data))

    def sample(self) -> list[str]:
        """Some cells that hold something, from all the way down."""
        for stride in (len(self.blocks) // SAMPLE_BLOCKS + 1, 1):
            some = Cells(self.blocks[::stride], self.row_numbers)
            filled = list(filterfalse(MISSING.__contains__, some))
            if len(filled) >= SAMPLE_ROWS:
                break
        return filled[:: len(filled) // SAMPLE_ROWS + 1]


class Distinct:
    """The different texts, and for each cell the place of its own among them.

    As `pd.factorize`, but without holding all the cells at once.
    """

    def __init__(self, cells: Iterable[str]) -> None:
        places: defaultdict[str, int] = defaultdict(count().__next__)
        self.places = np.fromiter(map(places.__getitem__, cells), np.int32)
        self.texts = list(places)

    def among(self, texts: Container[str]) -> Mask:
        return np.array([text in texts for text in self.texts])[self.places]

    def counts(self) -> dict[str, int]:
        return dict(zip(self.texts, np.bincount(self.places).tolist(), strict=True))
