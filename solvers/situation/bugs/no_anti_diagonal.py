"""The diagonal from the top right is not counted.

Fails on: 1 / 0 / ... / ... / O.O
"""

from _shared.board import LINES, alice_moves, moves, positions, score

from harness.games import minimax

for position in positions():
    print(minimax(position, moves, lambda end: score(end, LINES[:7]), alice_moves))  # there are 8
