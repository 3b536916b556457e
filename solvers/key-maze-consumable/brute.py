"""The rules of key-maze, but keys are spent. A key cell gives one key, on the first visit. The first
entry into a door cell uses up one key of its letter, and that cell then stays open.

Input: cases until the end of the file, each n m and n rows of m characters (n, m <= 100), of which at
most 12 are keys or doors.
Output: per case, the fewest steps from S to E, or -1.
"""

from collections.abc import Iterator

from _shared.maze_rules import DOORS, KEYS, Grid, Place, Walker, beside, grids, shortest_walk
from _shared.reading import words


def steps(grid: Grid, place: Place, state: tuple[str, frozenset[Place]]) -> Iterator[Walker]:
    pocket, cleared = state
    for target in beside(grid, place):
        symbol = "." if target in cleared else grid[target]
        if symbol in KEYS:
            yield target, ("".join(sorted(pocket + symbol)), cleared | {target})
        elif symbol not in DOORS:
            yield target, state
        elif symbol.lower() in pocket:
            yield target, (pocket.replace(symbol.lower(), "", 1), cleared | {target})


for grid in grids(words()):
    print(shortest_walk(grid, steps, ("", frozenset())))
