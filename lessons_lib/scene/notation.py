"""Numbers as a book prints them: −2.5 and 5.107 × 10⁷."""

import math

RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def raised(power: int) -> str:
    return str(power).translate(RAISED)


def printed(value: float, number_format: str) -> str:
    """`format(value, number_format)`, with a true minus sign and a true power of ten."""
    mantissa, _, power = format(value or 0, number_format).partition("e")  # no −0
    mantissa = mantissa.removesuffix(".").replace("-", "−")
    return f"{mantissa} × 10{raised(int(power))}" if power else mantissa


def four_digits(value: float) -> str:
    """A number to four significant digits, or a dash if there is none."""
    if not math.isfinite(value):
        return "—"
    if 9999.5 <= abs(value) < 9999500:
        return printed(float(f"{value:.4g}"), ".0f")
    return printed(value, "#.4g")
