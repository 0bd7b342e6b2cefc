"""An explorer in a notebook: it carries gestures in and frames out, and shows the controls."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

from lessons_lib.explore.controller import Gesture, Reply
from lessons_lib.explore.explorer import BaseExplorer
from lessons_lib.explore.jupyter import cell_ids
from lessons_lib.explore.jupyter.control_bar import ControlBar
from lessons_lib.explore.jupyter.lifetime import CellWidget
from lessons_lib.explore.state import State
from lessons_lib.scene import browser

HERE = Path(__file__).parent


class Picture(anywidget.AnyWidget):
    """A move comes as messages. The frame at rest is a trait, which a reloaded page asks for."""

    _esm = traitlets.Unicode((HERE / "loader.js").read_text("utf-8")).tag(sync=True)
    _css = traitlets.Unicode(browser.stylesheet(HERE / "web")).tag(sync=True)
    painter = traitlets.Unicode(browser.script(HERE / "web")).tag(sync=True)
    resting = traitlets.Dict().tag(sync=True)
    widget_ids = traitlets.List(traitlets.Unicode()).tag(sync=True)  # for web/closed_comms.js


class Explorer(BaseExplorer, CellWidget):
    """A picture and its controls, as a widget: `Explorer(state)`."""

    def __init__(self, state: State) -> None:
        BaseExplorer.__init__(self, state)
        first = self._controller.at_rest()
        self._picture = picture = Picture(resting={"frame": first["frame"], "serial": 0})
        self._bar = bar = ControlBar(first["controls"], self._answer, picture.layout)
        CellWidget.__init__(self, [picture, bar.row], _dom_classes=["lsl-explorer"])
        picture.widget_ids = [part.model_id for part in (*bar.parts, picture, self.layout, self)]
        picture.on_msg(self._receive)

    def close(self) -> None:
        """IPython's `Out` keeps a closed explorer, so only its state stays."""
        if self._is_open:
            parts = [self._picture, *self._bar.parts, self.layout]
            del self._picture, self._bar
            super().close()
            self.children = ()
            for part in parts:
                part.close()

    def _receive(self, _widget: object, message: Gesture, _buffers: object) -> None:
        if message["kind"] == "no track":
            self._bar.report_continuously(message["name"])
        else:
            self._answer(message)

    def _send(self, reply: Reply) -> None:
        if not self._is_open:
            return
        receipt = reply.get("receipt")
        if "frame" in reply:
            self._bar.follow(reply["controls"])
            serial = self._picture.resting["serial"] + 1  # an equal frame would not be sent
            self._picture.resting = {"frame": reply["frame"], "serial": serial, "receipt": receipt}
        else:
            changes = reply["changes"]
            binary = [key for key, part in changes.items() if isinstance(part, bytes)]
            buffers = [changes.pop(key) for key in binary]
            self._picture.send({"receipt": receipt, "changes": changes, "binary": binary}, buffers)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle = super()._repr_mimebundle_(**options)
        if cell_ids.has_no_browser() or not self._is_open:
            bundle["image/png"] = self.figure()._repr_png_()
        return bundle
