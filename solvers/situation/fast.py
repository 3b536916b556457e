"""Seen from the player to move, a position is two disjoint sets of cells, mine and theirs: 3^9 in all.
One table, filled on demand, serves every case. O(9 * 3^9 + T).
"""

from functools import cache

from _shared.board import positions

LINES = (0o700, 0o070, 0o007, 0o444, 0o222, 0o111, 0o421, 0o124)  # an octal digit for each row
CELLS = [1 << cell for cell in range(9)]
FULL = 0o777


@cache
def lead(mine: int, theirs: int) -> int:
    """My lines minus theirs at the end, if I move next."""
    taken = mine | theirs
    if taken == FULL:
        return sum((mine & line == line) - (theirs & line == line) for line in LINES)
    return -min([lead(theirs, mine | cell) for cell in CELLS if not taken & cell])


def cells_of(board: str, player: str) -> int:
    return sum(cell for cell, symbol in zip(CELLS, board, strict=True) if symbol == player)


for board, alice_moves in positions():
    alice, bob = cells_of(board, "O"), cells_of(board, "X")
    print(lead(alice, bob) if alice_moves else -lead(bob, alice))
