"""Practice problems on the best line, the normal equation and design matrices."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lessons_lib.exercises import Parts, Value
from lessons_lib.exercises.engine.draws import Draws
from lessons_lib.exercises.practice.latex import (
    added,
    data_table,
    equation,
    factor,
    point,
    solved,
    tex,
)
from lessons_lib.exercises.practice.worked import WorkedProblem
from lessons_lib.maths.arrays import Matrix, Vector

BETA, XTX, XTY = r"\boldsymbol{\beta}", r"X^\top X", r"X^\top \mathbf{y}"
FITTED = r"\hat{\mathbf{y}}"
# With these x the sums of odd powers are 0, so a parabola needs no 3 × 3 inverse.
SYMMETRIC_X = [(-2, -1, 0, 1, 2), (-2, -1, 1, 2), (-1, 0, 0, 1), (-1, -1, 0, 1, 1), (-2, 0, 0, 2)]

# Basis functions of the predictors x and z, by their formulas.
BASIS_FUNCTIONS: dict[str, Callable[[Vector, Vector], Vector]] = {
    "": lambda x, z: np.ones(len(x)),
    "x": lambda x, z: x,
    "z": lambda x, z: z,
    "x z": lambda x, z: x * z,
    "x^2": lambda x, z: x**2,
    "x^3": lambda x, z: x**3,
    "2^x": lambda x, z: 2**x,
    r"\lvert x \rvert": lambda x, z: abs(x),
    r"\sqrt{x}": lambda x, z: np.sqrt(x),
    r"\frac{1}{x}": lambda x, z: 1 / x,
    r"\cos\frac{\pi x}{2}": lambda x, z: np.cos(np.pi * x / 2).round(),
    r"\sin\frac{\pi x}{2}": lambda x, z: np.sin(np.pi * x / 2).round(),
}
# Each model's functions, and the x at which their values are neat.
MODELS = [
    (["", "x", "x^2"], range(-3, 5)),
    (["x", "x^2", "x^3"], range(-3, 4)),
    (["", "x", "2^x"], range(-1, 5)),
    (["", r"\lvert x \rvert", "x^2"], range(-4, 4)),
    (["", r"\sqrt{x}", "x"], (0, 1, 4, 9, 16, 25)),
    (["", "x", r"\frac{1}{x}"], (-2, -1, 1, 2, 4, 5)),
    (["", r"\cos\frac{\pi x}{2}", r"\sin\frac{\pi x}{2}"], range(7)),
    (["", "x", "z"], range(-2, 6)),
    (["x", "z", "x z"], range(-2, 5)),
]


def draw_heights(draw: Draws, X: Matrix, beta: Vector) -> Vector:
    """Whole y with exactly this best β: Xβ, plus small residuals orthogonal to X's columns."""
    candidates = np.indices([7] * len(X)).reshape(len(X), -1).T - 3
    residuals = candidates[candidates.any(axis=1) & ~(candidates @ X).any(axis=1)]
    return np.asarray(X @ beta + residuals[draw.integer(0, len(residuals) - 1)])


def draw_line(draw: Draws) -> tuple[Vector, Vector, float, float]:
    """Points and their best a and b. Neither μx nor a is 0, which would hide a wrong sign."""
    while True:
        x = np.sort(draw.sample(range(-2, 7), draw.integer(4, 5))).astype(float)
        # Three evenly spaced x have the residuals (1, −2, 1), so small whole ones exist.
        if x.mean() != 0 and x.mean() % 0.5 == 0 and (np.diff(x, 2) == 0).any():
            break
    a, b = draw.sample([-3, -2, -1, 1, 2, 3], 1)[0], draw.nonzero(-5, 6)
    b += 7 if a == b else 0  # so that a swap of the two shows
    return x, draw_heights(draw, np.vander(x, 2, increasing=True), np.array([b, a])), a, b


def line_problem(draw: Draws) -> WorkedProblem:
    x, y, a, b = draw_line(draw)
    n, sums = len(x), np.array([x.sum(), y.sum(), x @ x, x @ y])
    mu_x, mu_y, s2, rho = means = sums / n
    top, bottom = rho - mu_x * mu_y, s2 - mu_x**2
    fitted = a * x + b
    residuals = y - fitted
    R = residuals @ residuals
    mean_mistakes = {
        "Those are the sums. Divide each by n.": sums,
        "You divide by n − 1. Each of the four is a plain mean.": sums / (n - 1),
        "On the sheet, s² is the mean of x² and ρ the mean of xy, with nothing subtracted.": (
            [mu_x, mu_y, bottom, top]
        ),
        "On the sheet, s² is the mean of x², not the variance.": [mu_x, mu_y, bottom, rho],
        "Square each x first, and then take the mean.": [mu_x, mu_y, mu_x**2, rho],
        "Multiply each x by its own y first, and then take the mean.": [
            mu_x,
            mu_y,
            s2,
            mu_x * mu_y,
        ],
    }
    slope_mistakes = {
        "That is the intercept. The slope a multiplies x.": b,
        "That is ρ / s². Subtract μx μy above, and μx² below.": rho / s2,
        "s² is already the mean of x². Do not square it again.": top / (s2**2 - mu_x**2),
        "In the denominator, μx must be squared.": top / (s2 - mu_x),
        "That line joins the first point to the last. All the points count.": (
            (y[-1] - y[0]) / (x[-1] - x[0])
        ),
    }
    intercept_mistakes = {
        "Subtract a μx from μy. The plus on the theory sheet is a misprint.": mu_y + a * mu_x,
        "μx and μy have changed places: b = μy − a μx.": mu_x - a * mu_y,
        "That is μy. Subtract a μx from it.": mu_y,
        "Multiply μx by a before you subtract it.": mu_y - mu_x,
    }
    error_mistakes = {
        "That is the sum of the residuals. Square each one first.": 0,
        "That is the mean of the squares. R is their sum.": R / n,
        "That is the sum of the absolute values. R adds up the squares.": abs(residuals).sum(),
        "That is R², the share explained. R is the sum of the squared residuals.": (
            1 - R / (n * y.var())
        ),
    }
    named_means = zip([r"\mu_x", r"\mu_y", "s^2", r"\rho"], sums, strict=True)
    return WorkedProblem(
        r"For these points, find the means $\mu_x$, $\mu_y$, $s^2$ and $\rho$ of $x$, $y$, $x^2$ "
        "and $xy$. Then find the least-squares line $y = ax + b$, and its sum of squared "
        "residuals $R$." + data_table({"x_i": x, "y_i": y}),
        Parts(
            {
                "means": Value(means, mean_mistakes),
                "a": Value(a, slope_mistakes),
                "b": Value(b, intercept_mistakes),
                "R": Value(R, error_mistakes),
            }
        ),
        {
            "Add up four rows": data_table(
                {"x_i": x, "y_i": y, "x_i^2": x**2, "x_i y_i": x * y}, with_sums=True
            ),
            "Divide each sum by n": "".join(
                equation(name, rf"\frac{{{tex(total)}}}{{{n}}}", total / n)
                for name, total in named_means
            ),
            "Find the slope": equation(
                "a",
                r"\frac{\rho - \mu_x \mu_y}{s^2 - \mu_x^2}",
                rf"\frac{{{tex(rho)} - {factor(mu_x)} \cdot {factor(mu_y)}}}"
                rf"{{{tex(s2)} - {factor(mu_x)}^2}}",
                rf"\frac{{{tex(top)}}}{{{tex(bottom)}}}",
                a,
            ),
            "Find the intercept": r"The line passes through the mean point $(\mu_x, \mu_y)$."
            + equation(
                "b", r"\mu_y - a \mu_x", rf"{tex(mu_y)} - {factor(a)} \cdot {factor(mu_x)}", b
            )
            + f"So the line is $y = {added([(a, 'x'), (b, '')])}$.",
            "Add up the squared residuals": r"The fitted values are $\hat{y}_i = a x_i + b$, and "
            r"the residuals are $\varepsilon_i = y_i - \hat{y}_i$. As a check, they add up to 0."
            + data_table(
                {
                    r"\hat{y}_i": fitted,
                    r"\varepsilon_i": residuals,
                    r"\varepsilon_i^2": residuals**2,
                },
                with_sums=True,
            )
            + equation("R", R),
        },
    )


def normal_parts(X: Matrix, y: Vector, beta: Vector, mistakes: dict[str, Any]) -> Parts:
    """The checks of XᵀX, Xᵀy and β, with a problem's own mistakes for β."""
    gram, right_side = X.T @ X, X.T @ y
    backwards = "Your columns are in reverse order. The column of ones comes first."
    one_in_corner = gram.copy()
    one_in_corner[0, 0] = 1
    gram_mistakes = {
        backwards: gram[::-1, ::-1],
        "That is X itself. Multiply it by its transpose, from the left.": X,
        "That is XXᵀ. In XᵀX the transpose comes first.": X @ X.T,
        "The top left entry adds up n ones, so it is n.": one_in_corner,
        "Those are means. The entries of XᵀX are sums.": gram / len(X),
        "That is the inverse. Give XᵀX itself.": np.linalg.inv(gram),
    }
    side_mistakes = {
        backwards: right_side[::-1],
        "Those are means. The entries of Xᵀy are sums.": right_side / len(X),
        "Multiply each y by its own x first, and then add.": [y.sum(), *X[:, 1:].sum(0) * y.sum()],
    }
    beta_mistakes = {
        "The order is reversed. In β the constant comes first.": beta[::-1],
        "That is Xᵀy. Now solve XᵀXβ = Xᵀy.": right_side,
        "You multiply by XᵀX, where its inverse belongs.": gram @ right_side,
        "You divide by the diagonal of XᵀX alone. Its other entries count too.": (
            right_side / gram.diagonal()
        ),
    }
    return Parts(
        {
            "XtX": Value(gram, gram_mistakes),
            "Xty": Value(right_side, side_mistakes),
            "beta": Value(beta, beta_mistakes | mistakes),
        }
    )


def normal_steps(X: Matrix, y: Vector, row: str) -> dict[str, str]:
    return {
        "Write down X and y": f"Row $i$ of $X$ is ${row}$."
        + equation("X", X)
        + equation(r"\mathbf{y}", y),
        "Multiply": f"Each entry of ${XTX}$ is the dot product of two columns of $X$."
        + equation(XTX, X.T @ X)
        + rf"Each entry of ${XTY}$ is the dot product of a column with $\mathbf{{y}}$."
        + equation(XTY, X.T @ y),
    }


def residual_check(X: Matrix, y: Vector, beta: Vector) -> str:
    return (
        "The residuals must be orthogonal to every column of $X$."
        + equation(r"\boldsymbol{\varepsilon}", rf"\mathbf{{y}} - X {BETA}", y - X @ beta)
        + equation(r"X^\top \boldsymbol{\varepsilon}", X.T @ (y - X @ beta))
    )


def normal_problem(draw: Draws) -> WorkedProblem:
    x, y, a, b = draw_line(draw)
    X, beta = np.vander(x, 2, increasing=True), np.array([b, a], dtype=float)
    gram, right_side = X.T @ X, X.T @ y
    inverse = np.linalg.inv(gram)
    mistakes = {
        "You have not divided by the determinant.": beta * np.linalg.det(gram),
        "In the inverse, the two entries off the diagonal change sign.": (
            inverse * [[1, -1], [-1, 1]] @ right_side
        ),
        "In the inverse, the two entries on the diagonal change places.": (
            inverse[::-1, ::-1] @ right_side
        ),
    }
    return WorkedProblem(
        rf"Fit the line $y = \beta_0 + \beta_1 x$ to these points by the normal equation. "
        f"Find ${XTX}$, ${XTY}$ and ${BETA}$." + data_table({"x_i": x, "y_i": y}),
        normal_parts(X, y, beta, mistakes),
        {
            **normal_steps(X, y, "(1, x_i)"),
            "Solve the normal equation": f"It says that ${XTX} {BETA} = {XTY}$. "
            + solved(BETA, gram, right_side)
            + f"So the line is $y = {added([(b, ''), (a, 'x')])}$.",
            "Check": residual_check(X, y, beta),
        },
    )


def parabola_problem(draw: Draws) -> WorkedProblem:
    x = np.array(draw.sample(SYMMETRIC_X, 1)[0], dtype=float)
    beta = np.array([draw.nonzero(-5, 5), draw.nonzero(-3, 3), draw.nonzero(-2, 2)], dtype=float)
    X = np.vander(x, 3, increasing=True)
    y = draw_heights(draw, X, beta)
    gram, right_side = X.T @ X, X.T @ y
    even, outer = gram[::2, ::2], r"\begin{pmatrix} \beta_0 \\ \beta_2 \end{pmatrix}"
    mistakes = {
        "β₁ is right. For the other two, you have not divided by the determinant.": (
            beta * [np.linalg.det(even), 1, np.linalg.det(even)]
        )
    }
    return WorkedProblem(
        r"Fit the parabola $y = \beta_0 + \beta_1 x + \beta_2 x^2$ to these points by the normal "
        f"equation. Find ${XTX}$, ${XTY}$ and ${BETA}$." + data_table({"x_i": x, "y_i": y}),
        normal_parts(X, y, beta, mistakes),
        {
            **normal_steps(X, y, "(1, x_i, x_i^2)"),
            "Solve the middle equation": f"The normal equation is ${XTX} {BETA} = {XTY}$. "
            r"The $x_i$ are symmetric about 0, so its middle row holds $\beta_1$ alone."
            + equation(r"\beta_1", rf"\frac{{{tex(right_side[1])}}}{{{tex(gram[1, 1])}}}", beta[1]),
            "Solve the other two": r"The first and last rows hold only $\beta_0$ and $\beta_2$."
            + equation(f"{tex(even)} {outer}", right_side[::2])
            + solved(outer, even, right_side[::2])
            + f"So the parabola is $y = {added(zip(beta, ['', 'x', 'x^2'], strict=True))}$.",
            "Check": residual_check(X, y, beta),
        },
    )


def basis_problem(draw: Draws) -> WorkedProblem:
    ((formulas, neat_x),) = draw.sample(MODELS, 1)
    x = np.sort(draw.sample(neat_x, 4)).astype(float)
    z = np.array(draw.sample(range(-3, 6), 4), dtype=float)
    beta = np.array(draw.sample([-3, -2, -1, 1, 2, 3, 4], 3), dtype=float)
    X = np.column_stack([BASIS_FUNCTIONS[formula](x, z) for formula in formulas])
    matrix_mistakes: dict[str, Any] = {
        "Each column is multiplied by its β. X holds the basis functions alone.": X * beta,
        "The square of a negative number is positive.": np.where(
            np.equal(formulas, "x^2"), X * np.sign(x)[:, None], X
        ),
    }
    if formulas[0]:
        message = "This model has no constant term, so X has no column of ones."
        matrix_mistakes[message] = np.column_stack([np.ones(len(x)), X])
    else:
        matrix_mistakes["β₀ needs a column too. It multiplies 1 in every row."] = X[:, 1:]
    fitted_mistakes = {
        "The term with β₀ is missing.": X[:, 1:] @ beta[1:],
        "β is in reverse order. β₀ goes with the first column.": X @ beta[::-1],
        "Those are the separate terms. Add up each row.": X * beta,
    }
    model = " + ".join(rf"\beta_{k} {formula}".strip() for k, formula in enumerate(formulas))
    functions = ", ".join(f"${formula or 1}$" for formula in formulas)
    return WorkedProblem(
        f"Write down the design matrix $X$ of the model $y = {model}$ for these data. "
        f"Then find the fitted values ${FITTED}$ for ${BETA} = {point(beta)}$."
        + data_table({"x_i": x, "z_i": z} if "z" in formulas else {"x_i": x}),
        Parts({"X": Value(X, matrix_mistakes), "fitted": Value(X @ beta, fitted_mistakes)}),
        {
            "Name the basis functions": "They are what the coefficients multiply: "
            f"{functions}. Each gives one column of $X$, in that order.",
            "Evaluate them at each point": "Each point gives one row." + equation("X", X),
            "Multiply": "Each fitted value is the dot product of a row with the coefficients."
            + equation(FITTED, f"X {BETA}", f"{tex(X)} {tex(beta)}", X @ beta),
        },
    )
