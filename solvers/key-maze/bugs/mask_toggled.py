"""Keys are picked up with xor, so a second key of one letter cancels the first.

Fails on: 1 5 / SaaAE
"""

from _shared.maze import KEY_BIT, enter, fewest_steps, mazes
from _shared.reading import words


def toggle(keys: int, symbol: str) -> int | None:
    if symbol in KEY_BIT:
        return keys ^ KEY_BIT[symbol]  # should be |
    return enter(keys, symbol)


for maze in mazes(words()):
    print(fewest_steps(maze, toggle))
