"""Work each set for many IDs as students do, for the tests and the benchmark."""

from collections import Counter
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Context
from functools import cache

import numpy as np

from lessons_lib import bases, fit, fit_l1
from lessons_lib.exercises import Function, Parts, Value
from lessons_lib.homework.problem import split
from tests.course.marking.classroom import master


@cache
def solved(number, student):
    """A student's problems, and the notebook's names after Run All and then the master's
    solutions from the last to the first."""
    homework = master(number).for_student(student)
    names = {"np": np, "fit": fit, "fit_l1": fit_l1, "bases": bases}
    for given in homework.data().values():
        names |= given
    for cell in reversed(master(number).notebook.cells):
        if cell.id.endswith("-answer"):
            exec(cell.source, names)
    return homework, names


def credit(homework, request, names):
    return homework.problem_with(request.names).credit(request.names, names.get, request.hidden)


def four_digits(value, ties=ROUND_HALF_UP):
    digits = Context(4, ties)
    return np.vectorize(lambda entry: float(digits.create_decimal(f"{entry:.12g}")))(value)[()]


def line_from(mu_x, mu_y, s2, rho, rounded):
    a = (rho - mu_x * mu_y) / (s2 - mu_x**2)
    return [(a, mu_y - a * mu_x), (rounded(a), rounded(mu_y - rounded(a) * mu_x))]


def worked_from_rounded(number, names, rounded):
    """Later answers by the right formula, from earlier ones as they were written down."""
    if number == 2:
        means = [rounded(names[name]) for name in ("mu_x", "mu_y", "s2", "rho")]
        for a, b in line_from(*means, rounded):
            yield {"a": a, "b": b}
        x, y = names["extra"]
        for a, b in line_from(*(4 * np.array(means) + [x, y, x * x, x * y]) / 5, rounded):
            yield {"new_a": a, "new_b": b}
    if number == 3:
        middle, *waves = rounded(names["season_beta"])
        yield {"peak_sales": rounded(middle + np.hypot(*waves))}
    if number == 4:
        x, y = names["five_x"], names["five_y"]
        c = rounded(np.var(y) / np.cov(x, y, bias=True)[0, 1])
        yield {"second_factor": y - c * x}


def named_mistakes(names, exercise):
    """Each as its message and the answers that it gives."""
    if isinstance(exercise, Parts):
        for name, part in exercise.exercises.items():
            yield from named_mistakes(name, part)
    elif isinstance(exercise, Value | Function):
        for message, wrong in exercise.mistakes.items():
            each = split(names)
            yield message, dict(zip(each, wrong if len(each) > 1 else [wrong], strict=True))


def sweep(number, students):
    """How often right work lost marks, a named mistake passed, and a mistake gave the right
    answer to four digits, so that nothing could tell them apart."""
    lost, passed, coincided = Counter(), Counter(), Counter()
    requests = master(number).requests
    for student in students:
        homework, exact = solved(number, student)
        values = [name for request in requests.values() for name in split(request.names)]
        values = [name for name in values if not callable(exact[name])]
        ways = [(exact, values)]
        for ties in (ROUND_HALF_UP, ROUND_HALF_DOWN):
            typed = exact | {name: four_digits(exact[name], ties) for name in values}
            ways.append((typed, values))
            for later in worked_from_rounded(number, exact, lambda v, t=ties: four_digits(v, t)):
                ways += [(exact | later, later), (typed | later, later)]
        for key, request in requests.items():
            first = split(request.names)[0]
            trials = [names for names, changed in ways if first in changed] or [exact]
            earned = [credit(homework, request, names) for names in trials]
            lost[key] += any(one.share < 1 or one.follows for one in earned)
            exercise = homework.problem_with(request.names).parts[request.names]
            for message, wrong in named_mistakes(request.names, exercise):
                if credit(homework, request, exact | wrong).share == 1:
                    same = all(is_same(value, exact[name]) for name, value in wrong.items())
                    (coincided if same else passed)[key, message] += 1
    return +lost, passed, coincided


def is_same(wrong, right):
    if callable(wrong) or np.size(wrong) != np.size(right):
        return False
    return np.allclose(four_digits(wrong), four_digits(right), rtol=0, atol=1e-9)
