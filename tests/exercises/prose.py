"""A lesson's own text, by cell id, so that a test fails when the prose is wrong."""

import ast
import re
from fractions import Fraction
from types import SimpleNamespace

import nbformat
import sympy as sp

from lessons_lib.course.notebooks import NOTEBOOKS

NUMBER = r"[-−]?(?:\\[td]?frac(?:\d\d|\{\d+\}\{\d+\})|\d+(?:/\d+|\.\d+)?)"


def number(text):
    """The exact value of 2, −0.35, 9/4, \\tfrac12 or \\frac{9}{4}."""
    text = re.sub(r"\\[td]?frac(?:(\d)(\d)|\{(\d+)\}\{(\d+)\})", r"\1\3/\2\4", text)
    return sp.Rational(Fraction(text.replace("−", "-").replace(" ", "")))


class Prose:
    def __init__(self, lesson):
        """`lesson` is how the notebook's name begins, such as "04"."""
        (path,) = NOTEBOOKS.glob(f"{lesson}*.ipynb")
        self.cells = {cell.id: cell.source for cell in nbformat.read(path, as_version=4).cells}

    def printed(self, cell, phrase):
        """What stands at each @ of the phrase in that cell. White space is ignored."""
        pattern = re.escape("".join(phrase.split())).replace("@", f"({NUMBER})")
        found = re.search(pattern, "".join(self.cells[cell].split()))
        assert found, f"Cell {cell} does not say: {phrase}"
        return found.groups()

    def numbers(self, cell, phrase):
        """The exact numbers at each @ of the phrase."""
        return [number(text) for text in self.printed(cell, phrase)]

    def says(self, cell, phrase, *values):
        """Assert that each @ of the phrase is its value, rounded to the decimals printed."""
        for text, value in zip(self.printed(cell, phrase), values, strict=True):
            slack = 1e-9 if re.search("/|frac", text) else 0.5 / 10 ** len(text.partition(".")[2])
            assert abs(number(text) - value) <= slack, f"Cell {cell} has {text} for {value}"

    def matrices(self, cell):
        """Each pmatrix or bmatrix of the cell that holds only numbers, in order."""
        bodies = re.findall(r"\\begin\{[pb]matrix\}(.*?)\\end", "".join(self.cells[cell].split()))
        tables = [[row.split("&") for row in body.split(r"\\")] for body in bodies]
        return [
            sp.Matrix([[number(entry) for entry in row] for row in table])
            for table in tables
            if all(re.fullmatch(NUMBER, entry) for row in table for entry in row)
        ]

    def table(self, cell):
        """For each row of the cell's table that has any, the entries that are just a number."""
        lines = self.cells[cell].replace(" ", "").replace("$", "").splitlines()
        rows = [line.split("|") for line in lines if line.startswith("|")]
        rows = [[number(entry) for entry in row if re.fullmatch(NUMBER, entry)] for row in rows]
        return [row for row in rows if row]

    def run(self, *cells):
        """The variables of these code cells. Bare expressions only show things, and are skipped."""
        variables = {}
        for cell in cells:
            code = ast.parse(self.cells[cell])
            code.body = [line for line in code.body if not isinstance(line, ast.Expr)]
            exec(compile(code, cell, "exec"), variables)
        return SimpleNamespace(**variables)

    def arguments(self, cell, count):
        """The first arguments of the call that ends the cell, which must be literals."""
        call = ast.parse(self.cells[cell]).body[-1].value
        return [ast.literal_eval(argument) for argument in call.args[:count]]
