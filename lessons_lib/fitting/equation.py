"""A fit's equation, with the digits and the form that it needs to give the curve when typed in."""

import math
from collections.abc import Sequence

import numpy as np

from lessons_lib.fitting.estimate import Estimate
from lessons_lib.fitting.solver.centring import EPSILON
from lessons_lib.maths.arrays import Vector
from lessons_lib.maths.bases import bracketed, in_full

DIGITS, MOST_DIGITS = 6, 15


def equation(fit: Estimate) -> str:
    """In the user's basis, unless its terms cancel too much: then x is measured from its middle."""
    names, (values, cancelled) = fit.names, coefficients(fit)
    if DIGITS + cancelled > MOST_DIGITS:
        centred_values, left = centred_coefficients(fit)
        if left < cancelled:
            names = fit.curve.basis.names(fit.data.x_names)
            values, cancelled = centred_values, left
    first, *others = [
        value if name == "1" else f"{value} {factor(name, fit.data.x_names)}"
        for value, name in zip(values, names, strict=True)
    ]
    rest = "".join(f" - {other[1:]}" if other[0] == "-" else f" + {other}" for other in others)
    variables = zip([*fit.data.x_names, fit.data.y_name], fit.data.units, strict=True)
    units = "".join(f", with {name} in {unit}" for name, unit in variables if unit)
    # Columns that are all but dependent cancel in any form, in more digits than float64 has.
    hopeless = cancelled > 13 and cancelled > cancelled_digits(abs(fit.y), fit) + 1
    warning = " (only roughly, as these terms cancel: use .predict)" if hopeless else ""
    return f"{fit.data.y_name} = {first}{rest}{units}{warning}"


def factor(name: str, variables: Sequence[str]) -> str:
    return bracketed(name) if name in variables else name


def coefficients(fit: Estimate) -> tuple[list[str], int]:
    """β as text, and the number of digits in which its terms cancel. They get that many more.

    A term too small to see, which rounding in the last bit of y would explain, is shown as 0.
    """
    with np.errstate(all="ignore"):
        terms = abs(fit.beta) * abs(fit.basis.matrix(fit.x[fit.used])).max(axis=0)
        noise = 2 * EPSILON * abs(fit.y[fit.used]).max() * math.sqrt(fit.n)
        unseen = (terms < 1e-9 * spread(fit)) & (abs(fit.beta) <= fit.curve.sensitivity(noise))
    cancelled = cancelled_digits(terms, fit)
    return written(np.where(unseen, 0.0, fit.beta), cancelled), cancelled


def centred_coefficients(fit: Estimate) -> tuple[list[str], int]:
    """The same for the centred basis, in the user's units."""
    curve = fit.curve
    c = curve.c.high.copy()
    c[0] += curve.offset
    with np.errstate(all="ignore"):
        sizes = abs(curve.basis.columns(fit.x[fit.used]).high).max(axis=1)
        terms = np.ldexp(abs(c) * sizes, curve.power)
        values = np.ldexp(c, curve.power - curve.basis.powers)
    cancelled = cancelled_digits(terms, fit)
    return written(np.where(terms < 1e-12 * spread(fit), 0.0, values), cancelled), cancelled


def spread(fit: Estimate) -> float:
    """The range of heights that the equation must resolve, less any that the fit ignores."""
    heights = fit.y[fit.used]
    if fit.absolute:
        heights = np.clip(heights, fit.fitted.min(), fit.fitted.max())
    return float(heights.max()) - float(heights.min()) or float(abs(heights).max()) or 1.0


def cancelled_digits(terms: Vector, fit: Estimate) -> int:
    with np.errstate(all="ignore"):
        return int(math.log10(max(np.nan_to_num(terms / spread(fit)).max(), 1)))


def written(values: Vector, cancelled: int) -> list[str]:
    digits = DIGITS + cancelled
    return [f"{v:.{digits}g}" if digits <= MOST_DIGITS else in_full(v) for v in values.tolist()]
