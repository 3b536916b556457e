"""Key-maze's search, with each door's list as a bit mask that the keys held must cover.
O(2^6 nm) per case.
"""

from functools import partial

from _shared.maze import DOORS, KEY_BIT, fewest_steps, mazes
from _shared.reading import words


def enter(needs: dict[str, int], keys: int, symbol: str) -> int | None:
    if symbol in needs:
        return keys if keys & needs[symbol] == needs[symbol] else None
    return keys | KEY_BIT.get(symbol, 0)


tokens = words()
for maze in mazes(tokens):
    needs = {door: sum(KEY_BIT[key] for key in set(next(tokens))) for door in DOORS}
    print(fewest_steps(maze, partial(enter, needs)))
