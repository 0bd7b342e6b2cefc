"""Numbers in, numbers out.

The theory sheet is in `calculus`, `quadratics`, `formulas`, `bases` and `descent`: start there.
How `fit` keeps its digits is in `centring`, `double_double`, `least_squares` and `many_digits`,
and how `fit_l1` finds its line is in `least_absolute`.
"""
