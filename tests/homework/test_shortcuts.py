import pytest
from IPython.core.inputtransformer2 import TransformerManager

from lessons_lib.homework.shortcuts import shortcut

SET_UP = "import numpy as np\nfrom lessons_lib import datasets, explore, fit"


def tool(cells):
    return shortcut(["a"], map(TransformerManager().transform_cell, [SET_UP, *cells.split("\n\n")]))


@pytest.mark.parametrize(
    "cells",
    [
        "a = fit(x, y).a",
        "best = fit(x, y)\n\na = float(best.a)",
        "a, b = np.polyfit(x, y, 1)",
        "from numpy.linalg import lstsq as solve\na = solve(X, y)[0]",
        "from numpy import *\na = polyfit(x, y, 1)",
        "from lessons_lib.maths.formulas import slope as a",
        "import lessons_lib.maths as m\na = lambda x, y: m.formulas.slope(x, y)",
        "def a():\n    from scipy import stats\n    r = stats.linregress(x, y)\n    return r",
        "def a(x, y):\n    return helper(x, y)\n\ndef helper(x, y):\n    return fit(x, y).a",
        "a = []\nfor v in fit(x, y).beta:\n    a.append(v)",
        "a = np.zeros(2)\na[0] = fit(x, y).a\na[1] = 3",
        "a = 0\na += explore.line(x, y).x[0]",
        "%%time\na = fit(x, y).a",
        "if True:\n    a = np.polyfit(x, y, 1)\nelse:\n    a = 0",
        "try:\n    a = np.polyfit(x, y, 1)\nexcept ValueError:\n    a = 0",
    ],
)
def test_an_answer_taken_from_a_fitter_is_found(cells):
    assert tool(cells)


@pytest.mark.parametrize(
    "cells",
    [
        "a = 1.5\nprint(a, fit(x, y).a)  # not np.polyfit",
        "a = fit(x, y).a\n\na = x @ y / (x @ x)",
        "class Line:\n    def fit(self, x, y):\n        return x @ y\na = Line().fit(x, y)",
        "a = 1.5\n\ntheirs = np.polyfit(x, y, 1)\nassert np.isclose(a, theirs[0])",
        "f = fit(x, y)\n\ndef a(f):\n    return f(1)",
        "w = explore.line(x, y)\na = [w * 2 for w in x]",
        "pinv = np.linalg.inv(X.T @ X) @ X.T\na = pinv @ y",
        "def fit(x, y):\n    return x @ y\na = fit(x, y)",
        "def a(n):\n    return a(n - 1) if n else 0",
        "a = np.linalg.solve(X.T @ X, X.T @ datasets.hubble().velocity)",
        "a = (\n\na = 2",
    ],
)
def test_honest_work_is_left_alone(cells):
    assert not tool(cells)
