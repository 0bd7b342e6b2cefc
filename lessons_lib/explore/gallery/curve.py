"""The best curve in any basis, with nothing added."""

from lessons_lib.explore.curve_fit import CurveFit
from lessons_lib.explore.explorer import explorer

curve = explorer(CurveFit)
