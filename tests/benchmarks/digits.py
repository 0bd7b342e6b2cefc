"""Correct digits of the worst coefficient, beside numpy, statsmodels and scikit-learn.

    python -m tests.benchmarks.digits FOLDER

FOLDER holds one JSON file for each reference problem, as docs/accuracy.md describes.
"""

import argparse
import json
import warnings
from fractions import Fraction
from pathlib import Path

import numpy as np
import sklearn
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression

from lessons_lib.fitting import fit
from lessons_lib.maths import bases, formulas
from tests.maths.exact import correct_digits, exact_fit, exact_powers


def scikit_learn(x, y, basis):
    X = basis.matrix(x)
    if basis.names()[0] != "1":
        return LinearRegression(fit_intercept=False).fit(X, y).coef_
    model = LinearRegression().fit(X[:, 1:], y)
    return [model.intercept_, *model.coef_]


def polynomial_fit(x, y, basis):
    if x.ndim > 1 or basis.names()[0] != "1":
        return None
    p = len(basis.names())
    coefficients = np.polynomial.Polynomial.fit(x, y, p - 1).convert().coef
    return np.pad(coefficients, (0, p - len(coefficients)))


def exact(x, y, basis):
    X = basis.matrix(x) if x.ndim > 1 else exact_powers(x, basis.parts[0].powers)
    return exact_fit(X, y)


METHODS = {
    "**`fit`**": lambda x, y, basis: fit(x, y, basis).beta,
    "`inv(XᵀX) Xᵀy`": lambda x, y, basis: formulas.normal_equation(basis.matrix(x), y),
    "numpy `lstsq`": lambda x, y, basis: np.linalg.lstsq(basis.matrix(x), y)[0],
    "numpy `Polynomial.fit`": polynomial_fit,
    "statsmodels, QR": lambda x, y, basis: sm.OLS(y, basis.matrix(x)).fit(method="qr").params,
    "scikit-learn": scikit_learn,
}


def read_problem(path):
    problem = json.loads(path.read_text(encoding="utf-8"))
    model = problem["model"]
    if model["kind"] == "polynomial":
        basis = bases.polynomial(model["degree"], intercept=model["intercept"])
    else:
        basis = bases.factors(intercept=model["intercept"])
    return problem, (np.array(problem["x"], float), np.array(problem["y"], float), basis)


def score(found, certified):
    if found is None:
        return "-"
    return f"{correct_digits(found, map(Fraction, certified)):.1f}"


def print_table(header, rows):
    for row in [header, ["---"] + ["--:"] * (len(header) - 1), *rows]:
        print(f"| {' | '.join(row)} |")
    print()


def certified_table(paths):
    problems = [read_problem(path) for path in paths]
    rows = [
        [name, *(score(method(*data), problem["beta"]) for problem, data in problems)]
        for name, method in {**METHODS, "exact solve of the float64 inputs": exact}.items()
    ]
    for name, attribute, key in [
        ("`fit`: standard errors", "std_errors", "beta_sd"),
        ("`fit`: R²", "r_squared", "r_squared"),
    ]:
        scores = [
            score(np.ravel(getattr(fit(*data), attribute)), np.ravel(problem[key]).tolist())
            for problem, data in problems
        ]
        rows.append([name, *scores])
    print_table(["method", *(path.stem for path in paths)], rows)


def everyday_table():
    steps = np.arange(40)
    y = np.sin(steps / 7) + np.random.default_rng(0).normal(0, 0.1, len(steps))
    axes = {
        "years": 1980.0 + steps,
        "Unix time": 1.7e9 + 60 * steps,
        "nanometres": 4e-7 + steps / 1e8,
    }
    problems = {
        f"{name}, degree {degree}": (x, y, bases.polynomial(degree))
        for name, x in axes.items()
        for degree in (3, 9)
    }
    rows = [
        [name, *(score(method(*data), exact(*data)) for data in problems.values())]
        for name, method in METHODS.items()
    ]
    print_table(["method", *problems], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="a folder of reference problems")
    folder = parser.parse_args().folder
    paths = sorted(folder.glob("*.json"))
    if not paths:
        parser.error(f"{folder} holds no .json files")
    warnings.simplefilter("ignore")  # the peers warn of the ill-conditioning that is being measured
    certified_table(paths)
    everyday_table()
    print(
        f"numpy {np.__version__}, statsmodels {sm.__version__}, scikit-learn {sklearn.__version__}"
    )


if __name__ == "__main__":
    main()
