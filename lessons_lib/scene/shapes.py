"""Geometry: the points of segments, curves and contours, ready to put in a mark."""

from collections.abc import Callable
from typing import Any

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
    """The graph of f across the x axis, cut off far outside the y axis."""
    along = x.samples(count)
    return rows(along, np.clip(f(along), y.low - 10 * y.span, y.high + 10 * y.span))


def mesh(points: Array) -> Array:
    """The wires of a surface, given as [row, column, coordinate]."""
    return np.concatenate([paths(points), paths(points.swapaxes(0, 1))])


def grid(x: Axis, y: Axis, count: int = 40) -> Array:
    """Points all over a panel, as [row, column, coordinate]."""
    return rows(*np.meshgrid(x.samples(count), y.samples(count)))


def contours(points: Array, heights: Array, levels: ArrayLike) -> Array:
    """Where heights on a `grid` cross the rising levels: a segment in each triangle crossed."""
    levels = np.asarray(levels, dtype=float)
    index = np.arange(heights.size).reshape(heights.shape)
    a, b, c, d = index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]
    triangles = np.concatenate([np.stack([a, b, c], -1), np.stack([a, c, d], -1)]).reshape(-1, 3)
    z, flat = heights.ravel(), points.reshape(-1, 2)

    bands = np.searchsorted(levels, z)[triangles.T]
    first, count = bands.min(axis=0), np.ptp(bands, axis=0)
    crossed = np.repeat(np.arange(len(triangles)), count)
    level = levels[first[crossed] + np.arange(len(crossed)) - (count.cumsum() - count)[crossed]]
    corners = triangles[crossed]
    low, middle, high = np.take_along_axis(corners, z[corners].argsort(axis=1), axis=1).T

    def crossing(below: Any, above: Any) -> Array:
        share = (level - z[below]) / (z[above] - z[below])
        return np.asarray(flat[below] + share[:, None] * (flat[above] - flat[below]))

    early = level < z[middle]
    short_side = crossing(np.where(early, low, middle), np.where(early, middle, high))
    return segments(crossing(low, high), short_side)
