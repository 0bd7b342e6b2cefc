"""Bases: the functions φ₀, φ₁, … whose values at the data are the columns of X."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib.maths.arrays import Matrix, Vector
from lessons_lib.maths.errors import FitError

Function = Callable[[Vector], ArrayLike]

MAX_DEGREE = 25
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def bracketed(variable: str) -> str:
    """A name as it must stand in a product: T as it is, but (T - T0) and (1/T)."""
    return variable if variable.isidentifier() else f"({variable})"


def in_full(number: float) -> str:
    """The shortest text that reads back as exactly this float."""
    return repr(float(number)).removesuffix(".0")


@dataclass(frozen=True)
class Powers:
    """xᵏ for each k in a range."""

    powers: range

    def names(self, variables: Sequence[str]) -> list[str]:
        x = variables[0]
        plain = {0: "1", 1: x}
        return [plain.get(k, bracketed(x) + str(k).translate(SUPERSCRIPTS)) for k in self.powers]

    def columns(self, x: Vector) -> list[Vector]:
        return [x**k for k in self.powers]


@dataclass(frozen=True)
class Wave:
    """cos(2πx/T) and sin(2πx/T)."""

    period: float

    def names(self, variables: Sequence[str]) -> list[str]:
        angle = f"2π {bracketed(variables[0])}"
        if self.period != 1:
            angle += f"/{in_full(self.period)}"
        return [f"cos({angle})", f"sin({angle})"]

    def columns(self, x: Vector) -> list[Vector]:
        # Whole periods come off first, exactly, or a large x would leave no digits for the phase.
        angle = 2 * np.pi * (np.fmod(x, self.period) / self.period)
        return [np.cos(angle), np.sin(angle)]


@dataclass(frozen=True)
class Custom:
    """One function of the user's."""

    function: Function
    name: str

    def names(self, variables: Sequence[str]) -> list[str]:
        return [f"{self.name}({', '.join(variables)})"]

    def columns(self, x: Vector) -> list[Vector]:
        try:
            with np.errstate(all="ignore"):
                values = np.asanyarray(self.function(x.copy()))
        except Exception as error:
            raise FitError(
                f"The function {self.name} raised {type(error).__name__}: {error}. It is given "
                "all the x as one array, so use numpy: np.sqrt for math.sqrt, np.where for if."
            ) from error
        if values.dtype.kind not in "biuf" or values.shape not in [(), (len(x),), (len(x), 1)]:
            raise FitError(f"The function {self.name} must return one real number for each x.")
        return [np.full(len(x), np.ma.filled(values.astype(float), np.nan).ravel())]


@dataclass(frozen=True)
class Factors:
    """Each column of a table, as it is."""

    intercept: bool

    def names(self, variables: Sequence[str]) -> list[str]:
        return ["1", *variables] if self.intercept else list(variables)

    def columns(self, x: Matrix) -> list[Vector]:
        columns = list(np.atleast_2d(x.T))
        return [np.ones(len(x)), *columns] if self.intercept else columns


Part = Powers | Wave | Custom | Factors


@dataclass(frozen=True)
class Basis:
    """A list of functions. Adding two bases puts their columns side by side."""

    parts: tuple[Part, ...]

    def __add__(self, other: "Basis") -> "Basis":
        return Basis(self.parts + other.parts) if isinstance(other, Basis) else NotImplemented

    def names(self, variables: Sequence[str] = ("x",)) -> tuple[str, ...]:
        """What each column is called, given what the variables are called."""
        return tuple(name for part in self.parts for name in part.names(variables))

    def matrix(self, x: ArrayLike) -> Matrix:
        """The design matrix X, with φₖ(xᵢ) in row i and column k."""
        values = np.array(x, dtype=float, ndmin=1)
        return np.column_stack([column for part in self.parts for column in part.columns(values)])


def polynomial(degree: int, *, intercept: bool = True) -> Basis:
    """1, x, x², … up to this degree. Without the intercept the curve passes through the origin."""
    lowest = 0 if intercept else 1
    if not (isinstance(degree, Integral) and lowest <= degree <= MAX_DEGREE):
        raise FitError(
            f"The degree must be a whole number from {lowest} to {MAX_DEGREE}, not {degree!r}."
        )
    return Basis((Powers(range(lowest, degree + 1)),))


def seasonal(*periods: float) -> Basis:
    """A cosine and a sine for each period, in the units of x. Add polynomial(0) for a constant."""
    if not periods or not all(isinstance(T, Real) and 0 < T < np.inf for T in periods):
        raise FitError(
            "Give periods as positive numbers, such as seasonal(12) or seasonal(1, 0.5)."
        )
    return Basis(tuple(Wave(float(T)) for T in periods))


def functions(*phis: Function, **named: Function) -> Basis:
    """Exactly these columns. A keyword names its column: functions(np.log, decay=lambda x: …)."""
    labelled = [(getattr(phi, "__name__", ""), phi) for phi in phis] + list(named.items())
    if not labelled or not all(callable(phi) for _, phi in labelled):
        raise FitError("Give the functions themselves, such as functions(np.sqrt, np.log).")
    return Basis(
        tuple(
            Custom(phi, f"φ{k}" if name in ("", "<lambda>") else name)
            for k, (name, phi) in enumerate(labelled)
        )
    )


def factors(*, intercept: bool = True) -> Basis:
    """A constant, then each column of a table: the best plane or hyperplane."""
    return Basis((Factors(bool(intercept)),))
