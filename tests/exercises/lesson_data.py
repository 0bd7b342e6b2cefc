"""The data that a lesson's prose talks about, taken from its tables and its code cells."""

import ast
import re
from types import SimpleNamespace

from tests.exercises.prose import NUMBER, Prose, number


class Lesson(Prose):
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
