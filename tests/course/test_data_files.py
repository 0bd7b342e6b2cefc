import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lessons_lib.course.data_files import data_files

THERE = ["mine.csv", "data/my plot.png", "marks.csv", ".hidden/key", "master.ipynb", "../out.csv"]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        (new_code_cell('%matplotlib inline\nread_table("./mine.csv")'), ["mine.csv"]),
        (new_code_cell('Path("data") / "my plot.png"'), ["data/my plot.png"]),
        (new_markdown_cell('![a](data/my%20plot.png "A plot")'), ["data/my plot.png"]),
        (new_markdown_cell('<a href="mine.csv">mine</a>, not `marks.csv`'), ["mine.csv"]),
        (new_code_cell('# read_table("marks.csv")\n"data", "absent.csv", "x" * 9'), []),
        (new_code_cell('".hidden/key", "master.ipynb", "../out.csv"'), []),
    ],
)
def test_only_the_files_that_a_notebook_names_travel_with_it(tmp_path, cell, expected):
    root = tmp_path / "course"
    for name in THERE:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).touch()
    assert data_files(new_notebook(cells=[cell]), root, root) == [root / name for name in expected]
