import copy
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from lessons_lib.data import datasets


@pytest.mark.parametrize("load", datasets.ALL.values())
def test_each_set_matches_pandas_and_shows_its_credit(load):
    data = load()
    expected = pd.read_csv(data.path)
    pd.testing.assert_frame_equal(data.to_pandas(), expected, check_dtype=False, rtol=1e-14)
    assert len(data.complete()) == len(expected.dropna())
    assert data.credit in repr(data) and data.credit in data._repr_html_()
    assert data.terms


@pytest.mark.parametrize(
    ("name", "x", "y", "published"),
    [
        ("hubble", ["distance_mpc"], "velocity_km_s", (-40.783649, 454.158441)),
        ("galton", ["midparent_in"], "child_in", (23.9415302, 0.6462906)),
        ("penguins", ["flipper_length_mm"], "body_mass_g", (-5872.09, 50.15)),
        (
            "stackloss",
            ["air_flow", "water_temp", "acid_conc"],
            "stack_loss",
            (-39.91967442, 0.7156402, 1.29528612, -0.15212252),
        ),
    ],
)
def test_the_data_give_the_published_fits(name, x, y, published):
    data = datasets.ALL[name]().complete()
    design = np.column_stack([np.ones(len(data)), data[x]])
    assert np.linalg.lstsq(design, data[y])[0] == pytest.approx(published, rel=1e-4)


def test_a_mask_or_a_slice_selects_rows():
    data = datasets.anscombe()
    assert data[data.set == "IV"].x.tolist() == [8] * 7 + [19] + [8] * 3
    assert copy.deepcopy(data[:2])[["y", "x"]].tolist() == [[8.04, 10], [6.95, 8]]


def test_changes_reach_neither_the_parent_nor_the_next_load():
    data = datasets.hubble()
    data[:3].distance_mpc[:] = 0
    assert data.distance_mpc[0] == 0.032
    data.distance_mpc[:] = 0
    assert datasets.hubble().distance_mpc[0] == 0.032


def test_a_wrong_name_lists_the_right_ones():
    with pytest.raises(AttributeError, match="distance_mpc, velocity_km_s"):
        _ = datasets.hubble().distance
    with pytest.raises(KeyError, match="distance_mpc, velocity_km_s"):
        datasets.hubble()["distance"]
    with pytest.raises(TypeError, match="column's name"):
        datasets.hubble()[0]


def test_importing_and_loading_need_no_heavy_library():
    program = (
        "import sys, lessons_lib.data.tables, lessons_lib.data.datasets as d; repr(d.penguins());"
        "assert not {'pandas', 'openpyxl', 'bs4'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
