"""A fit and its residuals, drawn on ordinary matplotlib axes that the user can add to."""

from typing import TYPE_CHECKING

import numpy as np

from lessons_lib.fitting.estimate import Estimate
from lessons_lib.maths.arrays import Vector

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MANY = 200  # past this many points, dots shrink and the segments to the curve are left out


def plot_fit(fit: Estimate, ax: "Axes | None") -> "Axes":
    """y against x with the curve. With several factors, y against its fitted value."""
    along, label = horizontal(fit)
    grid = np.linspace(along.min(), along.max(), 2000)
    curve = fit.curve(grid) if fit.x.ndim == 1 else grid
    ax = draw(ax, along, fit.y, fit.fitted, (grid, curve))
    ax.legend()
    return labelled(ax, label, with_unit(fit.data.y_name, fit.data.units[-1]))


def plot_residuals(fit: Estimate, ax: "Axes | None") -> "Axes":
    along, label = horizontal(fit)
    ends = np.array([along.min(), along.max()])
    ax = draw(ax, along, fit.residuals, np.zeros(fit.n), (ends, np.zeros(2)))
    return labelled(ax, label, with_unit(f"residual of {fit.data.y_name}", fit.data.units[-1]))


def horizontal(fit: Estimate) -> tuple[Vector, str]:
    if fit.x.ndim > 1:
        return fit.fitted, f"fitted {fit.data.y_name}"
    return fit.x, with_unit(fit.data.x_names[0], fit.data.units[0])


def draw(
    ax: "Axes | None", x: Vector, y: Vector, fitted: Vector, curve: tuple[Vector, Vector]
) -> "Axes":
    from lessons_lib.scene.palette import LIGHT

    if ax is None:
        import matplotlib.pyplot as plt

        _, ax = plt.subplots(figsize=(6.4, 4), layout="constrained")
        ax.spines[["top", "right"]].set_visible(False)
    few = len(x) <= MANY
    ax.plot(x, y, "o", color=LIGHT["data"], markersize=5 if few else 2, label="data")
    ax.plot(*curve, color=LIGHT["fit"], linewidth=2 if few else 1.2, label="fit")
    if few:
        ax.vlines(x, fitted, y, color=LIGHT["error"], linewidth=1, zorder=1, label="residuals")
    return ax


def with_unit(name: str, unit: str) -> str:
    return f"{name} ({unit})" if unit else name


def labelled(ax: "Axes", x_label: str, y_label: str) -> "Axes":
    ax.set_xlabel(x_label, parse_math=False)
    ax.set_ylabel(y_label, parse_math=False)
    return ax
