"""The rules of key-maze, with fire: cells marked * burn from the start, and with each step the fire
spreads to every side-adjacent cell but walls. A step may not end in a cell that burns by then, even
the exit. There is no waiting.

Input: cases until the end of the file, each n m and n rows of m characters (n, m <= 100).
Output: per case, the fewest steps from S to E, or -1.
"""

from collections.abc import Iterator
from functools import cache

from _shared.maze_rules import Grid, Keys, Place, Walker, beside, grids, places_of, plain_steps, shortest_walk
from _shared.reading import words

Fire = frozenset[Place]


def escape(grid: Grid) -> int:
    @cache
    def spread(fire: Fire) -> Fire:
        return fire.union(*(beside(grid, place) for place in fire))

    def steps(grid: Grid, place: Place, state: tuple[Keys, Fire]) -> Iterator[Walker]:
        keys, fire = state
        fire = spread(fire)
        for target, held in plain_steps(grid, place, keys):
            if target not in fire:
                yield target, (held, fire)

    return shortest_walk(grid, steps, (frozenset(), frozenset(places_of(grid, "*"))))


for grid in grids(words()):
    print(escape(grid))
