"""Checks and predictions for lesson 11: gradient descent."""

import numpy as np

from lessons_lib.exercises import (
    Checks,
    Condition,
    Function,
    Predictions,
    Value,
    predict,
    right,
    wrong,
)
from lessons_lib.maths.arrays import Matrix, Vector
from lessons_lib.maths.formulas import design_matrix, matrix_gradient
from lessons_lib.maths.gradient_descent import gradient_step, largest_stable_rate, newton_step

SHORT, LONG = design_matrix(np.array([1.0, 2, 3])), design_matrix(np.array([-2.0, 0, 1, 5]))
DESIGNS = [(SHORT,), (LONG,), (np.column_stack([LONG, [1, 0, 3, 1]]),)]
STARTS = [
    (SHORT, np.array([2.0, 4, 3]), np.array([1.0, 0])),
    (LONG, np.array([9.0, 4, 5, -1]), np.array([0.5, -2])),
]
CENTRED_MINIMUM = np.array([3, 0.5])


def step(X: Matrix, y: Vector, beta: Vector, eta: float) -> Vector:
    return gradient_step(beta, matrix_gradient(X, y, beta), eta)


def newton(X: Matrix, y: Vector, beta: Vector) -> Vector:
    return newton_step(beta, matrix_gradient(X, y, beta), 2 * X.T @ X)


def limit(X: Matrix) -> float:
    return largest_stable_rate(2 * X.T @ X)


def curvatures(X: Matrix) -> Vector:
    return np.asarray(np.linalg.eigvalsh(2 * X.T @ X), dtype=float)


def best_rate(X: Matrix) -> float:
    return float(2 / curvatures(X)[[0, -1]].sum())


check = Checks(
    by_hand=Value(
        (1.6, 1.3),
        {
            "That step goes uphill. Subtract η times the gradient.": (0.4, -1.3),
            "That is half a step. The gradient has a factor 2.": (1.3, 0.65),
            "That is the gradient. Now subtract η times it from β.": (-12, -26),
            "That is the move. Add it to the β that you started from.": (0.6, 1.3),
        },
        praise="R has fallen from 14 to 7.1.",
    ),
    step=Function(
        step,
        [(*start, eta) for start, eta in zip(STARTS, [0.05, 0.02], strict=True)],
        {
            "Your step goes uphill. Check the minus sign, and that the bracket is Xβ − y.": (
                lambda X, y, beta, eta: step(X, y, beta, -eta)
            ),
            "That is half a step. The gradient has a factor 2.": (
                lambda X, y, beta, eta: step(X, y, beta, eta / 2)
            ),
            "eta must multiply the whole gradient. Put brackets round 2XᵀXβ − 2Xᵀy.": (
                lambda X, y, beta, eta: beta - 2 * eta * X.T @ X @ beta - 2 * X.T @ y
            ),
            "You take the whole gradient. Multiply it by eta first.": (
                lambda X, y, beta, eta: step(X, y, beta, 1)
            ),
            "That is the move. Return the new β that it leads to.": (
                lambda X, y, beta, eta: step(X, y, beta, eta) - beta
            ),
            "You divide by n, as for the mean squared error. Our R is the sum.": (
                lambda X, y, beta, eta: step(X, y, beta, eta / len(y))
            ),
        },
        praise="Repeat that, and you have gradient descent.",
    ),
    limit_by_hand=Value(
        (4, 14, 1 / 7),
        {
            "Those belong to XᵀX. The Hessian is 2XᵀX.": (2, 7, 2 / 7),
            "Those are the diagonal entries of H. Solve det(H − λI) = 0.": (6, 12, 1 / 6),
            "The eigenvalues are right. The limit uses the largest one.": (4, 14, 1 / 2),
            "The eigenvalues are right. The limit is 2 / λmax, not 1 / λmax.": (4, 14, 1 / 14),
            "The eigenvalues are swapped. Give the smallest first.": (14, 4, 1 / 7),
        },
        praise="As a check, 4 + 14 is the sum of H's diagonal, and 4 × 14 is its determinant.",
    ),
    limit=Function(
        limit,
        DESIGNS,
        {
            "That is twice the limit. The Hessian is 2XᵀX, not XᵀX.": lambda X: 2 * limit(X),
            "That is 1 / λmax. Longer steps still converge, up to 2 / λmax.": lambda X: (
                limit(X) / 2
            ),
            "That uses the smallest eigenvalue. The largest gives the strictest limit.": (
                lambda X: 2 / curvatures(X)[0]
            ),
            "That uses the second eigenvalue. X may have more than two columns: use `.max()`.": (
                lambda X: 2 / curvatures(X)[1]
            ),
            "That uses the Hessian's largest entry, not its largest eigenvalue.": (
                lambda X: 1 / (X.T @ X).max()
            ),
        },
        praise="It needs no y: the Hessian depends only on the x.",
    ),
    aim=Condition(
        [(2,)],
        {
            "That is the minimum itself. Start somewhere else.": lambda start: (
                not np.allclose(start, CENTRED_MINIMUM)
            ),
            "From there the path still bends. For which d is Hd a multiple of d? "
            "Give c first, then a.": lambda start: np.isclose(start, CENTRED_MINIMUM).any(),
        },
        praise="Your start lies on an axis of the ellipses: d is an eigenvector of H.",
    ),
    newton=Function(
        newton,
        STARTS,
        {
            "Your step is twice as long as it should be. The Hessian is 2XᵀX.": (
                lambda X, y, beta: 2 * newton(X, y, beta) - beta
            ),
            "Your step is half as long as it should be. The gradient has a factor 2 as well.": (
                lambda X, y, beta: (newton(X, y, beta) + beta) / 2
            ),
            "You step away from the minimum. Check the minus sign.": (
                lambda X, y, beta: 2 * beta - newton(X, y, beta)
            ),
            "That is the move. Return the new β that it leads to.": (
                lambda X, y, beta: newton(X, y, beta) - beta
            ),
        },
        praise="From any start, it returns the least-squares β.",
    ),
    best_rate=Function(
        best_rate,
        DESIGNS,
        {
            "That is the limit, where the path oscillates for ever.": limit,
            "1 / λmax is best for the steep direction alone. The flat one needs more.": (
                lambda X: limit(X) / 2
            ),
            "That uses the mean of all the eigenvalues. Those in the middle do not matter.": (
                lambda X: 1 / curvatures(X).mean()
            ),
            "Only the largest and the smallest eigenvalue matter.": (
                lambda X: 2 / curvatures(X).sum()
            ),
        },
        praise="The steepest and the flattest direction now shrink equally fast.",
    ),
)

ask = Predictions(
    aim=predict(
        "You make the steps so small that they never cross the valley. What shape is the path?",
        wrong(
            "A straight line: minus the gradient points at the minimum.",
            "The gradient is orthogonal to the contour where you are. That direction leads to the "
            "centre from every point only if the contours are circles.",
        ),
        right(
            "A curve: down into the valley, then along it.",
            "From (0, 0) the first step misses the direction of the minimum by about 51°. "
            "The path moves in the steep direction first, and in the flat direction afterwards.",
        ),
        wrong(
            "A spiral round the minimum.",
            "A ball could do that, because it keeps its speed. Gradient descent has no memory: "
            "each step goes straight downhill from where it starts.",
        ),
    ),
    size=predict(
        "With η = 0.035 the method converges. What if you double η, to 0.07?",
        wrong(
            "It converges in half as many steps.",
            "That is true for very small steps. But a long step crosses the valley, and goes up "
            "the other side.",
        ),
        wrong(
            "It jumps from side to side for ever, but stays near the minimum.",
            "That happens at exactly one step size, η = 0.0601. Above it, each jump is longer "
            "than the last.",
        ),
        right(
            "It moves further and further from the minimum.",
            "Each step ends higher on the other side of the valley. The slope is steeper there, "
            "so the next step is even longer.",
        ),
    ),
    centre=predict(
        "You subtract the mean from x, so that 1, 2, 3 become −1, 0, 1. What changes?",
        right(
            "The bowl's shape, but not the best line.",
            "The same lines are possible, but with other coefficients. κ falls from 46 to 1.5, "
            "and a few steps are enough.",
        ),
        wrong(
            "The best line's slope, but not the bowl's shape.",
            "Shifting all the points sideways does not change their slope. "
            "But the Hessian depends on the x, so it does change.",
        ),
        wrong(
            "Nothing that matters: they are the same points.",
            "They are, but gradient descent sees only R as a function of the coefficients. That "
            "function changes when the intercept is measured at another x.",
        ),
    ),
)
