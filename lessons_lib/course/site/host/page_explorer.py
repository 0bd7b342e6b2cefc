"""An explorer in a web page. web/explorer.js is its other half."""

import json
from base64 import b64encode
from itertools import count
from typing import Any, ClassVar

from lessons_lib.course.site.host.rich_text import EXPLORER
from lessons_lib.explore.controller import Reply
from lessons_lib.explore.explorer import BaseExplorer
from lessons_lib.explore.state import State

numbers = count()


class PageExplorer(BaseExplorer):
    """Its replies wait in the `outbox`, and leave with the answer to the page's request."""

    outbox: ClassVar[list[Reply]] = []

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._number = next(numbers)

    def _send(self, reply: Reply) -> None:
        self.outbox.append(reply | {"explorer": self._number})

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {EXPLORER: to_json(self._controller.at_rest() | {"explorer": self._number})}


def to_json(message: object) -> str:
    """For `fromJson` in web/messages.js. Bytes go as base64, and NaN, which JSON lacks, as null."""

    def plain(value: Any) -> Any:
        return {"base64": b64encode(value).decode()} if isinstance(value, bytes) else value.item()

    try:
        return json.dumps(message, default=plain, allow_nan=False)
    except ValueError:
        lenient = json.dumps(message, default=plain)
        return json.dumps(json.loads(lenient, parse_constant=lambda _: None))
