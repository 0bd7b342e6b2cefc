"""The explorers. Each has a short file in `gallery/`; docs/explorers.md says what they show.

The host is Jupyter, unless another has put its own `BaseExplorer` in `explore.Explorer`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lessons_lib.explore.gallery.chain_rule import chain_rule
    from lessons_lib.explore.gallery.curve import curve
    from lessons_lib.explore.gallery.descent import descent
    from lessons_lib.explore.gallery.digits import digits
    from lessons_lib.explore.gallery.four_views import four_views
    from lessons_lib.explore.gallery.gradient import gradient
    from lessons_lib.explore.gallery.leverage import leverage
    from lessons_lib.explore.gallery.line import line
    from lessons_lib.explore.gallery.plane import plane
    from lessons_lib.explore.gallery.polynomial import polynomial
    from lessons_lib.explore.gallery.quadratic import quadratic
    from lessons_lib.explore.gallery.robust import robust
    from lessons_lib.explore.gallery.sampling import sampling
    from lessons_lib.explore.gallery.seasons import seasons
    from lessons_lib.explore.gallery.validation import validation
    from lessons_lib.explore.gallery.your_line import your_line
    from lessons_lib.explore.jupyter.form.your_data import your_data
    from lessons_lib.explore.jupyter.widget import Explorer
else:

    def __getattr__(name: str) -> object:
        """An explorer is loaded when it is asked for, so that a picture waits for no other."""
        if name not in __all__:
            raise AttributeError(f"There is no explorer {name!r}. There are: {', '.join(__all__)}.")
        module = IN_JUPYTER.get(name, f"gallery.{name}")
        return getattr(import_module(f"{__name__}.{module}"), name)


IN_JUPYTER = {"Explorer": "jupyter.widget", "your_data": "jupyter.form.your_data"}

__all__ = [
    "Explorer",
    "gradient",
    "chain_rule",
    "quadratic",
    "line",
    "your_line",
    "four_views",
    "descent",
    "plane",
    "robust",
    "digits",
    "curve",
    "polynomial",
    "seasons",
    "sampling",
    "leverage",
    "validation",
    "your_data",
]


def __dir__() -> list[str]:
    return __all__
