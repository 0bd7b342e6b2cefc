"""The course's mathematics as it is written on paper: numbers in, numbers out.

The theory sheet is in `calculus`, `quadratics`, `formulas` and `bases`. Lesson 11 adds
`gradient_descent`, and lesson 12 `least_squares`. Nothing here guards against rounding:
`lessons_lib.fitting` does.
"""
