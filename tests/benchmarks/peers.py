"""One scene five ways: n points, their least-squares line, and a first point that moves.

Each peer is tuned as its own documentation advises: artists are made once and updated, nothing
animates, the still points are a separate mark from the moving one, and the fit is two sums.
"""

from typing import NamedTuple

DATA = """
import numpy as np
rng = np.random.default_rng(1)
x = rng.uniform(0, 10, n)
y = 2 + 0.6 * x + rng.normal(0, 0.5, n)
x[0], y[0] = 8, 5
ends = np.array([-1.0, 11.0])

def heights():
    dx = x - x.mean()
    return y.mean() + dx @ y / (dx @ dx) * (ends - x.mean())
"""

SLIDER = """
import ipywidgets
slider = ipywidgets.FloatSlider(5, min=0, max=10, step=0.02, description="y")
"""

INTERACT = """
import matplotlib.pyplot as plt
from IPython.display import display
fig, ax = plt.subplots(figsize=(6, 3), dpi=100)
plt.close(fig)
ax.set(xlim=ends, ylim=(0, 10))
ax.plot(x[1:], y[1:], ".")
point, line = ax.plot(x[:1], y[:1], "o", ends, heights())
%config InlineBackend.print_figure_kwargs = {"bbox_inches": None}

@ipywidgets.interact(value=slider)
def refit(value):
    y[0] = value
    point.set_ydata(y[:1])
    line.set_ydata(heights())
    display(fig)
"""

IPYMPL = """
%matplotlib widget
import matplotlib.pyplot as plt
with plt.ioff():
    fig, ax = plt.subplots(figsize=(6, 3), dpi=100)
fig.canvas.header_visible = fig.canvas.footer_visible = fig.canvas.toolbar_visible = False
ax.set(xlim=ends, ylim=(0, 10))
ax.plot(x[1:], y[1:], ".")
point, line = ax.plot(x[:1], y[:1], "o", ends, heights())

def refit(new_x, new_y):
    x[0], y[0] = new_x, new_y
    point.set_data(x[:1], y[:1])
    line.set_ydata(heights())
    fig.canvas.draw_idle()

fig.canvas.mpl_connect("motion_notify_event", lambda e: e.inaxes and refit(e.xdata, e.ydata))
slider.observe(lambda change: refit(x[0], change.new), "value")
ipywidgets.VBox([fig.canvas, slider])
"""

BQPLOT = """
import bqplot
scales = {"x": bqplot.LinearScale(min=-1, max=11), "y": bqplot.LinearScale(min=0, max=10)}
cloud = bqplot.Scatter(x=x[1:], y=y[1:], scales=scales, default_size=16)
point = bqplot.Scatter(x=x[:1], y=y[:1], scales=scales, enable_move=True, colors=["red"])
line = bqplot.Lines(x=ends, y=heights(), scales=scales)

def refit(new_x, new_y):
    x[0], y[0] = new_x, new_y
    line.y = heights()

def slide(change):
    point.y = [change.new]
    refit(x[0], change.new)

point.on_drag(lambda _, event: refit(event["point"]["x"], event["point"]["y"]))
slider.observe(slide, "value")
axes = [bqplot.Axis(scale=scales["x"]), bqplot.Axis(scale=scales["y"], orientation="vertical")]
figure = bqplot.Figure(marks=[cloud, line, point], axes=axes, animation_duration=0)
figure.layout.height = "360px"
ipywidgets.VBox([figure, slider])
"""

# The least that any widget can do: the same data, and one word on the page.
EMPTY = """
import anywidget

class Empty(anywidget.AnyWidget):
    _esm = "export default { render({ el }) { el.innerHTML = '<p id=empty>drawn</p>' } }"

Empty(_dom_classes=["jupyter-widgets"])  # as ipywidgets' own have
"""

OURS = "from lessons_lib import explore\nw = explore.line(x, y{})\nw"


class Contender(NamedTuple):
    code: str
    picture: str  # JavaScript whose value changes whenever a new fit is on show
    point: str | None  # what to press in order to drag
    slider: str | None = ".noUi-handle"


def attribute(selector, name):
    return f"document.querySelector('{selector}')?.getAttribute('{name}')"


# The moving point is left out of `picture`: both we and bqplot draw it without waiting for a fit.
OUR_PARTS = (
    "document.querySelector('[data-readout=R]')?.textContent"
    " && [...document.querySelectorAll('.lsl-marks path, [data-readout]')]"
    ".map((e) => e.getAttribute('d') ?? e.textContent).join()",
    ".lsl-handle[aria-label='Point 1']",
    ".noUi-handle[aria-label=y]",
)
CONTENDERS = {
    "ours": Contender(DATA + OURS.format(", bowl=False, formulas=False"), *OUR_PARTS),
    "ours, all panels": Contender(DATA + OURS.format(""), *OUR_PARTS),
    "bqplot": Contender(
        DATA + SLIDER + BQPLOT, attribute(".bqplot path.line", "d"), ".bqplot .dot >> nth=-1"
    ),
    "ipympl": Contender(
        DATA + SLIDER + IPYMPL, "window.imagesDrawn", ".jupyter-matplotlib-canvas-div"
    ),
    "interact": Contender(
        DATA + SLIDER + INTERACT, attribute(".jp-RenderedImage img", "src"), None
    ),
    "empty widget": Contender(DATA + EMPTY, attribute("#empty", "id"), None, None),
}
