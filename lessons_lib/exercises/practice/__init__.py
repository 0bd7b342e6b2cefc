"""Exam-style problems with fresh numbers, each with its check and its working."""

from lessons_lib.exercises.practice.dealer import Practice

# Made here, so that running the notebook's first cell again loses no problem.
practice = Practice()
