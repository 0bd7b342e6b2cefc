"""What the marker makes of one notebook, before the lecturer has decided anything."""

from dataclasses import dataclass, field
from typing import Any

NOT_ANSWERED = "Not answered."


@dataclass
class Finding:
    """About one part."""

    share: float = 0  # of its points
    message: str = NOT_ANSWERED
    detail: str = ""
    work: str = ""  # the student's code or words
    values: str = ""  # what that code gave
    doubt: str = ""  # why the lecturer has to decide
    is_personal: bool = False  # it depends on the student's own numbers
    names_mistake: bool = False
    follows: bool = False  # it has follow-through credit
    working: str = ""  # its values and those that it is worked out from, to compare students by
    photos: list[str] = field(default_factory=list)
    released_text: str = ""  # a written answer as version 0.1 read it


@dataclass
class Assessment:
    student: str = ""  # the ID whose numbers it was marked against
    findings: dict[str, Finding] = field(default_factory=dict)  # by part; none if it was not run
    given: dict[str, str] = field(default_factory=dict)  # each problem's numbers, in Markdown
    notes: list[str] = field(default_factory=list)
    doubt: str = ""  # about the notebook as a whole

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Assessment":
        findings = {key: Finding(**finding) for key, finding in stored.pop("findings").items()}
        return cls(findings=findings, **stored)
