"""Numbers in, numbers out.

The theory sheet is in `calculus`, `quadratics`, `formulas`, `bases` and `descent`: start there.
How `fit` keeps its digits is in `centring`, `double_double` and `least_squares`, and how `fit_l1`
finds its line is in `least_absolute`.
"""
