import hashlib

from lessons_lib.homework import Draws, Homework, Problem


def drawn(number, student):
    hw = Homework(number, student)
    hw.problem(1)(lambda draw: Problem({}, {"x": draw.integers(0, 999, 2)}))
    return hw.data()[1]["x"].tolist()


def test_the_stream_is_repeated_sha256():
    first = hashlib.sha256(b"2/1/ab12").digest()
    second = hashlib.sha256(first).digest()
    expected = [int(digest.hex(), 16) % 1000 for digest in (first, second)]
    assert drawn(2, "ab12") == expected


def test_case_and_spaces_do_not_matter_but_the_id_does():
    assert drawn(1, "zoë7") == drawn(1, " ZOE\u03087\u00a0") != drawn(1, "zoë8")
    assert drawn(1, 123) == drawn(1, "123")


def test_draws_cover_their_range_and_no_more():
    draw = Draws("seed")
    assert set(draw.integers(-2, 2, 10, 10).flat) == {-2, -1, 0, 1, 2}
    assert {draw.nonzero(-1, 1) for _ in range(50)} == {-1, 1}
    assert sorted(draw.sample(range(9), 9)) == list(range(9))
