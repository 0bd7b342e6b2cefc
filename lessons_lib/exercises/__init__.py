"""Checks that name a student's mistake, and predictions."""

from lessons_lib.exercises.engine.answers import attempt
from lessons_lib.exercises.engine.kinds import Checks, Condition, Exercise, Function, Value
from lessons_lib.exercises.engine.predictions import Predictions, predict, right, wrong
from lessons_lib.exercises.engine.verdict import Mistake, Verdict

__all__ = [
    "Checks",
    "Condition",
    "Exercise",
    "Function",
    "Mistake",
    "Predictions",
    "Value",
    "Verdict",
    "attempt",
    "predict",
    "right",
    "wrong",
]
