"""The one rule for a lesson's length: `python -m tests.lesson_length NOTEBOOK` applies it."""

import re
import sys

import nbformat

WORDS_A_MINUTE = 120
MINUTES = {"formula": 1, "prediction": 2, "explorer": 3, "exercise": 6}


def cell_minutes(cell):
    if cell.cell_type == "code":
        tags = cell.metadata.get("tags", [])
        explorers = len(re.findall(r"\b(?:explore\.\w+|Explorer)\(", cell.source))
        return sum(MINUTES.get(tag, 0) for tag in tags) + MINUTES["explorer"] * explorers
    # Hints and solutions are part of their exercise's minutes.
    text = re.sub(r"<details>.*</details>", "", cell.source, flags=re.DOTALL)
    text, formulas = re.subn(r"\$\$.*?\$\$", "", text, flags=re.DOTALL)
    words = len(re.sub(r"\$.*?\$", "x", text).split())
    return words / WORDS_A_MINUTE + MINUTES["formula"] * formulas


def part_minutes(notebook):
    """The minutes of each part, to the nearest five. The opening counts towards the first."""
    starts = [i for i, cell in enumerate(notebook.cells) if cell.source.startswith("## Part ")]
    bounds = [0, *starts[1:], len(notebook.cells)]
    parts = [notebook.cells[start:end] for start, end in zip(bounds, bounds[1:], strict=False)]
    return [5 * round(sum(map(cell_minutes, part)) / 5) for part in parts]


if __name__ == "__main__":
    for path in sys.argv[1:]:
        print(path, *part_minutes(nbformat.read(path, as_version=4)))
