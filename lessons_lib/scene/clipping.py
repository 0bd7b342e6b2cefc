"""Where marks lie along their axes, less what is so far outside that a painter would stall."""

from collections.abc import Sequence

import numpy as np

from lessons_lib.scene.axis import Axis
from lessons_lib.scene.marks import Arrow, Line, Mark
from lessons_lib.scene.shapes import Array, segments

NEAR = 5  # lengths of an axis from its middle: lines end here, or their dashes would never end
FAR = 1e4  # and anything else is drawn no further away than this


def limits(axes: Sequence[Axis]) -> Array:
    """A row of the axes' low ends, and a row of their lengths."""
    return np.array([(axis.low, axis.span) for axis in axes], dtype=float).T


def shares(mark: Mark, lows: Array, spans: Array) -> Array:
    """The mark's points as shares of each axis: 0 at its low end and 1 at its high end."""
    with np.errstate(over="ignore"):
        points: Array = (mark.rows.reshape(-1, len(lows)) - lows) / spans
    if not (abs(points - 0.5) > NEAR).any():
        return points
    if not isinstance(mark, Line):
        return points.clip(-FAR, FAR)
    pieces = near_parts(points.clip(-1e150, 1e150) - 0.5) + 0.5
    return pieces[:2] if isinstance(mark, Arrow) else pieces


def near_parts(path: Array) -> Array:
    """What is left of a path within NEAR of the origin, on every axis. Directions are kept."""
    starts, ends = path[:-1], path[1:]
    with np.errstate(all="ignore"):
        pieces = segments(pulled_in(starts, ends), pulled_in(ends, starts))
    pieces = pieces.reshape(len(starts), 3, path.shape[1])
    pieces = pieces[(abs(pieces[:, :2]) <= 1.001 * NEAR).all(axis=(1, 2))]
    # Pieces that meet are one stroke, so that its dashes run on.
    meets_next = np.zeros(len(pieces), dtype=bool)
    meets_next[:-1] = (pieces[:-1, 1] == pieces[1:, 0]).all(axis=1)
    kept = np.ones((len(pieces), 3), dtype=bool)
    kept[meets_next, 1:] = False
    return np.asarray(pieces[kept])


def pulled_in(points: Array, towards: Array) -> Array:
    """Each far point, moved along its segment until it is near. NaN if it never is."""
    steps = points - towards
    left = np.where(abs(points) > NEAR, (np.sign(points) * NEAR - towards) / steps, 1)
    share = left.min(axis=1, keepdims=True)
    moved = np.where((left == 1).all(axis=1, keepdims=True), points, towards + share * steps)
    return np.where(share >= 0, moved, np.nan)
