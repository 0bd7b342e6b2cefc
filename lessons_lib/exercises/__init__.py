"""Checks that name a student's mistake, and predictions."""

from lessons_lib.exercises.engine.answers import attempt
from lessons_lib.exercises.engine.function_exercise import Function
from lessons_lib.exercises.engine.kinds import Checks, Condition, Exercise, Parts
from lessons_lib.exercises.engine.predictions import Predictions, predict, right, wrong
from lessons_lib.exercises.engine.value_exercise import Value
from lessons_lib.exercises.engine.verdict import Mistake, Verdict

__all__ = [
    "Checks",
    "Condition",
    "Exercise",
    "Function",
    "Mistake",
    "Parts",
    "Predictions",
    "Value",
    "Verdict",
    "attempt",
    "predict",
    "right",
    "wrong",
]
