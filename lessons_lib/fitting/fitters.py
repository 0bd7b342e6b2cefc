"""`fit` and `fit_l1`, and the reasons for which a basis and some data have no best fit."""

from numbers import Real

import numpy as np

from lessons_lib.fitting.conversion import MAX_ENTRIES
from lessons_lib.fitting.estimate import constant_column
from lessons_lib.fitting.inputs import MAX_COLUMNS, Observations, observations
from lessons_lib.fitting.result import LINE, Fit
from lessons_lib.fitting.solver.centring import CentredBasis
from lessons_lib.fitting.solver.fitted_curve import Curve
from lessons_lib.fitting.solver.loss import Loss
from lessons_lib.fitting.solver.refined_qr import DependentColumns
from lessons_lib.maths.arrays import Matrix, Vector
from lessons_lib.maths.bases import Basis, Custom, Powers, Wave, factors
from lessons_lib.maths.errors import FitError

MAX_L1_ENTRIES = 1_000_000


def fit(
    x: object,
    y: object,
    basis: Basis | None = None,
    *,
    weights: object = None,
    ridge: float = 0,
    drop_missing: bool = False,
) -> Fit:
    """The least-squares fit of y on x: a line, or a plane if x is a table, or any `basis`.

    It minimises Σ wᵢεᵢ² + λ Σ βₖ², where w is `weights` and λ is `ridge`. The second sum leaves
    out the constant.

    >>> fit([0, 1, 2], [1, 3, 5]).equation
    'y = 1 + 2 x'
    """
    return best_fit(observations(x, y, drop_missing, weights), basis, absolute=False, ridge=ridge)


def fit_l1(x: object, y: object, basis: Basis | None = None, *, drop_missing: bool = False) -> Fit:
    """The fit with the least sum of absolute errors. Where several tie, this is one of them."""
    return best_fit(observations(x, y, drop_missing), basis, absolute=True)


def best_fit(data: Observations, basis: Basis | None, absolute: bool, ridge: float = 0) -> Fit:
    if basis is None:
        basis = LINE if data.x.ndim == 1 else factors()
    require_basis(basis)
    if isinstance(ridge, bool) or not (isinstance(ridge, Real) and 0 <= ridge < np.inf):
        raise FitError(
            f"ridge must be one number, 0 or more, such as ridge=0.1, not {ridge!r:.60}."
        )
    p = len(basis.names(data.x_names))
    check_size(len(data.y), p, MAX_L1_ENTRIES if absolute else MAX_ENTRIES)
    used = data.without_zero_weights()
    check_basis(basis, used.x)
    penalties = None
    if ridge:
        penalties = np.full(p, float(ridge))
        if (constant := constant_column(basis, used)) is not None:
            penalties[constant] = 0
    else:
        check_enough_points(basis, used, p)
    with np.errstate(all="ignore"):
        centred = CentredBasis(basis, used.x)
        try:
            curve = Curve(centred, used.x, used.y, Loss(absolute, used.weights, penalties))
        except DependentColumns as error:
            if ridge:
                raise FitError(
                    f"The columns depend on each other, or nearly so, and ridge={float(ridge):g} "
                    "is too small beside them to choose one fit. Use a larger ridge, or centre "
                    "and scale the predictors."
                ) from None
            raise FitError(why_dependent(error.combination, centred, basis, used)) from None
        except OverflowError:
            raise FitError(
                "A coefficient, or a step on the way to it, lies outside 1e-308 to 1e308, the "
                "range of float64. Use units that bring x and y nearer to 1, or a lower degree."
            ) from None
    return Fit(data, basis, curve, float(ridge))


def require_basis(basis: object) -> None:
    if not isinstance(basis, Basis | None):
        raise FitError("The third argument must be a basis, such as bases.polynomial(2).")


def check_size(n: int, p: int, limit: int) -> None:
    if p > MAX_COLUMNS:
        raise FitError(f"The basis has {p} columns, and the limit is {MAX_COLUMNS}.")
    if n * p > limit:
        raise FitError(
            f"{n:,} points and {p} columns make {n * p:,} entries in X, and the limit is "
            f"{limit:,}. Fit a sample of the points, or use fewer columns."
        )


def check_basis(basis: Basis, x: Matrix) -> None:
    if x.ndim > 1 and any(isinstance(part, Powers | Wave) for part in basis.parts):
        raise FitError(
            f"This basis needs one column of x, but x has {x.shape[1]}. "
            "Choose one, or use bases.factors() to fit them all."
        )
    for part in basis.parts:
        if isinstance(part, Custom):
            check_function(part, x)


def check_enough_points(basis: Basis, data: Observations, p: int) -> None:
    x, n = data.x, len(data.y)
    if n < p:
        raise FitError(too_few(basis, p, n, data))
    if x.ndim == 1 and p > 1 and x.max() - 2 * abs(np.spacing(x[0])) <= x.min():
        raise FitError(
            f"All the {data.x_names[0]} values are equal, so no slope is determined. "
            f"At least {p} distinct x are needed."
        )


def too_few(basis: Basis, p: int, distinct: int, data: Observations) -> str:
    found = "there is only 1" if distinct == 1 else f"there are only {distinct}"
    if data.weights is not None:
        found += " with a weight above 0"
    if basis == LINE:
        return f"A line needs 2 points with distinct x, but {found}. Add a point."
    return (
        f"A fit with {p} coefficients needs {p} points with distinct x, but {found}. "
        "Add points, or use fewer terms."
    )


def check_function(part: Custom, x: Matrix) -> None:
    (values,) = part.columns(x)
    if not (finite := np.isfinite(values)).all():
        bad = finite.argmin()
        raise FitError(
            f"The function {part.name} gives {values[bad]} at x = {x[bad]}. "
            "Leave out that point, or choose a function that is defined there."
        )
    # A function such as x − x.mean() would silently become another function in `predict`.
    alone = [part.columns(x[[i]])[0][0] for i in (0, -1)]
    if not (abs(alone - values[[0, -1]]) <= 1e-9 * abs(values).max()).all():
        raise FitError(
            f"The value of {part.name} at one x depends on the other x, so it could not predict. "
            "Work out numbers such as x.mean() beforehand, outside the function."
        )


def why_dependent(
    combination: Vector, centred: CentredBasis, basis: Basis, data: Observations
) -> str:
    """Turn a combination of centred columns that vanishes into the names of the user's own."""
    x, p = data.x, len(combination)
    if x.ndim == 1 and (distinct := len(np.unique(x))) < p:
        return too_few(basis, p, distinct, data)
    if data.weights is not None and data.weights.min() < 1e-16 * data.weights.max():
        return (
            "The points with the largest weights do not determine the fit, and the others weigh "
            "too little beside them to leave reliable digits. Use weights that differ less."
        )
    if basis.parts == (Powers(range(p)),):
        return (
            "The x values are too bunched together for a polynomial of this degree: its "
            "coefficients would have no reliable digits. Lower the degree or spread the points."
        )
    sizes = np.ldexp(abs(basis.matrix(x)).max(axis=0), -centred.powers)
    shares = abs(centred.transition.astype(float) @ combination) * sizes
    last = np.flatnonzero(combination)[-1]
    names = ["the constant" if name == "1" else name for name in basis.names(data.x_names)]
    if sizes[last] <= centred.uncertainty[last]:
        return f"{names[last]} is 0 at every point, so it has no coefficient. Leave it out."
    others = ", ".join(names[k] for k in range(last) if shares[k] > 1e-9 * shares.max())
    return (
        f"These columns depend on each other: {others} and {names[last]}. The last can be made "
        "from the rest, or too nearly so to tell, and no single fit is best. Leave one out."
    )
