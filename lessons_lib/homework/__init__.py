"""The student's side of homework: their own numbers, and checks that give no answer away."""

from lessons_lib.exercises.engine.draws import Draws
from lessons_lib.homework.problem import Problem
from lessons_lib.homework.sets import Homework

__all__ = ["Homework", "Draws", "Problem"]
