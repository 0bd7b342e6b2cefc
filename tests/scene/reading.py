"""Read back the numbers that a picture shows."""

import math

from lessons_lib.scene import Grid, Number, Ratio

LOWERED = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", " ")


def value_of(text):
    """The number in a readout or at a tick, such as −5.107 × 10⁷."""
    return math.nan if text == "—" else float(text.translate(LOWERED).replace("×10", "e"))


def numbers_in(piece):
    """Every `Number` in some formulas, in reading order."""
    match piece:
        case Number():
            return [piece]
        case Ratio():
            return numbers_in([piece.top, piece.bottom])
        case Grid():
            return numbers_in(piece.rows)
        case list() | tuple():
            return [number for part in piece for number in numbers_in(part)]
    return []


def named_numbers(scene):
    """The values of the last panel's readouts, by name."""
    return {number.name: number.value for number in numbers_in(scene.panels[-1].rows)}
