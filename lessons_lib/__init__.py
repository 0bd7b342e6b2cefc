"""Least Squares, Live: the library behind the lessons."""
