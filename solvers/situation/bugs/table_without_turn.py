"""The table is keyed on the board alone. That is sound within a case, but it is kept for the next.

Fails on: 2 / 0 / OO. / XXO / OXX / 1 / OO. / XXO / OXX
"""

from _shared.board import Position, moves, positions, score

known: dict[str, int] = {}


def value(position: Position) -> int:
    board, alice_moves = position
    if board not in known:  # the key should hold the turn too
        best = max if alice_moves else min
        known[board] = best(map(value, moves(position))) if "." in board else score(position)
    return known[board]


for position in positions():
    print(value(position))
