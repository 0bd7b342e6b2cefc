"""How `fit` keeps its digits. `fitted_curve` is the outline: start there."""
