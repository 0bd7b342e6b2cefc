"""Least Squares, Live: the library behind the lessons."""

from lessons_lib import explore
from lessons_lib.data import datasets
from lessons_lib.data.tables import read_table
from lessons_lib.fitting import Fit, FitError, fit, fit_l1
from lessons_lib.maths import bases

__all__ = ["Fit", "FitError", "bases", "datasets", "explore", "fit", "fit_l1", "read_table"]
