"""Checks that name a student's mistake, and predictions."""

from lessons_lib.exercises.answers import attempt
from lessons_lib.exercises.kinds import Checks, Condition, Exercise, Function, Value
from lessons_lib.exercises.predictions import predict, right, wrong
from lessons_lib.exercises.verdict import Mistake, Verdict

__all__ = [
    "Checks",
    "Condition",
    "Exercise",
    "Function",
    "Mistake",
    "Value",
    "Verdict",
    "attempt",
    "predict",
    "right",
    "wrong",
]
