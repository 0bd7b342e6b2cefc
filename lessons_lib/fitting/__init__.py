"""`fit` and `fit_l1`: from whatever the user has to a result they can read."""

from lessons_lib.fitting.fitters import fit, fit_l1
from lessons_lib.fitting.result import Fit
from lessons_lib.maths.errors import FitError

__all__ = ["Fit", "FitError", "fit", "fit_l1"]
