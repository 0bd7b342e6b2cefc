"""The live painter in `web/`, as one script and one stylesheet. A host adds a folder of its own."""

import re
from pathlib import Path

from lessons_lib.scene.palette import DARK, LIGHT

WEB = Path(__file__).with_name("web")


def script(host: Path) -> str:
    """One module with no build step: the files are joined, so they need not import each other."""
    return re.sub(r'^import [^;]* from "\.[^"]*";$', "", joined(host, "*.js"), flags=re.MULTILINE)


def stylesheet(host: Path) -> str:
    """The colours follow the `color-scheme` that the host gives `.lsl-explorer`."""
    colours = (
        f".lsl-{role} {{ color: light-dark({LIGHT[role]}, {DARK[role]}) }}" for role in LIGHT
    )
    return "\n".join([*colours, joined(host, "*.css")])


def joined(host: Path, pattern: str) -> str:
    files = [*sorted(WEB.glob(pattern)), *sorted(host.glob(pattern))]
    return "\n".join(file.read_text(encoding="utf-8") for file in files)
