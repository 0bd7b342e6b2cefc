"""Least Squares, Live: the library behind the lessons."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from lessons_lib.data import datasets
from lessons_lib.data.tables import read_table
from lessons_lib.fitting import Fit, FitError, fit, fit_l1
from lessons_lib.maths import bases

if TYPE_CHECKING:
    from lessons_lib import explore

__all__ = ["Fit", "FitError", "bases", "datasets", "explore", "fit", "fit_l1", "read_table"]


def __getattr__(name: str) -> ModuleType:
    """A script that only fits should not wait for the widget libraries to load."""
    if name != "explore":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module("lessons_lib.explore")
