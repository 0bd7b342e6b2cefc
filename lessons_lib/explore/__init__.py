"""The explorers. Each is a `State` in a short file of its own; docs/explorers.md lists them."""

from lessons_lib.explore.chain_rule import ChainRule
from lessons_lib.explore.curve_fit import CurveFit
from lessons_lib.explore.digits import Digits
from lessons_lib.explore.explorer import Explorer, explorer
from lessons_lib.explore.four_views import FourViews
from lessons_lib.explore.gradient import Gradient
from lessons_lib.explore.line import BestLine
from lessons_lib.explore.plane import Plane
from lessons_lib.explore.polynomials import Polynomials
from lessons_lib.explore.quadratic import QuadraticShape
from lessons_lib.explore.robust import Robust
from lessons_lib.explore.walk import Walk
from lessons_lib.explore.waves import Waves
from lessons_lib.explore.workbench import Workbench
from lessons_lib.explore.your_line import YourLine

gradient = explorer(Gradient)
chain_rule = explorer(ChainRule)
quadratic = explorer(QuadraticShape)
line = explorer(BestLine)
your_line = explorer(YourLine)
four_views = explorer(FourViews)
descent = explorer(Walk)
plane = explorer(Plane)
robust = explorer(Robust)
digits = explorer(Digits)
curve = explorer(CurveFit)
polynomial = explorer(Polynomials)
seasons = explorer(Waves)
your_data = Workbench
