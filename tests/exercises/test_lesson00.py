"""Lesson 00's prediction, its map and its rule for lengths."""

import re

import numpy as np

from lessons_lib.course.notebooks import companions, lessons
from tests.exercises.prose import Prose
from tests.lesson_length import MINUTES, WORDS_A_MINUTE

prose = Prose("00")


def test_lowering_the_last_point_raises_the_left_end_and_lowers_the_middle():
    hours = prose.numbers("first", "hours = [@, @, @, @, @, @, @, @]")
    marks = prose.numbers("first", "marks = [@, @, @, @, @, @, @, @]")
    x, y = np.array([hours, marks], dtype=float)
    before, after = (np.polyval(np.polyfit(x, v, 1), x) for v in (y, [*y[:-1], y.min()]))
    assert after[0] > before[0]
    assert after.mean() < before.mean()


def test_the_map_lists_every_lesson():
    links = re.findall(r"\]\((.+?)\)", prose.cells["map"])
    assert {path.name for path in lessons()[1:] + companions()} == set(links)


def test_the_stated_rule_for_lengths_is_the_one_in_use():
    assert MINUTES["formula"] == 1
    prose.says(
        "map",
        "one minute for @ words or a displayed formula, @ for a prediction, "
        "@ for a live picture and @ for an exercise",
        WORDS_A_MINUTE,
        *(MINUTES[kind] for kind in ("prediction", "explorer", "exercise")),
    )
