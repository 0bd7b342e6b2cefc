"""Imported by the kernel that runs a lesson for the site: an explorer shows as its first frame."""

from typing import Any

from lessons_lib import explore
from lessons_lib.course.site.host.page_explorer import to_json
from lessons_lib.course.site.host.rich_text import EXPLORER
from lessons_lib.explore.jupyter.widget import Explorer


class FirstFrame(Explorer):
    """Still a widget, so that a lesson may put it among widgets of its own."""

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return {EXPLORER: to_json(self._controller.at_rest())}


explore.Explorer = FirstFrame  # type: ignore[misc]
