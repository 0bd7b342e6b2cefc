import pytest
from bs4 import BeautifulSoup

from lessons_lib.course.cli import main
from lessons_lib.course.marking.prose import prose
from lessons_lib.exercises.practice.dealer import TOPICS, Practice


def sheet(tmp_path, *options):
    assert main(["practice", "--out", str(tmp_path / "sheet.html"), *options]) == 0
    return BeautifulSoup((tmp_path / "sheet.html").read_text(encoding="utf-8"), "html.parser")


def test_a_sheet_is_typeset_and_needs_no_other_file(tmp_path):
    page = sheet(tmp_path, "--each", "3")
    assert (
        len(page.select(".problem")) == len(page.select(".solutions .solution")) == 3 * len(TOPICS)
    )
    assert not page.select("code, script, link, img")
    assert not set("\\$&") & set(page.main.text)


def test_the_seed_fixes_the_problems_and_the_notebook_deals_the_same(tmp_path):
    first = sheet(tmp_path, "--seed", "<b>week 9")
    assert "<b>week 9" in first.h1.text
    alone = sheet(tmp_path, "--seed", "<b>week 9", "--no-solutions")
    assert first.select(".problem") == alone.select(".problem")
    assert not alone.select(".solution")
    assert sheet(tmp_path, "--seed", "10").select(".problem") != first.select(".problem")
    for question in first.select(".problem"):
        topic, _, number = question.small.text.strip("()").partition(", problem ")
        dealt = prose(Practice().deal(topic, number).problem.question)
        assert BeautifulSoup(dealt, "html.parser").text in question.text


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--topics", "lines"], "gradient, chain"),
        (["--each", "0"], "from 1 to 50"),
        (["--out", "sheet.pdf"], "practice.html"),
    ],
)
def test_bad_options_are_explained_and_nothing_is_written(
    tmp_path, monkeypatch, capsys, options, said
):
    monkeypatch.chdir(tmp_path)
    assert main(["practice", "--out", "sheet.html", *options]) == 1
    assert said in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []
