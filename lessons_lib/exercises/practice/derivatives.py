"""Practice problems on gradients, Hessians, the chain rule and quadratic functions."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from lessons_lib.exercises import Parts, Value
from lessons_lib.exercises.engine.draws import Draws
from lessons_lib.exercises.practice.latex import (
    added,
    determinant,
    equation,
    factor,
    point,
    solved,
    tex,
)
from lessons_lib.exercises.practice.worked import WorkedProblem

GRAD = r"\operatorname{grad}"
STATIONARY = r"\mathbf{x}^*"
KINDS = {
    **dict.fromkeys(["min", "local minimum", "global minimum", "bowl"], "minimum"),
    **dict.fromkeys(["max", "local maximum", "global maximum", "dome"], "maximum"),
    **dict.fromkeys(["saddle point", "saddlepoint"], "saddle"),
}


@dataclass
class Terms:
    """A polynomial in x₁ and x₂: the coefficient of each pair of exponents."""

    coefficients: Mapping[tuple[int, int], float]

    def at(self, x: Any) -> float:
        return float(sum(c * x[0] ** i * x[1] ** j for (i, j), c in self.coefficients.items()))

    def partials(self) -> list["Terms"]:
        terms = self.coefficients.items()
        return [
            Terms({(i - 1, j): i * c for (i, j), c in terms if i}),
            Terms({(i, j - 1): j * c for (i, j), c in terms if j}),
        ]

    def gradient(self, x: Any) -> Any:
        return np.array([partial.at(x) for partial in self.partials()])

    def hessian(self, x: Any) -> Any:
        return np.array([partial.gradient(x) for partial in self.partials()])

    def formula(self, x: Any = None) -> str:
        """In x₁ and x₂, or with the numbers of a point in their place."""
        bases, times = (["x_1", "x_2"], " ") if x is None else ([*map(factor, x)], r" \cdot ")

        def product(exponents: tuple[int, int]) -> str:
            powers = zip(bases, exponents, strict=True)
            return times.join(f"{base}^{k}" if k > 1 else base for base, k in powers if k)

        return added((c, product(exponents)) for exponents, c in self.coefficients.items())


class Outer(NamedTuple):
    """The outer function h of a chain. In the two formulas, `t` stands for its input."""

    formula: str
    slope_formula: str
    value: Callable[[Any], Any]
    slope: Callable[[Any], Any]
    neat_inputs: tuple[int, ...]


OUTERS = [
    Outer("t^2", r"2 \cdot t", lambda t: t**2, lambda t: 2 * t, (-4, -3, 3, 5)),
    Outer("t^3", r"3 \cdot t^2", lambda t: t**3, lambda t: 3 * t**2, (-2, -1, 2)),
    Outer("t^4", r"4 \cdot t^3", lambda t: t**4, lambda t: 4 * t**3, (-2, -1, 2)),
    Outer(r"\ln t", r"\frac{1}{t}", np.log, lambda t: 1 / t, (2, 4, 5)),
    Outer(r"\frac{1}{t}", r"-\frac{1}{t^2}", lambda t: 1 / t, lambda t: -1 / t**2, (-2, 2)),
]


def draw_point(draw: Draws) -> Any:
    """No coordinate is 0 and the two differ, so that a mistake cannot hide."""
    return np.array(draw.sample([-2, -1, 1, 2, 3], 2), dtype=float)


def gradient_value(f: Terms, x: Any) -> Value:
    terms = f.coefficients.items()
    unmixed = Terms({(i, j): c for (i, j), c in terms if not (i and j)})
    partials = f.partials()
    without_other = [
        Terms({(i, 0): c for (i, j), c in terms if i and j}).gradient(x)[0],
        Terms({(0, j): c for (i, j), c in terms if i and j}).gradient(x)[1],
    ]
    mistakes = {
        f"That is the gradient at {point(x[::-1])}. The first coordinate is x₁.": f.gradient(
            x[::-1]
        ),
        "In a term with both variables, the one that you hold fixed stays as a factor.": (
            unmixed.gradient(x) + without_other
        ),
        "The term with both variables is missing. It depends on x₁ and on x₂.": unmixed.gradient(x),
        "The term with both variables depends on x₂ too, so it adds to the second entry.": [
            partials[0].at(x),
            unmixed.gradient(x)[1],
        ],
        "The exponent must drop by one: the derivative of x³ is 3x².": f.gradient(x) * x,
        "A term without the variable is a constant, so its derivative is 0.": [
            partial.at(x) + Terms({k: c for k, c in terms if not k[axis]}).at(x)
            for axis, partial in enumerate(partials)
        ],
        "That is the value of the function. The gradient has two entries.": f.at(x),
    }
    return Value(f.gradient(x), mistakes)


def partial_steps(name: str, f: Terms, x: Any) -> str:
    formulas = "".join(
        equation(f"{name}'_{{x_{axis}}}", partial.formula())
        for axis, partial in enumerate(f.partials(), 1)
    )
    return (
        f"Differentiate with respect to one variable, with the other fixed.{formulas}"
        f"Then put in $x_1 = {tex(x[0])}$ and $x_2 = {tex(x[1])}$."
    ) + equation(f"{GRAD} {name}{point(x)}", [p.formula(x) for p in f.partials()], f.gradient(x))


def gradient_problem(draw: Draws) -> WorkedProblem:
    (mixed,) = draw.sample([(2, 1), (1, 2), (2, 2), (3, 1), (1, 3)], 1)
    exponents = [mixed, (draw.integer(1, 3), 0), (0, draw.integer(1, 3))]
    sizes = [draw.nonzero(-2, 2), draw.nonzero(-4, 4), draw.nonzero(-4, 4)]
    f, x = Terms(dict(zip(exponents, sizes, strict=True))), draw_point(draw)
    H, (across, up) = f.hessian(x), f.partials()
    second = {
        "x_1 x_1": across.partials()[0],
        "x_1 x_2": up.partials()[0],
        "x_2 x_2": up.partials()[1],
    }
    hessian_mistakes = {
        "The mixed derivatives are not 0. Differentiate ∂f/∂x₁ with respect to x₂.": (
            np.diag(H.diagonal())
        ),
        "The diagonal entries have changed places. x₁ comes first.": H[::-1, ::-1],
        f"That is the Hessian at {point(x[::-1])}. The first coordinate is x₁.": f.hessian(x[::-1]),
        "The mixed derivative stands twice, whole each time. Do not halve it.": (
            H * [[1, 0.5], [0.5, 1]]
        ),
    }
    return WorkedProblem(
        f"Find the gradient and the Hessian at the point ${point(x)}$ of"
        + equation("f(x_1, x_2)", f.formula()),
        Parts({"gradient": gradient_value(f, x), "hessian": Value(H, hessian_mistakes)}),
        {
            "Find the gradient": partial_steps("f", f, x),
            "Differentiate again": "The order of the two derivatives does not matter, so there "
            "are three to find."
            + "".join(equation(f"f''_{{{by}}}", terms.formula()) for by, terms in second.items()),
            "Put in the point": "The mixed derivative stands in both places off the diagonal."
            + equation(f"H_f{point(x)}", H),
        },
    )


def chain_problem(draw: Draws) -> WorkedProblem:
    (h,), x = draw.sample(OUTERS, 1), draw_point(draw)
    (inside,) = draw.sample(h.neat_inputs, 1)
    exponents = [*draw.sample([(2, 0), (1, 1)], 1), *draw.sample([(0, 2), (0, 1)], 1)]
    varying = {pair: float(draw.nonzero(-3, 3)) for pair in exponents}
    g = Terms({**varying, (0, 0): inside - Terms(varying).at(x)})
    inner, slope = g.gradient(x), h.slope(inside)

    def of(formula: str, argument: str) -> str:
        return re.sub(r"\bt\b", lambda _: argument, formula)

    mistakes = {
        "That is grad g alone. Multiply it by h′, the derivative of the outer function.": inner,
        "That is h′ alone, a number. Multiply the vector grad g by it.": slope,
        "You multiply by h. The chain rule takes its derivative, h′.": h.value(inside) * inner,
        "h′ is taken at the number g, not at the entries of grad g.": (
            [h.slope(entry) if entry else 0 for entry in inner]
        ),
        "h′ is taken at the number g, not at the coordinates of the point.": h.slope(x) * inner,
    }
    value_mistakes = {
        f"That is g at {point(x[::-1])}. The first coordinate is x₁.": g.at(x[::-1]),
        "That is the value of f. First find that of the inner function, g.": h.value(inside),
    }
    return WorkedProblem(
        f"Let $f = {of(h.formula, 'g')}$, where"
        + equation("g(x_1, x_2)", g.formula())
        + f"At the point ${point(x)}$, find $g$, its gradient, and the gradient of $f$.",
        Parts(
            {
                "g": Value(inside, value_mistakes),
                "grad_g": gradient_value(g, x),
                "grad_f": Value(slope * inner, mistakes),
            }
        ),
        {
            "Find the inner function's value": equation(f"g{point(x)}", g.formula(x), inside),
            "Find its gradient": partial_steps("g", g, x),
            "Differentiate the outer function": f"Here $f = h(g)$, with $h(t) = {h.formula}$ and "
            f"$h'(t) = {h.slope_formula}$. Take $h'$ at the value of $g$."
            + equation(f"h'({inside})", of(h.slope_formula, factor(inside)), slope),
            "Multiply": f"The chain rule says that ${GRAD} f = h'(g) \\, {GRAD} g$."
            + equation(f"{GRAD} f{point(x)}", f"{factor(slope)} {tex(inner)}", slope * inner),
        },
    )


def kind_of(A: Any) -> str:
    """By Sylvester's criterion, for a 2 × 2 matrix with an inverse."""
    if A[0, 0] * A[1, 1] < A[0, 1] ** 2:
        return "saddle"
    return "minimum" if A[0, 0] > 0 else "maximum"


def draw_symmetric(draw: Draws, kind: str) -> Any:
    while True:
        p, q, r = draw.nonzero(-4, 4), draw.nonzero(-3, 3), draw.nonzero(-4, 4)
        A = np.array([[p, q], [q, r]], dtype=float)
        if p * r != q * q and kind_of(A) == kind:
            return A


def quadratic_problem(draw: Draws) -> WorkedProblem:
    (kind,), x = draw.sample(["minimum", "maximum", "saddle"], 1), draw_point(draw)
    A = draw_symmetric(draw, kind)
    (p, q), (_, r) = A
    H, b = 2 * A, -2 * A @ x
    f = Terms({(2, 0): p, (1, 1): 2 * q, (0, 2): r, (1, 0): b[0], (0, 1): b[1]})
    matrix_mistakes = {
        "The term in x₁x₂ arises twice, from a₁₂ and from a₂₁. Give each half of it.": (
            [[p, 2 * q], [2 * q, r]]
        ),
        "That is the Hessian, 2A.": H,
        "That gives the right f, but it is not symmetric.": [[p, 2 * q], [0, r]],
    }
    point_mistakes = {
        "The gradient is 2Ax + b, so the equation is 2Ax = −b, with a minus sign.": -x,
        "You solved Ax + b = 0. The gradient of xᵀAx has a factor 2.": 2 * x,
        "You solved Ax = b. The equation is 2Ax = −b.": -2 * x,
        "The term in x₁x₂ adds to both partial derivatives.": -b / H.diagonal(),
        "You have not divided by the determinant.": x * np.linalg.det(H),
    }
    if kind == "saddle":
        advice = "Find the determinant of the Hessian first. What does its sign tell you?"
        kind_mistakes = {
            f"It is not a {other}. {advice}": other for other in ("minimum", "maximum")
        }
        reason = (
            "The determinant is negative, so $f$ curves up in one direction and down in another."
        )
    else:
        other, sign = ("maximum", "positive") if kind == "minimum" else ("minimum", "negative")
        kind_mistakes = {
            "A saddle has a negative determinant. Find that of the Hessian again.": "saddle",
            "A positive determinant allows a minimum or a maximum. "
            "The sign of the top left entry decides.": other,
        }
        reason = (
            f"The determinant is positive and the top left entry, ${tex(H[0, 0])}$, is {sign}. "
            f"So the Hessian is {sign} definite, by Sylvester's criterion."
        )
    return WorkedProblem(
        r"Write $f$ as $\mathbf{x}^\top A \mathbf{x} + \mathbf{b}^\top \mathbf{x}$ with a "
        "symmetric $A$. Find its stationary point, and say whether that is a minimum, a maximum "
        "or a saddle." + equation("f", f.formula()),
        Parts(
            {
                "A": Value(A, matrix_mistakes),
                "point": Value(x, point_mistakes),
                "kind": Value(kind, kind_mistakes, synonyms=KINDS),
            }
        ),
        {
            "Find A and b": "The coefficients of the squares go on the diagonal. That of "
            "$x_1 x_2$ is shared equally between the other two places."
            + equation("A", A)
            + equation(r"\mathbf{b}", b),
            "Set the gradient to zero": r"The gradient is $2A\mathbf{x} + \mathbf{b}$. So the "
            rf"stationary point ${STATIONARY}$ solves $2A{STATIONARY} = -\mathbf{{b}}$."
            + equation(f"{tex(H)} {STATIONARY}", -b),
            "Solve": solved(STATIONARY, H, -b),
            "Classify it by the Hessian": "The Hessian is $H = 2A$."
            + equation(r"\det H", determinant(H), np.linalg.det(H))
            + f"{reason} The point is a **{kind}**.",
        },
    )
