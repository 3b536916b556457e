"""Walk from S to E in steps to side-adjacent cells, avoiding walls (#). Entering a cell a-f gives that
key for good; a door A, B, C, D or F can be entered only with the key of its letter. Floor is a dot.

Input: cases until the end of the file, each n m and n rows of m characters (n, m <= 100).
Output: per case, the fewest steps, or -1.
"""

from _shared.maze_rules import grids, plain_steps, shortest_walk
from _shared.reading import words

for grid in grids(words()):
    print(shortest_walk(grid, plain_steps, frozenset()))
