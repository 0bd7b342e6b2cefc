"""One colour for one role, throughout the course.

The hues follow Okabe and Ito's set for colour-blind readers, darkened or lightened until each
reads as text on its background. No picture relies on colour alone.
"""

from typing import Literal

Role = Literal["data", "fit", "error", "yours", "gradient", "other", "guide"]

LIGHT: dict[Role, str] = {
    "data": "#263238",  # what was given: points and vectors
    "fit": "#0068a8",  # the least-squares answer, and the surface that it minimises
    "error": "#bd4b00",  # residuals and their squares
    "yours": "#a8388a",  # whatever the student chose or coded
    "gradient": "#00775a",  # gradients, slopes and steps downhill
    "other": "#8a6a00",  # a rival: another loss, a test set, a second direction
    "guide": "#68727a",  # construction lines
}

DARK: dict[Role, str] = {
    "data": "#eceff1",
    "fit": "#56b4e9",
    "error": "#ff8f4d",
    "yours": "#e79ccb",
    "gradient": "#2fc99c",
    "other": "#e6d24a",
    "guide": "#9aa5ad",
}
