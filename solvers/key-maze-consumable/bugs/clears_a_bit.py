"""A door clears its bit of the key mask, which can neither count keys nor remember open doors.

Fails on: 1 6 / SaaAAE
"""

from _shared.maze import DOORS, KEY_BIT, enter, fewest_steps, mazes
from _shared.reading import words


def spend(keys: int, symbol: str) -> int | None:
    held = enter(keys, symbol)
    if held is not None and symbol in DOORS:
        return held & ~KEY_BIT[symbol.lower()]
    return held


for maze in mazes(words()):
    print(fewest_steps(maze, spend))
