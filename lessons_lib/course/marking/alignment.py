"""Lay a student's cells beside the handed-out ones, and find the words of a written answer."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from nbformat import NotebookNode
from nbgrader import utils

from lessons_lib.course.marking.handed_in import HandedInCell, key_of
from lessons_lib.course.marking.master import HEADING, Master
from lessons_lib.course.marking.student_copy import TEXT_STUB

RELEASED_STUB = "*Double-click here and write your answer.*"
PHOTO_LINK = re.compile(r"!\[[^\]\n]{0,200}\]\((attachment:[^)\n]{0,300}|photo)\)")
SENTENCE = 5  # words; fewer, far from the question, are not taken for its answer


@dataclass(frozen=True)
class Stretch:
    """Cells that were handed out, and the student's in their place."""

    ours: list[NotebookNode]
    theirs: list[HandedInCell]


def aligned(master: Master, cells: list[HandedInCell]) -> Iterator[Stretch]:
    """In pairs where the cells match, and in longer stretches between."""
    ours = master.student_copy.cells
    keys = [key_of(cell) for cell in ours]
    by_source = {cell.source: key_of(cell) for cell in ours}
    theirs = [c if c.key in keys else replace(c, key=by_source.get(c.source, "")) for c in cells]
    matcher = SequenceMatcher(None, keys, [cell.key for cell in theirs], autojunk=False)
    for relation, i, i_end, j, j_end in matcher.get_opcodes():
        if relation == "equal":
            pairs = zip(ours[i:i_end], theirs[j:j_end], strict=True)
            yield from (Stretch([one], [other]) for one, other in pairs)
        else:
            yield Stretch(ours[i:i_end], theirs[j:j_end])


def written_answer(master: Master, key: str, stretches: list[Stretch]) -> tuple[str, list[str]]:
    """The student's words and photos near this question; failing those, from anywhere."""
    code = [cell for cell in master.notebook.cells if cell.cell_type == "code"]
    ours = [*master.student_copy.cells, *code]
    our_lines = {line.strip() for cell in ours for line in cell.source.splitlines()}
    other_parts = {part.key for part in master.parts} - {key}
    cells = [cell for cell in cells_in(stretches) if cell.key not in other_parts]
    cells = [cell for cell in cells if not cell.is_untouched]
    near = cells_in(stretches[around(key, stretches)])
    words = {}
    for cell in cells:
        if cell.key == key or (cell in near and not (cell.key and cell.is_code)):
            words[cell] = cell.source if cell.key in ("", key) else added(cell, our_lines)
    if not any(tidy(text) or cell.photos for cell, text in words.items()):
        for cell in cells:
            text = added(cell, our_lines)
            text = "\n".join(re.findall("#(.*)", text)) if cell.is_code else text
            if len(text.split()) >= SENTENCE or (cell.photos and not cell.is_code):
                words[cell] = text
    photos = [photo for cell in words for photo in cell.photos]
    return joined(map(tidy, words.values())), list(dict.fromkeys(photos))


def around(key: str, stretches: list[Stretch]) -> slice:
    """From the question's heading, or the part before it, to the next heading or part."""
    at = position(key, stretches)
    borders = [
        index
        for index, stretch in enumerate(stretches)
        if any(utils.is_grade(cell) or HEADING.search(cell.source) for cell in stretch.ours)
    ]
    start = max((index for index in borders if index < at), default=0)
    return slice(start, min((index for index in borders if index > at), default=None))


def released_answer(key: str, stretches: list[Stretch]) -> str:
    """The text as version 0.1 found it. Marks typed in its `written-marks.csv` hang on this."""
    at = position(key, stretches)
    beside = cells_in(stretches[max(at - 1, 0) : at + 2])
    return joined(
        cell.source.replace(RELEASED_STUB, "").strip()
        for cell in cells_in(stretches)
        if cell.key == key or (not cell.key and not cell.is_code and cell in beside)
    )


def position(key: str, stretches: list[Stretch]) -> int:
    return next(i for i, stretch in enumerate(stretches) if key in map(key_of, stretch.ours))


def cells_in(stretches: list[Stretch]) -> list[HandedInCell]:
    return [cell for stretch in stretches for cell in stretch.theirs]


def added(cell: HandedInCell, our_lines: set[str]) -> str:
    return "\n".join(line for line in cell.source.splitlines() if line.strip() not in our_lines)


def tidy(text: str) -> str:
    return PHOTO_LINK.sub("(photo)", text).replace(RELEASED_STUB, "").replace(TEXT_STUB, "").strip()


def joined(texts: Iterable[str]) -> str:
    return "\n\n".join(dict.fromkeys(filter(None, texts)))
