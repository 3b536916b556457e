"""Any one key on a door's list opens it.

Fails on: 1 4 / aSAE / ab b c d f
"""

from functools import partial

from _shared.maze import DOORS, KEY_BIT, fewest_steps, mazes
from _shared.reading import words


def enter(needs: dict[str, str], keys: int, symbol: str) -> int | None:
    if symbol in needs:
        return keys if any(keys & KEY_BIT[key] for key in needs[symbol]) else None  # should be all
    return keys | KEY_BIT.get(symbol, 0)


tokens = words()
for maze in mazes(tokens):
    print(fewest_steps(maze, partial(enter, {door: next(tokens) for door in DOORS})))
