"""A private handout's numbers: drawn at release, and carried without the master's code.

For each problem the pool has many versions. A version holds the given numbers and, for each answer,
its shape, or for a function the results on its public examples.
"""

import base64
import inspect
import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from lessons_lib.exercises import Condition, Exercise, Function, Parts, Value
from lessons_lib.exercises.engine.answers import is_blank, unwritten
from lessons_lib.exercises.engine.draws import Draws
from lessons_lib.homework.problem import Problem, split

VERSIONS = 250  # never change this or `seed`: handouts are marked against them
SEEDS = [
    "",
    *(f"pool-{version}" for version in range(VERSIONS)),
]  # the first gives practice numbers


def seed(homework: int, problem: int, student: str) -> str:
    """Which version a student gets. Two who share one problem seldom share another."""
    if not student:
        return ""
    return SEEDS[Draws(f"pool/{homework}/{problem}/{student}").integer(1, VERSIONS)]


def pack(versions: Mapping[str, Mapping[int, Problem]]) -> str:
    """The problems for each seed, as text."""
    public = {
        name: {number: public_side(problem) for number, problem in problems.items()}
        for name, problems in versions.items()
    }
    return base64.b64encode(zlib.compress(json.dumps(public, default=tagged).encode())).decode()


def unpack(packed: str, homework: int, student: str) -> dict[int, Problem]:
    public = json.loads(zlib.decompress(base64.b64decode(packed)), object_hook=untagged)
    problems = {}
    for number in map(int, public[""]):
        given, forms, fitters_allowed = public[seed(homework, number, student)][str(number)]
        parts = {names: form_check(form) for names, form in forms.items()}
        problems[number] = Problem(parts, given, fitters_allowed)
    return problems


def public_side(problem: Problem) -> list[Any]:
    forms = {names: form_of(part, len(split(names))) for names, part in problem.parts.items()}
    return [dict(problem.given), forms, problem.fitters_allowed]


def form_of(exercise: Exercise, names: int) -> dict[str, Any]:
    if isinstance(exercise, Function):
        return {
            "parameters": list(exercise.named(exercise.cases[0])),
            "cases": exercise.cases,
            "results": [np.asarray(exercise.solution(*case)) for case in exercise.cases],
            "tolerance": exercise.tolerance,
        }
    if isinstance(exercise, Condition):
        return {"shapes": exercise.shapes}
    if isinstance(exercise, Value) and not isinstance(exercise.solution, str):
        shape = np.shape(exercise.solution)
        return {"shapes": [shape] if names == 1 else [shape[1:]] * names}
    if isinstance(exercise, Parts):
        forms = [form_of(part, 1) for part in exercise.exercises.values()]
        if all("shapes" in form for form in forms):
            return {"shapes": [form["shapes"][0] for form in forms]}
    return {}


def form_check(form: dict[str, Any]) -> Exercise:
    if "shapes" in form:
        return Condition(form["shapes"], {})
    if "cases" not in form:
        return AnyAnswer()

    def recall(*arguments: Any) -> Any:
        examples = zip(form["cases"], form["results"], strict=True)
        return next(
            result for case, result in examples if all(map(np.array_equal, case, arguments))
        )

    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    signature = inspect.Signature([inspect.Parameter(name, kind) for name in form["parameters"]])
    recall.__signature__ = signature  # type: ignore[attr-defined]
    return Function(recall, [tuple(case) for case in form["cases"]], tolerance=form["tolerance"])


@dataclass
class AnyAnswer(Exercise):
    def examine(self, answer: tuple[Any, ...], reveal: bool) -> None:
        if any(map(is_blank, answer)):
            raise unwritten()


def tagged(value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, np.ndarray):
        return {"numpy array": value.tolist()}
    raise ValueError(
        f"A private handout carries numbers and numpy arrays, not a {type(value).__name__}. "
        "Change the master, or release it with --instant-checks."
    )


def untagged(stored: dict[str, Any]) -> Any:
    return np.array(stored["numpy array"]) if "numpy array" in stored else stored
