"""The live painter: sends scenes to the page, and passes on the gestures that come back."""

from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import Any

import anywidget
import traitlets

from lessons_lib.scene.frames import Frame, frame
from lessons_lib.scene.palette import DARK, LIGHT
from lessons_lib.scene.panels import Scene

Gesture = dict[str, Any]

WEB = Path(__file__).with_name("web")


def joined(pattern: str) -> str:
    """The page is sent one module, so the files are joined and share one scope."""
    return "\n".join(file.read_text(encoding="utf-8") for file in sorted(WEB.glob(pattern)))


def colours() -> str:
    dark = ":is([data-jp-theme-light=false], .vscode-dark)"
    return "".join(
        f".lsl-{role} {{ color: {LIGHT[role]} }} {dark} .lsl-{role} {{ color: {DARK[role]} }}"
        for role in LIGHT
    )


class Picture(anywidget.AnyWidget):
    """While something moves, only changes are sent. At rest, the whole frame is a trait,
    which is what a reloaded page asks for."""

    _esm = traitlets.Unicode(WEB.with_name("loader.js").read_text("utf-8")).tag(sync=True)
    _css = traitlets.Unicode(colours() + joined("*.css")).tag(sync=True)
    painter = traitlets.Unicode(joined("*.js")).tag(sync=True)
    resting = traitlets.Dict().tag(sync=True)
    company = traitlets.List(traitlets.Unicode()).tag(sync=True)  # model ids: see company.js

    def __init__(self, scene: Scene, respond: Callable[[Gesture], Scene]) -> None:
        self.shown: Frame = frame(scene)
        self.respond = respond
        super().__init__(resting={"frame": dict(self.shown), "serial": 0})
        self.on_msg(self.answer)

    def show(self, scene: Scene, receipt: Gesture | None = None) -> None:
        self.shown = frame(scene)
        serial = self.resting["serial"] + 1
        self.resting = {"frame": dict(self.shown), "serial": serial, "receipt": receipt}

    def answer(self, _widget: object, gesture: Gesture, _buffers: object) -> None:
        started = perf_counter()
        receipt = {"page": gesture["page"], "number": gesture["number"]}
        if gesture["kind"] == "ping":
            self.send({"receipt": receipt, "changes": {}, "binary": []})
        elif gesture["final"]:
            self.show(self.respond(gesture), receipt)
        else:
            new = frame(self.respond(gesture))
            changes = {key: part for key, part in new.items() if self.shown.get(key) != part}
            self.shown.update(changes)
            binary = [key for key, part in changes.items() if isinstance(part, bytes)]
            buffers = [changes.pop(key) for key in binary]
            receipt["work"] = 1000 * (perf_counter() - started)
            self.send({"receipt": receipt, "changes": changes, "binary": binary}, buffers)
