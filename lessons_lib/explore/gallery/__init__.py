"""A file for each explorer, named as `explore` names it."""
