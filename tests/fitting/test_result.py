"""What a fit reports, in numbers, words and pictures."""

import math
import pickle

import nbformat
import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from matplotlib.figure import Figure
from nbclient import NotebookClient

from lessons_lib.fitting import FitError, fit, fit_l1
from lessons_lib.maths import bases

X, Y = [0, 1, 2, 3], [1, 2, 2, 4]
ODD_NAME = r"<b>cost</b> $\frac$ & more"


def test_the_summary():
    assert repr(fit([*X, None], [*Y, 9], drop_missing=True)).splitlines() == [
        "Least squares, n = 4 (1 left out for a missing value)",
        "y = 0.9 + 0.9 x",
        "",
        "term      coefficient  standard error",
        "constant          0.9           0.495",
        "x                 0.9           0.265",
        "",
        "Sum of squared errors R = 0.7",
        "R² = 0.852632",
    ]


def test_absolute_errors_claim_no_standard_errors():
    result = fit_l1(X, Y)
    assert np.isnan(result.std_errors).all()
    assert "standard error" not in repr(result)
    assert "L = 1" in repr(result)


def test_no_freedom_left():
    result = fit([0, 1], [1, 3])
    assert result.beta.tolist() == [1, 2]
    assert np.isnan(result.std_errors).all()
    assert "undefined" in repr(result)


def test_no_constant():
    result = fit([1, 2, 3], [10, 11, 10], bases.polynomial(1, intercept=False))
    assert result.beta.tolist() == [31 / 7]
    assert result.r_squared == pytest.approx(1922 / 2247, rel=1e-15)
    assert "uncentred" in repr(result)


def test_a_constant_of_the_users_own_centres_r_squared():
    assert fit(X, Y, bases.functions(np.ones_like, np.abs)).r_squared == pytest.approx(81 / 95)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("level", [0, 0.1, -1e300])
def test_constant_y(level):
    result = fit(X, [level] * 4)
    assert (result.a, result.b, result.rss) == (0, level, 0)
    assert math.isnan(result.r_squared)
    assert "y does not vary" in repr(result)


def test_no_relation_has_r_squared_0():
    assert fit([0.1, 0, -0.1], [0.3, 0.7, 0.3]).r_squared == 0


def test_only_a_line_has_a_and_b():
    result = fit(X, Y, bases.polynomial(2))
    assert not hasattr(result, "a")
    with pytest.raises(FitError, match="Use .beta"):
        _ = result.b


def test_a_fit_is_not_changed_by_its_caller():
    x, y = np.array(X, float), np.array(Y, float)
    result = fit(x, y)
    x[:] = y[:] = 0
    assert result.r_squared == pytest.approx(81 / 95)
    with pytest.raises(ValueError, match="read-only"):
        result.residuals[0] = 0
    assert pickle.loads(pickle.dumps(result)).predict(9) == 9


def test_names_stay_text_in_html():
    page = BeautifulSoup(fit(pd.Series(X, name=ODD_NAME), Y)._repr_html_(), "html.parser")
    assert page.find("b") is None
    assert ODD_NAME in [cell.get_text() for cell in page.find_all("td")]
    assert max(text.count("$") for text in page.strings) == 1


def test_the_plots_draw_the_fit_and_keep_names_as_text():
    result = fit(pd.Series(X, name=ODD_NAME), pd.Series(Y, name=ODD_NAME))
    figure = Figure()
    top, bottom = figure.subplots(2)
    points, curve = result.plot(top).lines
    assert points.get_ydata().tolist() == Y
    assert curve.get_ydata() == pytest.approx(0.9 + 0.9 * curve.get_xdata())
    assert result.plot_residuals(bottom).lines[0].get_ydata() == pytest.approx(
        [0.1, 0.2, -0.7, 0.4]
    )
    figure.draw_without_rendering()  # would raise if \frac were read as mathematics
    assert top.get_xlabel() == ODD_NAME


def test_several_factors_are_plotted_against_the_fitted_values():
    result = fit(np.column_stack([X, [1, 0, 0, 5]]), Y)
    ax = result.plot(Figure().subplots())
    assert ax.lines[0].get_xdata() == pytest.approx(Y - result.residuals)
    assert ax.get_xlabel() == "fitted y"


def test_a_plot_shows_once_in_a_notebook():
    start = f"from lessons_lib.fitting import fit\nf = fit({X}, {Y})\n"
    cells = map(nbformat.v4.new_code_cell, [start + "f.plot()", "f.plot_residuals()"])
    notebook = NotebookClient(nbformat.v4.new_notebook(cells=list(cells))).execute()
    for cell in notebook.cells:
        assert sum("image/png" in output.get("data", {}) for output in cell.outputs) == 1
