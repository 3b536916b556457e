"""A new key replaces those already held.

Fails on: 1 5 / SabAE
"""

from _shared.maze import KEY_BIT, enter, fewest_steps, mazes
from _shared.reading import words


def overwrite(keys: int, symbol: str) -> int | None:
    if symbol in KEY_BIT:
        return KEY_BIT[symbol]  # should be or-ed with keys
    return enter(keys, symbol)


for maze in mazes(words()):
    print(fewest_steps(maze, overwrite))
