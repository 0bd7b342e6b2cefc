"""sympy reads each problem as it is printed, solves it, and checks every line of the working."""

import re
from types import SimpleNamespace

import nbformat
import numpy as np
import pytest
import sympy
from sympy import Matrix
from sympy.parsing.sympy_parser import implicit_multiplication, parse_expr, rationalize
from sympy.parsing.sympy_parser import standard_transformations as standard

from lessons_lib.course.notebooks import NOTEBOOKS
from lessons_lib.exercises.practice.dealer import TOPICS, Practice, numbered_problem

x1, x2, x, z, t = sympy.symbols("x1 x2 x z t")
BETAS = sympy.symbols("b0:3")
GRAD, BETA = r"\operatorname{grad}", r"\boldsymbol{\beta}"
BRACED = r"\{((?:[^{}]|\{[^{}]*\})*)\}"


def value(tex, names):
    """What a piece of TeX stands for, where `names` gives the meaning of its symbols."""
    held = {}

    def hold(thing):
        held[name := f"q{len(held)}"] = thing
        return f" {name} "

    def matrix(found):
        rows = found[1].split(r"\\")
        return hold(Matrix([[value(entry, names) for entry in row.split("&")] for row in rows]))

    tex = re.sub(r"\\begin\{pmatrix\}(.*?)\\end\{pmatrix\}", matrix, tex)
    names = {"x_1": x1, "x_2": x2, r"\pi": sympy.pi, "x": x, "z": z, "t": t} | names
    known = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    tex = re.sub(rf"(?<![a-zA-Z\\])({known})(?![a-zA-Z])", lambda m: hold(names[m[1]]), tex)
    for pattern, plain in [
        (rf"\\frac{BRACED}{BRACED}", r"((\1)/(\2))"),
        (r"\\sqrt\{(.*?)\}", r"sqrt(\1)"),
        (r"\\lvert(.*?)\\rvert", r"Abs(\1)"),
        (r"\\ln (.*)", r"log(\1)"),
        (r"\\(cos|sin)", r"\1"),
        (r"\\cdot", "*"),
        (r"\^", "**"),
    ]:
        tex = re.sub(pattern, plain, tex)
    rules = (*standard, rationalize, implicit_multiplication)
    return parse_expr(tex.strip(), held, transformations=rules)


def equations(text):
    """The sides of each displayed equation."""
    for formula in re.findall(r"\$\$(.*?)\$\$", text):
        yield re.sub(r"\\(begin|end)\{split\}( &)?|(\\\\ )?&(?==)", "", formula).split("=")


def table_rows(text):
    for name, cells in re.findall(r"^\| \$([^$]{2,})\$ \|(.*)", text, re.MULTILINE):
        yield name, [sympy.Rational(cell) for cell in re.findall(r"\$(.*?)\$", cells)]


def at_point(question, name):
    """The displayed function, and the names of its value and derivatives at the given point."""
    f = value(next(equations(question))[1], {})
    where = re.search(r"point \$(.*?)\$", question)[1]
    there = dict(zip((x1, x2), sympy.sympify(where), strict=True))
    names = {
        name + where: f.subs(there),
        f"{GRAD} {name}{where}": Matrix([f.diff(x1), f.diff(x2)]).subs(there),
        f"H_{name}{where}": sympy.hessian(f, (x1, x2)).subs(there),
    }
    for i, one in enumerate((x1, x2), 1):
        names[f"{name}'_{{x_{i}}}"] = f.diff(one)
        names |= {f"{name}''_{{x_{i} x_{j}}}": f.diff(one, v) for j, v in enumerate((x1, x2), 1)}
    return f, where, there, names


def solve_gradient(question):
    _, where, _, names = at_point(question, "f")
    return [names[f"{GRAD} f{where}"], names[f"H_f{where}"]], names


def solve_chain(question):
    g, where, there, names = at_point(question, "g")
    h = value(re.search(r"\$f = (.*?)\$", question)[1], {"g": t})
    f, inside = h.subs(t, g), g.subs(there)
    names[f"{GRAD} f{where}"] = gradient = Matrix([f.diff(x1), f.diff(x2)]).subs(there)
    names |= {f"h'({inside})": h.diff(t).subs(t, inside), "h(t)": h, "h'(t)": h.diff(t)}
    return [inside, names[f"{GRAD} g{where}"], gradient], names


def solve_quadratic(question):
    f = value(next(equations(question))[1], {})
    gradient, H = Matrix([f.diff(x1), f.diff(x2)]), sympy.hessian(f, (x1, x2))
    point = Matrix([x1, x2]).subs(sympy.solve(gradient, (x1, x2)))
    signs = sum(int(sympy.sign(curvature)) * n for curvature, n in H.eigenvals().items())
    kind = {2: "minimum", -2: "maximum", 0: "saddle"}[signs]
    b = gradient.subs({x1: 0, x2: 0})
    names = {"A": H / 2, r"\mathbf{b}": b, r"\mathbf{x}^*": point, r"\det H": H.det()}
    return [H / 2, point, kind], names


def solve_line(question):
    xs, ys = (Matrix(row) for _, row in table_rows(question))
    a, b = sympy.symbols("a b")
    residuals = ys - a * xs - b * sympy.ones(len(xs), 1)
    best = sympy.solve([residuals.dot(residuals).diff(unknown) for unknown in (a, b)])
    residuals, times = residuals.subs(best), sympy.matrix_multiply_elementwise
    rows = {"x_i": xs, "y_i": ys, "x_i^2": times(xs, xs), "x_i y_i": times(xs, ys)}
    means = [sum(row) / len(xs) for row in rows.values()]
    names = dict(zip([r"\mu_x", r"\mu_y", "s^2", r"\rho"], means, strict=True)) | rows
    names |= {"a": best[a], "b": best[b], "R": residuals.dot(residuals)}
    names |= {r"\hat{y}_i": ys - residuals, r"\varepsilon_i": residuals}
    names |= {r"\varepsilon_i^2": times(residuals, residuals), "y": best[a] * x + best[b]}
    return [Matrix(means), best[a], best[b], names["R"]], names


def design(question):
    """The design matrix of the printed model, its basis functions, and the printed data."""
    betas = {rf"\beta_{k}": beta for k, beta in enumerate(BETAS)}
    model = value(re.search(r"\$y = (.*?)\$", question)[1], betas)
    basis = Matrix([[model.diff(beta) for beta in BETAS if model.has(beta)]])
    data = dict(table_rows(question))
    points = zip(data["x_i"], data.get("z_i", data["x_i"]), strict=True)
    return Matrix([basis.subs({x: u, z: v}) for u, v in points]), basis, data


def solve_normal(question):
    X, basis, data = design(question)
    y = Matrix(data["y_i"])
    beta = X.solve_least_squares(y)
    names = {"X": X, r"X^\top": X.T, r"\mathbf{y}": y, BETA: beta, "y": basis.dot(beta)}
    names |= {r"\boldsymbol{\varepsilon}": y - X * beta}
    return [X.T * X, X.T * y, beta], names | {rf"\beta_{k}": b for k, b in enumerate(beta)}


def solve_basis(question):
    X, _, _ = design(question)
    beta = Matrix(sympy.sympify(re.search(r"beta\} = (.*?)\$", question)[1]))
    return [X, X * beta], {"X": X, BETA: beta, r"\hat{\mathbf{y}}": X * beta}


SOLVERS = {
    "gradient": solve_gradient,
    "chain": solve_chain,
    "quadratic": solve_quadratic,
    "line": solve_line,
    "normal": solve_normal,
    "parabola": solve_normal,
    "basis": solve_basis,
}


def verify(topic, number):
    problem = numbered_problem(topic, number).problem
    answer, names = SOLVERS[topic](problem.question)
    assert problem.exercise.check(*answer).passed
    working = "\n".join(problem.steps.values())
    chains = [*equations(working)]
    assert len(chains) >= 2
    # Within sentences: a determinant, the fitted curve, and the outer function of a chain.
    inline = re.findall(
        r"(?:determinant is|line is|parabola is|with|\$ and(?= \$h)) \$([^$]*=[^$]*)\$", working
    )
    for first, *rest in chains + [formula.split("=") for formula in inline]:
        assert rest
        for side in rest:
            assert sympy.expand(value(side, names)) == sympy.expand(value(first, names)), side
    for name, row in table_rows(working):
        assert row == [*names[name], sum(names[name])], name
    for part in answer:
        if isinstance(part, str):
            assert f"**{part}**" in working


@pytest.mark.parametrize("topic", TOPICS)
def test_the_solution_and_every_step_agree_with_sympy(topic):
    for number in range(1, 31):
        verify(topic, number)


def solution(shown):
    return [part.solution for part in shown.problem.exercise.exercises.values()]


@pytest.mark.parametrize("topic", TOPICS)
def test_problems_differ_and_come_out_neatly(topic):
    problems = [numbered_problem(topic, number) for number in range(1, 201)]
    assert len({shown.problem.question for shown in problems}) > 180
    for shown in problems:
        numbers = np.concatenate([np.ravel(s) for s in solution(shown) if not isinstance(s, str)])
        assert np.allclose(numbers, numbers.round(2)) and abs(numbers).max() < 1000


@pytest.mark.parametrize("topic", TOPICS)
def test_each_mistake_is_named_in_most_problems_and_never_passes(topic):
    named = 0
    for number in range(1, 21):
        for part in numbered_problem(topic, number).problem.exercise.exercises.values():
            for message, wrong in part.mistakes.items():
                if np.isfinite(np.asarray(0 if isinstance(wrong, str) else wrong)).all():
                    verdict = part.check(wrong)
                    assert verdict.passed == (
                        np.shape(wrong) == np.shape(part.solution) and same(wrong, part.solution)
                    )
                    named += 1 if verdict.message == message else -1
    assert named > 0


def same(one, other):
    return one == other if isinstance(one, str) else np.allclose(one, other)


def test_a_number_always_gives_the_same_problem():
    """Printed sheets and students' notes refer to problems by their numbers."""
    assert [row for _, row in table_rows(Practice().deal("line", 482).problem.question)] == [
        [0, 1, 2, 5],
        [0, 1, -2, 5],
    ]


def test_checking_deals_nothing_and_an_old_answer_is_not_judged_by_new_numbers():
    practice = Practice()
    old = solution(practice.deal("line", 1))
    begun = practice.check("line", old[0], ..., ..., ...)
    assert (begun.status, begun.parts) == ("unwritten", (True, False, False, False))
    assert practice.check("line", *old).passed
    new = solution(practice.deal("line", 2))
    assert "still your answer to problem 1" in practice.check("line", *old).message
    assert practice.check("line", *new).passed


def test_the_next_day_nothing_is_judged_without_saying_so():
    answer = solution(Practice().deal("normal", 1))
    today = Practice()
    assert "nothing was checked" in today.check("normal", *answer).message
    today.deal("normal", 2)
    assert "earlier day" in today.check("normal", *answer).message
    today.deal("normal", "1")
    assert today.check("normal", *answer).passed


def test_a_wrong_topic_or_number_gets_a_message():
    assert "gradient, chain" in Practice().deal("lines").message
    assert "gradient, chain" in Practice().check([1, 2]).message
    assert "number" in Practice().deal("line", ...).message


def test_the_notebook_has_every_topic_and_its_blanks_have_the_solutions_shapes():
    cells = nbformat.read(NOTEBOOKS / "practice.ipynb", as_version=4).cells
    deals, answers = (
        [c.source for c in cells if c.metadata.get("tags") == [tag]] for tag in ("deal", "answer")
    )
    assert deals == [f'practice.deal("{topic}")' for topic in TOPICS]
    for topic, source in zip(TOPICS, answers, strict=True):
        practice, calls = Practice(), []
        parts = practice.deal(topic).problem.exercise.exercises
        notebook = {
            "practice": SimpleNamespace(check=lambda *given, calls=calls: calls.append(given))
        }
        exec(source, notebook)
        assert calls == [(topic, *(notebook[name] for name in parts))]
        assert [np.shape(notebook[n]) for n in parts] == [
            np.shape(p.solution) for p in parts.values()
        ]
        assert practice.check(*calls[0]).status == "unwritten"
