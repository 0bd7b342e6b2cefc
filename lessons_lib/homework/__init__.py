"""The student's side of homework: their own numbers, and checks that give no answer away."""

from lessons_lib.homework.numbers import Numbers
from lessons_lib.homework.sets import Homework, Problem

__all__ = ["Homework", "Numbers", "Problem"]
