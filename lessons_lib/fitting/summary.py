"""A fit in words: its equation, and its summary as text and as HTML."""

import math
from html import escape

import numpy as np

from lessons_lib.fitting.estimate import Estimate
from lessons_lib.fitting.solver.centring import EPSILON

DIGITS, MOST_DIGITS = 6, 15


def coefficients(fit: Estimate) -> tuple[list[str], list[str]]:
    """The coefficients as text, and any warnings about their digits.

    Terms that cancel get more digits. A term too small to see, which rounding in the last bit of
    y would explain, is shown as 0.
    """
    with np.errstate(all="ignore"):
        size = abs(fit.y).max()
        spread = np.ptp(fit.y) or size or 1.0
        terms = np.nan_to_num(abs(fit.beta) * abs(fit.basis.matrix(fit.x)).max(axis=0)) / spread
        rounding = fit.curve.sensitivity(2 * EPSILON * size * math.sqrt(fit.n))
        beta = np.where((terms < 1e-9) & (abs(fit.beta) <= rounding), 0.0, fit.beta)
    cancelled = int(math.log10(max(terms.max(), 1)))
    digits, warnings = min(DIGITS + cancelled, MOST_DIGITS), []
    if cancelled > MOST_DIGITS - 3:
        warnings.append(
            "These terms cancel in more digits than can be shown, so typing in the equation will "
            "not give the curve. Use .predict, or measure x and y from nearer their middles."
        )
    return [f"{value:.{digits}g}" for value in beta], warnings


def term(name: str) -> str:
    return "constant" if name == "1" else name


def equation(fit: Estimate) -> str:
    first, *others = [
        value if name == "1" else f"{value} {name}"
        for value, name in zip(coefficients(fit)[0], fit.names, strict=True)
    ]
    rest = "".join(f" - {other[1:]}" if other[0] == "-" else f" + {other}" for other in others)
    variables = zip([*fit.data.x_names, fit.data.y_name], fit.data.units, strict=True)
    units = "".join(f", with {name} in {unit}" for name, unit in variables if unit)
    return f"{fit.data.y_name} = {first}{rest}{units}"


def heading(fit: Estimate) -> str:
    method = "Least absolute errors" if fit.absolute else "Least squares"
    dropped = f" ({fit.dropped:,} left out for a missing value)" if fit.dropped else ""
    return f"{method}, n = {fit.n:,}{dropped}"


def table(fit: Estimate) -> list[list[str]]:
    columns = [
        ["term", *map(term, fit.names)],
        ["coefficient", *coefficients(fit)[0]],
    ]
    if not fit.absolute:
        columns.append(["standard error", *(number(error, 3) for error in fit.std_errors)])
    return [list(row) for row in zip(*columns, strict=True)]


def notes(fit: Estimate) -> list[str]:
    if fit.absolute:
        lines = [f"Sum of absolute errors L = {number(fit.absolute_error)}"]
    else:
        label = "R²" if fit.has_constant else "R² (uncentred, as there is no constant)"
        lines = [
            f"Sum of squared errors R = {number(fit.rss)}",
            f"{label} = {number(fit.r_squared)}",
        ]
        if math.isnan(fit.r_squared):
            lines.append("y does not vary, so there is no spread for R² to measure.")
        if fit.n == len(fit.beta):
            lines.append("With one point for each coefficient, none is left to estimate errors.")
    return lines + coefficients(fit)[1]


def number(value: float, digits: int = DIGITS) -> str:
    return "undefined" if math.isnan(value) else f"{value:.{digits}g}"


def as_text(fit: Estimate) -> str:
    rows = table(fit)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows
    ]
    return "\n".join([heading(fit), equation(fit), "", *lines, "", *notes(fit)])


def as_html(fit: Estimate) -> str:
    def text(words: str) -> str:
        # MathJax would typeset $…$ or \(…\) in a name, but it does not look across elements.
        return escape(words).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")

    header, *rows = table(fit)
    head = "".join(f'<th scope="col">{text(cell)}</th>' for cell in header)
    body = "".join(f"<tr>{''.join(f'<td>{text(c)}</td>' for c in row)}</tr>" for row in rows)
    return (
        f"<div><p>{text(heading(fit))}<br><strong>{text(equation(fit))}</strong></p>"
        f'<table style="margin-left: 0"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
        f"<p>{'<br>'.join(map(text, notes(fit)))}</p></div>"
    )
