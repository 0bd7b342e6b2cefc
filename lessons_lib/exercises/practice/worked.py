"""A problem together with its check and its working."""

from collections.abc import Mapping
from dataclasses import dataclass

from lessons_lib.exercises import Parts


@dataclass(frozen=True)
class WorkedProblem:
    """The texts are Markdown with mathematics. `steps` maps each step's title to its working."""

    question: str
    exercise: Parts
    steps: Mapping[str, str]
