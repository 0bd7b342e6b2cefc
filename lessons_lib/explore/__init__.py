"""The explorers. Each is a `State` in a short file of its own; docs/explorers.md lists them."""

from lessons_lib.explore.explorer import Explorer, explorer
from lessons_lib.explore.line import BestLine
from lessons_lib.explore.your_line import YourLine

line = explorer(BestLine)
your_line = explorer(YourLine)
