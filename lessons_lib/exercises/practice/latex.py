"""Numbers, matrices, equations and tables as Markdown with mathematics."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

LINE_LENGTH = 24  # symbols that fit on one line of a phone


def tex(value: Any) -> str:
    """A number, a vector as a column, or a matrix. Text is taken to be TeX already."""
    if isinstance(value, str):
        return value
    if np.ndim(value) == 0:
        return f"{round(float(value), 9) + 0:.9g}"  # adding 0 turns −0 into 0
    rows = (" & ".join(map(tex, np.atleast_1d(row))) for row in value)
    return r"\begin{pmatrix} " + r" \\ ".join(rows) + r" \end{pmatrix}"


def factor(value: float) -> str:
    """A number that is multiplied or subtracted: in brackets if it is negative."""
    return f"({tex(value)})" if value < 0 else tex(value)


def point(coordinates: Iterable[float]) -> str:
    return f"({', '.join(map(tex, coordinates))})"


def added(terms: Iterable[tuple[float, str]]) -> str:
    """A sum of coefficients times symbols, as people write it: x − 3, not 1x + −3."""
    text = ""
    for coefficient, symbols in terms:
        if coefficient:
            is_implied = abs(coefficient) == 1 and symbols
            size = "" if is_implied else tex(abs(coefficient))
            dot = r" \cdot " if size and re.match(r"[\d(]", symbols) else " "
            text += f" {'-' if coefficient < 0 else '+'} " + (size + dot + symbols).strip()
    return text.removeprefix(" + ").strip() or "0"


def equation(*sides: Any) -> str:
    """A displayed chain of equal things, with a line for each if it is long."""
    first, *rest = dict.fromkeys(map(tex, sides))
    line = " = ".join([first, *rest])
    if len(rest) > 1 and width(line) > LINE_LENGTH:
        start = rf"& {first} \\" if width(first + rest[0]) > LINE_LENGTH else first
        rows = r" \\ ".join(f"&= {side}" for side in rest)
        # Of TeX's ways to align lines, the printed sheet's converter knows this one.
        line = rf"\begin{{split}} {start} {rows} \end{{split}}"
    return f"\n\n$${line}$$\n\n"


def width(formula: str) -> int:
    """Roughly how many symbols wide a formula is."""
    first_rows = re.sub(r"\\\\.*?\\end\{pmatrix\}", "(..)", formula)  # wide brackets
    return len(re.sub(r"\\begin\{pmatrix\}|\\[a-zA-Z]+|[\s{}^_]", "", first_rows))


def data_table(rows: Mapping[str, Any], with_sums: bool = False) -> str:
    """A row for each quantity, and a column for each point."""
    count = len(next(iter(rows.values())))
    lines = [["$i$", *map(str, range(1, count + 1))], ["--:"] * (count + 1)]
    lines += [[f"${name}$", *(f"${tex(v)}$" for v in values)] for name, values in rows.items()]
    if with_sums:
        sums = ["sum", "--:", *(f"${tex(sum(values))}$" for values in rows.values())]
        lines = [[*line, total] for line, total in zip(lines, sums, strict=True)]
    return "\n\n" + "\n".join(f"| {' | '.join(line)} |" for line in lines) + "\n\n"


def solved(name: str, matrix: Any, right_side: Any) -> str:
    """The solution of two equations, by the inverse of their 2 × 2 matrix."""
    (p, q), (r, s) = matrix
    adjugate, scale = np.array([[s, -q], [-r, p]]), rf"\frac{{1}}{{{tex(p * s - q * r)}}}"
    return (
        f"The determinant is ${determinant(matrix)} = {tex(p * s - q * r)}$. To invert a 2 × 2 "
        "matrix, swap its diagonal entries, change the signs of the other two, and divide by the "
        "determinant."
    ) + equation(
        name,
        f"{scale} {tex(adjugate)} {tex(right_side)}",
        f"{scale} {tex(adjugate @ right_side)}",
        np.linalg.solve(matrix, right_side),
    )


def determinant(matrix: Any) -> str:
    (p, q), (r, s) = matrix
    return rf"{factor(p)} \cdot {factor(s)} - {factor(q)} \cdot {factor(r)}"
