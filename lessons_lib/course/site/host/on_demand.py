"""Stop at an import that the page has yet to fetch. The page fetches it and asks again."""

import sys
from collections.abc import Collection
from types import FrameType


class PackageNeeded(BaseException):
    """Not an Exception, which a check or an explorer would catch and blame on the student."""

    def __init__(self, module: str) -> None:
        self.module = module


class OnDemandFinder:
    """It comes last in `sys.meta_path`, and so hears only of what is not installed."""

    def __init__(self, available: Collection[str]) -> None:
        self.available = available

    def find_spec(self, name: str, *_: object) -> None:
        # Other packages try optional imports, and manage without.
        if name in self.available and importer() in ("__main__", "lessons_lib"):
            raise PackageNeeded(name)


def importer() -> str:
    """The top-level package whose import statement is running."""
    frame: FrameType | None = sys._getframe(2)
    while frame and "importlib" in frame.f_globals.get("__name__", ""):
        frame = frame.f_back
    return str(frame.f_globals.get("__name__", "")).partition(".")[0] if frame else ""
