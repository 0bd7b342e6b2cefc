import numpy as np


def test_lowering_the_last_point_lifts_the_left_end_and_sinks_the_line():
    hours, marks = np.arange(1, 9), np.array([35, 48, 44, 60, 57, 72, 68, 82])
    before, after = (np.polyval(np.polyfit(hours, y, 1), hours) for y in (marks, [*marks[:-1], 30]))
    assert after[0] > before[0]
    assert after.mean() < before.mean()
