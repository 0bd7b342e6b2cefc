"""A scene is all that a painter needs to know: panels of marks or formulas, and some words."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from lessons_lib.scene.axis import Axis
from lessons_lib.scene.marks import Mark
from lessons_lib.scene.readouts import Formulas


@dataclass
class Panel:
    """Marks on two axes, or on three, which the student can turn. Later marks lie on top."""

    axes: Sequence[Axis]
    marks: Sequence[Mark]
    title: str = ""
    _: KW_ONLY
    share: float = 0.5  # of the scene's width; panels fill a row and then start the next
    height: float = 1.0  # as a multiple of the usual height
    equal: bool = False  # one unit is as long on both axes, so that angles are true
    view: tuple[float, float] = (-55, 22)  # three axes: azimuth and elevation, in degrees
    bare: bool = False  # three axes, not drawn: marks fill the height, and twice that across


@dataclass
class Scene:
    panels: Sequence[Panel | Formulas]
    description: str  # what a screen reader hears when a move ends
    notice: str = ""  # shown under the controls: why something is missing or wrong
    playing: bool = False  # while true, the browser asks for the next moment several times a second


def in_rows(panels: Sequence[Panel | Formulas]) -> list[list[Panel | Formulas]]:
    rows: list[list[Panel | Formulas]] = [[]]
    for panel in panels:
        if sum(other.share for other in rows[-1]) + panel.share > 1.01:
            rows.append([])
        rows[-1].append(panel)
    return rows
