"""Geometry: the points of segments, curves and contours, ready to put in a mark."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lessons_lib.scene.axis import Axis

Array = NDArray[np.float64]


def rows(*coordinates: ArrayLike) -> Array:
    """rows(x, y) has a row (xᵢ, yᵢ) for each i. A single number is repeated."""
    return np.stack(np.broadcast_arrays(*coordinates), axis=-1, dtype=float)


def paths(points: ArrayLike) -> Array:
    """Paths of equal length, given as [path, point, coordinate], with the pen lifted between."""
    points = np.asarray(points, dtype=float)
    gaps = np.full((len(points), 1, points.shape[-1]), np.nan)
    return np.concatenate([points, gaps], axis=1).reshape(-1, points.shape[-1])


def segments(starts: ArrayLike, ends: ArrayLike) -> Array:
    """A separate segment from each start to its end."""
    return paths(np.stack(np.broadcast_arrays(np.atleast_2d(starts), ends), axis=1))


def curve(f: Callable[[Array], ArrayLike], x: Axis, y: Axis, *, count: int = 200) -> Array:
    """The graph of f across the x axis. Where f is infinite, it leaves the y axis far behind."""
    along = x.samples(count)
    return rows(along, np.clip(f(along), y.low - 1e6 * y.span, y.high + 1e6 * y.span))


def mesh(points: Array) -> Array:
    """The wires of a surface, given as [row, column, coordinate]."""
    return np.concatenate([paths(points), paths(points.swapaxes(0, 1))])


def grid(x: Axis, y: Axis, count: int = 40) -> Array:
    """Points all over a panel, as [row, column, coordinate]."""
    return rows(*np.meshgrid(x.samples(count), y.samples(count)))


def contours(points: Array, heights: Array, levels: ArrayLike) -> Array:
    """The paths along which heights on a `grid` equal each of the levels."""
    from contourpy import contour_generator  # only now, as a web page must first fetch it

    x, y = points[..., 0], points[..., 1]
    generator = contour_generator(x, y, heights, line_type="ChunkCombinedNan")
    gap, found = np.full((1, 2), np.nan), [np.empty((0, 2))]
    for level in np.ravel(levels):
        ([path],) = cast(Any, generator.lines(level))
        if path is not None:
            found += [path, gap]
    return np.concatenate(found)
