"""The explorers. Each has a short file in `gallery/`; docs/explorers.md says what they show."""

from importlib import import_module
from typing import Any

from lessons_lib.explore.explorer import Explorer, explorer
from lessons_lib.explore.state import State

# The name of each explorer, which is also that of its file, and its class there.
GALLERY = {
    "gradient": "Gradient",
    "chain_rule": "ChainRule",
    "quadratic": "QuadraticShape",
    "line": "BestLine",
    "your_line": "YourLine",
    "four_views": "FourViews",
    "descent": "Walk",
    "plane": "Plane",
    "robust": "Robust",
    "digits": "Digits",
    "curve": "CurveFit",
    "polynomial": "Polynomials",
    "seasons": "Waves",
    "your_data": "Workbench",
}
__all__ = ["Explorer", *GALLERY]


def __getattr__(name: str) -> Any:
    """An explorer is loaded when it is asked for, so that a picture waits for no other."""
    if name not in GALLERY:
        raise AttributeError(f"There is no explorer {name!r}. There are: {', '.join(GALLERY)}.")
    kind = getattr(import_module(f"{__name__}.gallery.{name}"), GALLERY[name])
    return explorer(kind) if issubclass(kind, State) else kind


def __dir__() -> list[str]:
    return __all__
