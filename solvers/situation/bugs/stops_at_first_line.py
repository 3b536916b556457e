"""The game ends at the first finished line, as noughts and crosses does.

Fails on: 1 / 0 / ... / ... / XX.
"""

from collections.abc import Iterable

from _shared.board import Position, alice_moves, moves, positions, score

from harness.games import minimax


def moves_until_a_line(position: Position) -> Iterable[Position]:
    return [] if score(position) else moves(position)  # should play on


for position in positions():
    print(minimax(position, moves_until_a_line, score, alice_moves))
