"""The real data that the lessons use. Each call returns a fresh `Dataset`."""

from collections.abc import Callable
from pathlib import Path

from lessons_lib.data.dataset import Dataset

_FOLDER = Path(__file__).parent / "csv"
_PUBLIC_DOMAIN = "Public domain, according to statsmodels."


def hubble() -> Dataset:
    """Distance and velocity of 24 galaxies."""
    return Dataset.read(
        _FOLDER / "hubble_1929.csv",
        credit="E. Hubble (1929), PNAS 15(3), Table 1.",
        terms="Published in 1929; no licence statement found.",
    )


def galton() -> Dataset:
    """Heights of 928 adult children and their parents, as class centres in inches."""
    return Dataset.read(
        _FOLDER / "galton_1886.csv",
        credit="F. Galton (1886), J. Anthropological Institute 15, 246-263, Table I.",
        terms="Published in 1886; no licence statement found.",
    )


def anscombe() -> Dataset:
    """Four sets of 11 points, I to IV, with nearly the same best line."""
    return Dataset.read(
        _FOLDER / "anscombe.csv",
        credit="F. J. Anscombe (1973), The American Statistician 27, 17-21, via vega-datasets.",
        terms="44 published figures; no licence statement found.",
    )


def penguins() -> Dataset:
    """Measurements of 344 penguins, a few of them incomplete."""
    return Dataset.read(
        _FOLDER / "penguins.csv",
        credit="K. Gorman and Palmer Station LTER; Horst, Hill and Gorman (2020), palmerpenguins.",
        terms="CC0.",
    )


def stackloss() -> Dataset:
    """Ammonia lost on 21 days at a chemical plant, with three factors."""
    return Dataset.read(
        _FOLDER / "stackloss.csv",
        credit="K. A. Brownlee (1965), via statsmodels.",
        terms=_PUBLIC_DOMAIN,
    )


def engel() -> Dataset:
    """Income and spending on food of 235 Belgian households."""
    return Dataset.read(
        _FOLDER / "engel.csv",
        credit="E. Engel (1857); Koenker and Bassett (1982), via statsmodels.",
        terms=_PUBLIC_DOMAIN,
    )


def longley() -> Dataset:
    """Employment in the USA from 1947 to 1962, with six nearly dependent factors."""
    return Dataset.read(
        _FOLDER / "longley.csv",
        credit="J. W. Longley (1967), JASA 62, 819-841, via statsmodels.",
        terms=_PUBLIC_DOMAIN,
    )


def co2() -> Dataset:
    """Carbon dioxide in the air at Mauna Loa, as monthly means of weekly values."""
    return Dataset.read(
        _FOLDER / "mauna_loa_co2.csv",
        credit="C. D. Keeling and T. P. Whorf (2004), Scripps Institution of Oceanography, "
        "via statsmodels.",
        terms=f"{_PUBLIC_DOMAIN} Keep the credit.",
    )


def el_nino() -> Dataset:
    """Monthly sea surface temperature in the eastern Pacific from 1950 to 2010."""
    return Dataset.read(
        _FOLDER / "el_nino_sst.csv",
        credit="NOAA, ERSST.V3B, Niño 1+2, via statsmodels.",
        terms=_PUBLIC_DOMAIN,
    )


ALL: dict[str, Callable[[], Dataset]] = {
    load.__name__: load
    for load in (hubble, galton, anscombe, penguins, stackloss, engel, longley, co2, el_nino)
}
