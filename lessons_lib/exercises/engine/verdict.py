"""What a check says."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Literal

Status = Literal["right", "wrong", "unwritten", "unjudged"]

HEADINGS: dict[Status, tuple[str, str]] = {
    "right": ("✓ Right.", "#009e73"),
    "wrong": ("✗ Not yet.", "#d55e00"),
    "unwritten": ("○ Your turn.", "#8a949b"),
    "unjudged": ("◇ Ready to hand in.", "#0072b2"),
}

# What a check says when it cannot name the mistake.
WRONG_VALUE = "That is not it."
REWORK = "Go through your working once more."
WRONG_CASE = "Here is the smallest input that your function gets wrong."


@dataclass(frozen=True)
class Verdict:
    """The message names the mistake; the detail shows this student's own numbers.

    `parts` says of each part of a several-part answer whether it is right. It is empty when the
    answer has one part, or could not be read as its parts.
    """

    status: Status
    message: str
    detail: str = ""
    parts: tuple[bool, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "parts", tuple(self.parts))  # JSON gives a list back

    @property
    def passed(self) -> bool:
        return self.status == "right"

    @property
    def named(self) -> bool:
        """Whether the message names a mistake, beyond saying that there is one."""
        is_fallback = any(words in self.message for words in (WRONG_VALUE, REWORK, WRONG_CASE))
        return self.status == "wrong" and not is_fallback

    def __repr__(self) -> str:
        return f"{HEADINGS[self.status][0]} {self.message}\n{self.detail}".strip()

    def _repr_html_(self) -> str:
        heading, colour = HEADINGS[self.status]
        message = re.sub("`([^`]+)`", r"<code>\1</code>", escape(self.message))
        detail = f'<pre style="margin:.5em 0 0">{escape(self.detail)}</pre>' if self.detail else ""
        return (
            f'<div class="lsl-verdict mathjax_ignore" role="status" data-status="{self.status}" '
            f'style="border-left:4px solid {colour};background:{colour}14;padding:.6em .9em">'
            f"<strong>{heading}</strong> {message}{detail}</div>"
        )


class Mistake(Exception):
    """Raised wherever a student's work turns out unusable, to carry the verdict out."""

    def __init__(
        self, message: str, detail: str = "", status: Status = "wrong", parts: Sequence[bool] = ()
    ) -> None:
        super().__init__(" ".join(f"{message} {detail}".replace("`", "").split()))
        self.verdict = Verdict(status, message, detail, tuple(parts))
