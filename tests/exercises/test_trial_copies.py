"""What the edited copies of a student's function cannot do."""

import tracemalloc

import numpy as np
import pytest

from lessons_lib.exercises import Function
from lessons_lib.exercises.engine.trial_copies import TrialCopies, source_of

DOUBLE = Function(lambda v: 2 * v, [(np.array([1.0, 3]),), (np.array([1.0, 2, 5]),)])
COUNTS = np.zeros(2)
save = np.save


def count():
    COUNTS[1] += 1


def counting(v):
    COUNTS[0] += 1
    count()
    return 2 / v


def test_a_repair_is_found_without_changing_the_notebooks_arrays():
    COUNTS[:] = 0
    assert "should multiply" in DOUBLE.check(counting).message
    assert list(COUNTS) == [len(DOUBLE.cases)] * 2


@pytest.mark.parametrize(
    "function",
    [
        lambda v: np.save("v.npy", 2 / v) or 2 / v,
        lambda v: save("v.npy", 2 / v) or 2 / v,
        lambda v: (2 / v).tofile("v.npy") or 2 / v,
        lambda v: (2 / v).dump("v.npy") or 2 / v,
    ],
)
def test_only_the_students_own_function_writes_a_file(function, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    function(*DOUBLE.cases[-1])
    own = (tmp_path / "v.npy").read_bytes()
    assert not DOUBLE.check(function).passed
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [own]


def squaring(n):
    for _ in range(23):
        n **= 2
    return n


def endless(n):
    while True:
        n += 1


# Each would take some tens of megabytes, which a test can survive.
@pytest.mark.parametrize(
    "function",
    [
        squaring,
        endless,
        lambda n: 2 ** (n**4),
        lambda n: np.ones(n**3 * 5),
        lambda n: np.ones((n, n, 500)),
        lambda n: np.eye(n * 20),
        lambda n: np.arange(0, 1, 2e-7),
        lambda n: np.r_[0:1:2e-7],
        lambda n: np.array([[[0.0] * n] * n] * 500),
        lambda n: [np.ones(1000) for _ in range(n) for _ in range(n)],
    ],
)
def test_a_copy_stops_before_it_builds_something_huge(function):
    source = source_of(function)
    trial = TrialCopies(function, source).of(source)
    tracemalloc.start()
    try:
        with pytest.raises((MemoryError, OverflowError, TimeoutError, TypeError)):
            trial(100)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 5e6
