"""Numbers in, numbers out.

The theory sheet is in `calculus`, `quadratics`, `formulas`, `bases` and `descent`: start there.
`kinks` and `rounding` serve the pictures of lessons 10 and 12.

The rest is how `fit` keeps its digits. `curve` is its outline: a better basis from `centring`, a
solver (`least_squares`, in `double_double` arithmetic, or `least_absolute` for `fit_l1`), and the
way back, with `many_digits` as the last resort.
"""
