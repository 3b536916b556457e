"""The rules of key-maze, with one or more exits; reaching any of them ends the walk.

Input: cases until the end of the file, each n m and n rows of m characters (n, m <= 100).
Output: per case, the fewest steps from S to an E, or -1.
"""

from _shared.maze_rules import grids, plain_steps, shortest_walk
from _shared.reading import words

for grid in grids(words()):
    print(shortest_walk(grid, plain_steps, frozenset()))
