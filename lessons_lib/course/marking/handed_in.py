"""One cell of a handed-in notebook, with the little of its outputs that marking can use."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import nbformat
from nbgrader.utils import compute_checksum

PHOTO = re.compile(r"data:image/(?:png|jpeg|gif|webp);base64,[A-Za-z0-9+/=]+")
MAX_OUTPUT = 2_000  # characters


@dataclass(frozen=True)
class HandedInCell:
    key: str
    is_code: bool
    source: str
    is_untouched: bool = False  # by nbgrader's checksum, whichever version handed it out
    output: str = ""  # what a check or `hw.points` last showed the student
    photos: tuple[str, ...] = ()  # as data URLs; once stored, their names


def read_cell(stored: Any) -> HandedInCell | None:
    try:
        source, is_code = "".join(stored["source"]), stored["cell_type"] == "code"
        key = key_of(stored)
    except (AttributeError, KeyError, TypeError):
        return None
    output, photos = "", PHOTO.findall(source)  # Colab pastes a photo into the text itself
    with suppress(AttributeError, KeyError, TypeError):
        outputs = stored.get("outputs") or []
        bundles = [*(stored.get("attachments") or {}).values()]
        if re.search(r"\bhw\.(check|points)\(", source):
            texts = (
                one.get("text") or one.get("data", {}).get("text/plain", "") for one in outputs
            )
            output = "".join(map("".join, texts))[:MAX_OUTPUT]
        elif "hw." not in source:
            bundles += [one.get("data", {}) for one in outputs]
        photos += [url for bundle in bundles for url in photos_in(bundle)]
    text = source if is_code else PHOTO.sub("photo", source)
    return HandedInCell(key, is_code, text, is_untouched(stored, source), output, tuple(photos))


def photos_in(bundle: Mapping[str, Any]) -> list[str]:
    images = ((kind, "".join(data)) for kind, data in bundle.items() if kind.startswith("image/"))
    urls = (f"data:{kind};base64,{''.join(data.split())}" for kind, data in images)
    return list(filter(PHOTO.fullmatch, urls))


def is_untouched(stored: Any, source: str) -> bool:
    with suppress(AttributeError, KeyError, TypeError, ValueError):
        settings = stored["metadata"]["nbgrader"]
        cell = {
            "source": source,
            "cell_type": stored["cell_type"],
            "metadata": {"nbgrader": settings},
        }
        return bool(compute_checksum(nbformat.from_dict(cell)) == settings["checksum"])
    return False


def key_of(cell: Mapping[str, Any]) -> str:
    """What ties a cell to the master's. Some editors drop the id, and some the metadata."""
    return str(cell.get("metadata", {}).get("nbgrader", {}).get("grade_id") or cell.get("id", ""))
