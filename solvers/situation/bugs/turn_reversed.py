"""A w of 1 is read as Bob's turn.

Fails on: 1 / 0 / ... / ... / .O.
"""

from _shared.board import alice_moves, moves, positions, score

from harness.games import minimax

for board, w in positions():
    print(minimax((board, not w), moves, score, alice_moves))
