"""The error that every refusal to fit is raised as."""


class FitError(ValueError):
    """This input cannot be fitted. The message says why, and what to do about it."""
