"""A door needs the key of its own letter even when that is not on its list.

Fails on: 1 4 / SbAE / b b c d f
"""

from functools import partial

from _shared.maze import DOORS, KEY_BIT, fewest_steps, mazes
from _shared.reading import words


def enter(needs: dict[str, str], keys: int, symbol: str) -> int | None:
    if symbol in needs:
        wanted = needs[symbol] + symbol.lower()  # should be the list alone
        return keys if all(keys & KEY_BIT[key] for key in wanted) else None
    return keys | KEY_BIT.get(symbol, 0)


tokens = words()
for maze in mazes(tokens):
    print(fewest_steps(maze, partial(enter, {door: next(tokens) for door in DOORS})))
