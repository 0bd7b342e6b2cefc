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
        "a = getattr(np, 'poly' + 'fit')(x, y, 1)",
    ],
)
def test_an_answer_taken_from_a_fitter_is_found(cells):
    assert tool(cells)


@pytest.mark.parametrize(
    "cells",
    [
        "a = 1.5\nprint(a, fit(x, y).a)  # not np.polyfit",
        "a = fit(x, y).a\n\na = x @ y / (x @ x)",
        "a, theirs = 1.5, fit(x, y).a",
        "def a(x, y):\n    mine = x @ y\n    assert np.isclose(mine, fit(x, y).a)\n    return mine",
        "f = fit(x, y)\n\ndef a(f):\n    return f(1)",
        "f = fit(x, y)\na = [f * 2 for f in x]",
        "def fit(x, y):\n    return x @ y\na = fit(x, y)",
        "def a(n):\n    return a(n - 1) if n else 0",
        "a = np.linalg.solve(X.T @ X, X.T @ datasets.hubble().velocity)",
        "a = (\n\na = 2",
    ],
)
def test_honest_work_is_left_alone(cells):
    assert tool(cells) is None
