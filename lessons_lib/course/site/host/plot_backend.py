"""matplotlib's backend in the page: `plt.show()` puts the figures in the cell's output."""

import sys

from matplotlib import pyplot
from matplotlib.backends.backend_agg import FigureCanvasAgg

from lessons_lib.course.site.host.cell_output import CellOutput

FigureCanvas = FigureCanvasAgg


def show(**_: object) -> None:
    if isinstance(sys.stdout, CellOutput):
        sys.stdout.display(*map(pyplot.figure, pyplot.get_fignums()))
    pyplot.close("all")
