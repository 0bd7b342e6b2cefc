"""A fit's summary, as text and as HTML."""

import math
from html import escape

from lessons_lib.fitting.equation import DIGITS, MOST_DIGITS, coefficients, equation
from lessons_lib.fitting.estimate import Estimate


def term(name: str) -> str:
    return "constant" if name == "1" else name


def heading(fit: Estimate) -> str:
    method = "Least squares" if fit.weights is None else "Weighted least squares"
    if fit.absolute:
        method = "Least absolute errors"
    ridge = f", ridge λ = {number(fit.ridge)}" if fit.ridge else ""
    dropped = f" ({fit.dropped:,} left out for a missing value)" if fit.dropped else ""
    return f"{method}{ridge}, n = {fit.n:,}{dropped}"


def table(fit: Estimate) -> list[list[str]]:
    columns = [
        ["term", *map(term, fit.names)],
        ["coefficient", *coefficients(fit)[0]],
    ]
    if not (fit.absolute or fit.ridge):
        columns.append(["standard error", *(number(error, 3) for error in fit.std_errors)])
    return [list(row) for row in zip(*columns, strict=True)]


def notes(fit: Estimate) -> list[str]:
    if fit.absolute:
        lines = [f"Sum of absolute errors L = {number(fit.absolute_error)}"]
    else:
        total = "Sum" if fit.weights is None else "Weighted sum"
        label = "R²" if fit.has_constant else "R² (uncentred, as there is no constant)"
        lines = [
            f"{total} of squared errors R = {number(fit.rss)}",
            f"{label} = {number(fit.r_squared)}",
        ]
        if math.isnan(fit.r_squared):
            lines.append("y does not vary, so there is no spread for R² to measure.")
        if not (fit.freedom or fit.ridge):
            lines.append("With one point for each coefficient, none is left to estimate errors.")
    if DIGITS + coefficients(fit)[1] > MOST_DIGITS:
        lines.append(
            "The table's terms need many digits. To compute, use the equation or .predict."
        )
    return lines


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
