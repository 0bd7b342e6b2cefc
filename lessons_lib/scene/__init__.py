"""Pictures as plain data. `browser` paints them live, and `figure` with matplotlib."""

from lessons_lib.scene.axis import Axis
from lessons_lib.scene.marks import Area, Arrow, Dots, Handles, Line, Mark, Squares, Text
from lessons_lib.scene.notation import four_digits
from lessons_lib.scene.panels import Panel, Scene
from lessons_lib.scene.readouts import Formulas, Grid, Number, Piece, Ratio, Sub
from lessons_lib.scene.shapes import contours, curve, grid, mesh, paths, rows, segments

__all__ = [
    "Area",
    "Arrow",
    "Axis",
    "Dots",
    "Formulas",
    "Grid",
    "Handles",
    "Line",
    "Mark",
    "Number",
    "Panel",
    "Piece",
    "Ratio",
    "Scene",
    "Squares",
    "Sub",
    "Text",
    "contours",
    "curve",
    "four_digits",
    "grid",
    "mesh",
    "paths",
    "rows",
    "segments",
]
