"""Walking downhill: gradient descent and Newton's step."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib.maths.arrays import Matrix, Vector

Step = Callable[[Vector, Vector, float], Vector]

RUNAWAY = 1e6  # a gradient this many times the first one is not coming back
ROUNDING = 1e-9  # a relative change this small may be no change at all


class Descent(NamedTuple):
    """The points visited, one a row with the start first, and whether they lead away."""

    path: Matrix
    diverged: bool


def gradient_step(beta: Vector, gradient: Vector, rate: float) -> Vector:
    """β − η grad R(β)."""
    return beta - rate * gradient


def newton_step(beta: Vector, gradient: Vector, hessian: Matrix) -> Vector:
    """β − H⁻¹ grad R(β), which lands on the minimum of a bowl at once."""
    return beta - np.linalg.solve(hessian, gradient)


def largest_stable_rate(hessian: Matrix) -> float:
    """2 / λmax: on a bowl, descent converges from every start exactly when η is below this."""
    return float(2 / np.linalg.eigvalsh(hessian)[-1])


def descend(
    gradient: Callable[[Vector], Vector],
    start: ArrayLike,
    rate: float,
    steps: int,
    step: Step = gradient_step,
) -> Descent:
    """Repeat β ← step(β, gradient(β), rate), stopping early if the path runs away.

    On a bowl the gradient shrinks at every stable step. So a path has diverged if it is still
    moving and its gradient ends longer than the shortest on the way.
    """
    path = [np.array(start, dtype=float)]
    slope = gradient(path[0])
    lengths, moving = [np.linalg.norm(slope)], False
    with np.errstate(over="ignore", invalid="ignore"):
        for _ in range(steps):
            beta = np.array(step(path[-1].copy(), slope, rate), dtype=float)
            if not np.isfinite(beta).all():
                return Descent(np.array(path), diverged=True)
            moving = abs(beta - path[-1]).max() > ROUNDING * abs(path[-1]).max()
            slope = gradient(beta)
            path.append(beta)
            lengths.append(np.linalg.norm(slope))
            if moving and lengths[-1] > RUNAWAY * lengths[0]:
                break
    return Descent(np.array(path), bool(moving and lengths[-1] > (1 + ROUNDING) * min(lengths)))
