"""The rules of key-maze, with portals: each digit occurs twice or not at all. A portal is walked on like
floor, and from it one may jump to its twin for the cost of one step.

Input: cases until the end of the file, each n m and n rows of m characters (n, m <= 100).
Output: per case, the fewest steps from S to E, or -1.
"""

from collections.abc import Iterator

from _shared.maze_rules import Grid, Keys, Place, Walker, beside, enter, grids, places_of, shortest_walk
from _shared.reading import words


def steps(grid: Grid, place: Place, keys: Keys) -> Iterator[Walker]:
    targets = beside(grid, place)
    if grid[place].isdigit():
        targets += [twin for twin in places_of(grid, grid[place]) if twin != place]
    return enter(grid, targets, keys)


for grid in grids(words()):
    print(shortest_walk(grid, steps, frozenset()))
