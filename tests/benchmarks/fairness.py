"""Score the lessons' checks on a file of answers: python -m tests.benchmarks.fairness FILE

Each answer is a notebook cell that ends in `check(...)`, under a line that gives its lesson and
whether it is right: `# %% 05 right` or `# %% 05 wrong`. After `wrong:` may come words that the
message must hold. `np`, `math`, `sympy`, `pd`, `Fraction`, `fit` and `bases` are already loaded.
With -v every message is printed, to judge whether the mistake that it names is the one made.
"""

import argparse
import ast
import io
import linecache
import math
import re
from contextlib import redirect_stdout
from fractions import Fraction
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import sympy

from lessons_lib import bases, fit

LOADED = dict(np=np, math=math, sympy=sympy, pd=pd, Fraction=Fraction, fit=fit, bases=bases)  # noqa: C408
HEADER = re.compile(r"^# %% (\d\d) (right|wrong):? *(.*)\n", re.MULTILINE)
# A message names no mistake if it is made of these sentences alone.
VAGUE = re.compile(
    r"That is not it\.|Go through your working once more\.|Here is the smallest input[^.]*\."
    r"|Your function raised \w+\.|Your answer has the wrong shape[^.]*\."
)
LOCATING = re.compile(
    r"The [\w, ]+ right, but [\w, ]+ not\.|Only the entry[^.]*\.|Everything is right except[^.]*\."
    r"|\d+ of the \d+ entries are right\."
)


class Answer(NamedTuple):
    lesson: str
    is_right: bool
    words: str
    cell: str


def read_answers(path):
    _, *found = HEADER.split(Path(path).read_text(encoding="utf-8"))
    return [
        Answer(found[i], found[i + 1] == "right", found[i + 2], found[i + 3].strip())
        for i in range(0, len(found), 4)
    ]


def run(answer):
    """The verdict that the cell ends in. As in Jupyter, the cell's text can be looked up."""
    name = f"<cell {hash(answer.cell)}>"
    linecache.cache[name] = (len(answer.cell), None, answer.cell.splitlines(keepends=True), name)
    check = import_module(f"lessons_lib.exercises.lesson{answer.lesson}").check
    notebook = {**LOADED, "check": check}
    *body, last = ast.parse(answer.cell).body
    with redirect_stdout(io.StringIO()):
        exec(compile(ast.Module(body, []), name, "exec"), notebook)
        return eval(compile(ast.Expression(last.value), name, "eval"), notebook)


def outcome(answer, verdict):
    if answer.is_right:
        return "accepted" if verdict.passed else "REFUSED"
    if verdict.passed:
        return "PASSED"
    if answer.words:
        return "named" if answer.words in verdict.message else "UNNAMED"
    if not (said := VAGUE.sub("", verdict.message).strip()):
        return "UNNAMED"
    return "named" if LOCATING.sub("", said).strip() else "LOCATED"


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("file")
    parser.add_argument("-v", action="store_true")
    args = parser.parse_args()
    outcomes = []
    for answer in read_answers(args.file):
        try:
            verdict = run(answer)
        except Exception as error:
            outcomes.append("RAISED")
            print(f"RAISED {error!r}\n{answer.cell}\n")
            continue
        outcomes.append(outcome(answer, verdict))
        if args.v or outcomes[-1].isupper():
            print(f"{answer.cell}\n  -> {outcomes[-1]} ({answer.lesson}): {verdict.message}\n")
    count = outcomes.count
    wrong = sum(map(count, ("named", "LOCATED", "UNNAMED", "PASSED")))
    print(f"right answers accepted: {count('accepted')} of {count('accepted') + count('REFUSED')}")
    print(f"wrong answers passed:   {count('PASSED')} of {wrong}")
    print(f"mistakes named:         {count('named')} of {wrong}")
    print(f"only the wrong part told: {count('LOCATED')}; cells that raised: {count('RAISED')}")


if __name__ == "__main__":
    main()
