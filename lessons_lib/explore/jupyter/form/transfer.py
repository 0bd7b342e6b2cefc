"""Buttons that upload and download files. The page's half is in transfer.js."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from lessons_lib.data.tables.reading import MAX_BYTES

HERE = Path(__file__).parent


class Transfer(anywidget.AnyWidget):
    """Every request gets a reply, even one that fails, so the page never waits in vain."""

    _esm = traitlets.Unicode((HERE / "transfer.js").read_text("utf-8")).tag(sync=True)
    _css = traitlets.Unicode((HERE / "form.css").read_text("utf-8")).tag(sync=True)

    def __init__(self, serve: Callable[[dict[str, Any], list[Any]], bytes], **traits: Any) -> None:
        super().__init__(**traits)
        self.serve = serve
        self.on_msg(self.answer)

    def answer(self, _widget: object, request: dict[str, Any], buffers: list[Any]) -> None:
        try:
            self.send({"id": request["id"]}, [self.serve(request, buffers)])
        except Exception as error:
            self.send({"id": request["id"], "error": str(error) or repr(error)})


class Upload(Transfer):
    """Calls `receive(name, contents)` once all the pieces of a file have come."""

    limit = traitlets.Int(MAX_BYTES).tag(sync=True)

    def __init__(self, receive: Callable[[str, bytes], None]) -> None:
        super().__init__(self.gather)
        self.receive, self.contents = receive, bytearray()

    def gather(self, request: dict[str, Any], buffers: list[Any]) -> bytes:
        if request["start"] not in (0, len(self.contents)):
            raise ValueError("Part of the file was lost on the way. Upload it again.")
        self.contents[request["start"] :] = b"".join(buffers)
        if request["last"]:
            contents, self.contents = bytes(self.contents), bytearray()
            self.receive(request["name"], contents)
        return b""


class Downloads(Transfer):
    """A button for each file in `labels`. Its contents are `make(name)`, made when asked for."""

    files = traitlets.List(traitlets.Any()).tag(sync=True)

    def __init__(self, labels: Mapping[str, str], make: Callable[[str], bytes]) -> None:
        super().__init__(lambda request, _: make(request["name"]), files=list(labels.items()))
