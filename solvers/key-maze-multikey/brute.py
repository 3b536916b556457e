"""The rules of key-maze, but each kind of door needs every key on its own list.

Input: cases until the end of the file, each n m, n rows of m characters (n, m <= 100), and five words
over a-f: the keys for doors A, B, C, D and F.
Output: per case, the fewest steps from S to E, or -1.
"""

from collections.abc import Iterator
from functools import partial

from _shared.maze_rules import DOORS, KEYS, Grid, Keys, Place, Walker, beside, grids, shortest_walk
from _shared.reading import words


def steps(needs: dict[str, str], grid: Grid, place: Place, keys: Keys) -> Iterator[Walker]:
    for target in beside(grid, place):
        symbol = grid[target]
        if symbol in KEYS:
            yield target, keys | {symbol}
        elif symbol not in DOORS or keys.issuperset(needs[symbol]):
            yield target, keys


tokens = words()
for grid in grids(tokens):
    needs = {door: next(tokens) for door in DOORS}
    print(shortest_walk(grid, partial(steps, needs), frozenset()))
