"""A call of each explorer, in each of its layouts, for tests and benchmarks that try them all."""

SETUP = """import numpy as np
from lessons_lib import bases, explore
rng = np.random.default_rng(1)
x = np.linspace(0.1, 2, 12)
y = 450 * x - 40 + rng.normal(0, 150, 12)
years = np.arange(1990, 2020, 1 / 12)
ppm = 350 + 2 * (years - 1990) + 3 * np.sin(2 * np.pi * years) + rng.normal(0, 0.4, 360)
lengths = {"flipper (mm)": rng.normal(200, 14, 30), "bill (mm)": rng.normal(44, 5, 30)}
mass = 50 * lengths["flipper (mm)"] - 5800 + rng.normal(0, 400, 30)
hills = lambda x: np.sin(x[0]) * np.cos(1.5 * x[1]) + x[0] ** 2 / 4
design = lambda x, degree=1: np.vander(x, degree + 1)
"""

EXAMPLES = {
    "gradient": "explore.gradient(hills, x=(0.5, -0.4), your_gradient=lambda x: x)",
    "surface": "explore.gradient(hills, x=(0.6, -0.3), surface=True)",
    "chain_rule": "explore.chain_rule([[1, 1], [0, 2]], x=(1, -0.5), without_transpose=True)",
    "quadratic": "explore.quadratic([[1, 0.3], [0.3, 1]])",
    "your_line": "explore.your_line(x, y, bowl=True)",
    "line": "explore.line(x, y, labels=('distance (Mpc)', 'velocity (km/s)'))",
    "plain line": "explore.line([5, 2, 2], [4, 1, 5], bowl=False, formulas=False)",
    "four_views": "explore.four_views([1, 2, 3], [2, 4, 3], your_line=(0, 3))",
    "polynomial": "explore.polynomial(x, y, 3, your_matrix=design)",
    "test set": "explore.polynomial(x, y, 2, held_out=(x + 0.05, y + rng.normal(0, 99, 12)))",
    "seasons": "explore.seasons(years, ppm, on=['line', 'sin1'], your_function=np.sqrt)",
    "plane": "explore.plane(lengths, mass)",
    "robust": "explore.robust(x, y)",
    "descent": "explore.descent([1, 2, 3], [2, 4, 3], rate=0.055, steps=10)",
    "digits": "explore.digits(power=3, degree=4, your_solver=lambda X, y: np.linalg.pinv(X) @ y)",
    "curve": "explore.curve(years, ppm, bases.polynomial(2))",
    "sampling": "explore.sampling(samples=200, band='confidence')",
    "bootstrap": "explore.sampling(samples=5, bootstrap=True)",
    "leverage": "explore.leverage(x, y, weights=1 / x, point=12)",
    "validation": "explore.validation(x, y, 3, test=(x + 0.05, y + rng.normal(0, 99, 12)))",
    "ridge": "explore.validation(x, y, 9, log_ridge=-2)",
}
