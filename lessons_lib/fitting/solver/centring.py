"""The same curves in a better basis, and the exact way back.

Far from the origin 1, x, x², … are almost parallel columns. The powers of u = x / unit − centre
span the same polynomials and are far apart. The unit is a power of two and the centre a whole
number, so u is found without rounding and the way back needs only integers.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lessons_lib.fitting.solver.double_double import Pair, multiply, two_sum
from lessons_lib.maths.arrays import Matrix, Vector
from lessons_lib.maths.bases import Basis, Factors, Part, Powers, Wave, bracketed, in_full

EPSILON = 2.0**-52
COMPUTED = 1e-10  # columns of cosines or logarithms closer than this leave under six digits
FIXED_POINT = 400  # binary places that hold every digit of a coefficient in the centred basis


def exponent(size: float) -> int:
    """The e for which size / 2ᵉ lies between ½ and 1."""
    return math.frexp(size)[1]


@dataclass(frozen=True)
class Scaling:
    """u = x / 2^power − centre, with a whole-number centre, so that u lies within about ±16."""

    power: int
    centre: int
    magnitude: float  # log₁₀ of the largest |x|, in those units

    @classmethod
    def of(cls, x: Vector, centred: bool = True) -> "Scaling":
        low, high = float(x.min()), float(x.max())
        middle = low / 2 + high / 2 if centred else 0.0
        power = exponent(max(high - middle, middle - low) or high) - 4
        farthest = max(math.ldexp(max(high, -low), -power), 1)
        return cls(power, round(math.ldexp(middle, -power)), math.log10(farthest))

    def scale(self, x: Vector) -> Vector:
        return np.ldexp(x, -self.power)

    def apply(self, x: Vector) -> Pair:
        return two_sum(self.scale(x), -float(self.centre))

    def shifted(self, variable: str) -> str:
        """u in the variable's own units, as text: "x - 2005"."""
        if not self.centre:
            return variable
        middle = in_full(math.ldexp(abs(self.centre), self.power))
        return f"{bracketed(variable)} {'-' if self.centre > 0 else '+'} {middle}"


class CentredPowers:
    """1, u, u², …, or x, xu, xu², … for a polynomial with no constant."""

    def __init__(self, part: Powers, x: Vector) -> None:
        self.part, self.scaling = part, Scaling.of(x)
        count, shift = range(len(part.powers)), -self.scaling.centre
        # The binomial theorem: uᵏ = Σⱼ C(k, j) (−centre)ᵏ⁻ʲ (x / unit)ʲ.
        self.transition = [[math.comb(k, j) * shift ** max(k - j, 0) for k in count] for j in count]
        self.powers = [k * self.scaling.power for k in part.powers]
        self.magnitudes = [k * self.scaling.magnitude for k in part.powers]
        self.uncertainty = [0.0 for _ in count]

    def names(self, variables: Sequence[str]) -> list[str]:
        u = self.scaling.shifted(variables[0])
        powers = [bracketed(u), *Powers(range(2, len(self.powers))).names([u])]
        if self.part.powers[0]:
            x = bracketed(variables[0])
            return [x, *(f"{x} {power}" for power in powers)][: len(self.powers)]
        return ["1", *powers][: len(self.powers)]

    def columns(self, x: Vector) -> list[Pair]:
        u, zeros = self.scaling.apply(x), np.zeros(len(x))
        columns = [Pair(self.scaling.scale(x), zeros)] if self.part.powers[0] else [constant(x), u]
        while len(columns) < len(self.powers):
            columns.append(multiply(columns[-1], u))
        return columns[: len(self.powers)]


class CentredColumns:
    """Any other part of a basis: each column rescaled, and centred if a constant leads them."""

    def __init__(self, part: Part, x: Matrix) -> None:
        self.part, columns = part, part.columns(x)
        self.transition = np.eye(len(columns), dtype=int).tolist()
        if isinstance(part, Factors) and part.intercept:
            self.scalings = [Scaling(0, 0, 0), *map(Scaling.of, columns[1:])]
            self.transition[0][1:] = [-scaling.centre for scaling in self.scalings[1:]]
        else:
            self.scalings = [Scaling.of(column, centred=False) for column in columns]
        self.powers = [scaling.power for scaling in self.scalings]
        self.magnitudes = [scaling.magnitude for scaling in self.scalings]
        if isinstance(part, Wave):
            uncertainty = [COMPUTED + 4 * EPSILON * abs(x).max() / part.period] * 2
        else:
            share = 2 * EPSILON if isinstance(part, Factors) else COMPUTED
            uncertainty = [share * abs(column).max() for column in columns]
        self.uncertainty = list(np.ldexp(uncertainty, [-power for power in self.powers]))

    def names(self, variables: Sequence[str]) -> list[str]:
        names = zip(self.scalings, self.part.names(variables), strict=True)
        return [f"({scaling.shifted(name)})" if scaling.centre else name for scaling, name in names]

    def columns(self, x: Matrix) -> list[Pair]:
        return list(map(Scaling.apply, self.scalings, self.part.columns(x)))


def constant(x: Vector) -> Pair:
    return Pair(np.ones(len(x)), np.zeros(len(x)))


class CentredBasis:
    """A basis centred on some x. Its columns Z and the user's X have the same span.

    Zc = Xβ when βⱼ = (transition @ c)ⱼ / 2^powersⱼ. `uncertainty` says how far an entry in each
    column of Z may be from what the user meant, because the numbers it came from were rounded.
    """

    def __init__(self, basis: Basis, x: Matrix) -> None:
        self.parts = [
            CentredPowers(part, x) if isinstance(part, Powers) else CentredColumns(part, x)
            for part in basis.parts
        ]
        self.powers = np.array([power for part in self.parts for power in part.powers], np.intc)
        self.uncertainty = np.array([size for part in self.parts for size in part.uncertainty])
        first = basis.parts[0]
        self.leads_with_one = (
            first.powers[0] == 0 if isinstance(first, Powers) else first == Factors(intercept=True)
        )
        self.transition = np.zeros((len(self.uncertainty), len(self.uncertainty)), dtype=object)
        start = 0
        for part in self.parts:
            end = start + len(part.transition)
            self.transition[start:end, start:end] = part.transition
            start = end

    def names(self, variables: Sequence[str]) -> tuple[str, ...]:
        """What each column j of Z is called, once it is multiplied by 2^powersⱼ."""
        return tuple(name for part in self.parts for name in part.names(variables))

    def transition_rows(self) -> Pair:
        """`transition`, to 32 digits."""
        high = self.transition.astype(float)
        return Pair(high, (self.transition - np.frompyfunc(int, 1, 1)(high)).astype(float))

    def magnitudes(self) -> Vector:
        """log₁₀ of the largest entry in each column j of X, over 2^powersⱼ."""
        return np.concatenate([part.magnitudes for part in self.parts])

    def columns(self, x: Matrix) -> Pair:
        """Zᵀ: a row for each column of Z, which keeps each column together in memory."""
        highs, lows = zip(*(pair for part in self.parts for pair in part.columns(x)), strict=True)
        return Pair(np.array(highs), np.array(lows))

    def uncentre(self, c: Pair, offset: float) -> Vector:
        """transition @ c with `offset` added to c₀, in whole numbers: terms cancel unrounded."""
        whole = [int(high) + int(low) for high, low in np.ldexp(c, FIXED_POINT).T.tolist()]
        whole[0] += int(math.ldexp(offset, FIXED_POINT))
        exact = self.transition.dot(np.array(whole, object))
        return np.array([value / 2**FIXED_POINT for value in exact])
