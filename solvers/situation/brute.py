"""Alice writes O and Bob writes X, in turn, until a 3x3 board is full. The score is the number of rows,
columns and diagonals of three O, minus those of three X. Alice wants it high and Bob low.

Input: T <= 40,000, then per case w (1: Alice moves next, 0: Bob) and three rows over O, X and dot.
Output: per case, the final score.
"""

from _shared.board import Position, alice_moves, moves, positions, score

from harness.games import minimax

known: dict[Position, int] = {}
for position in positions():
    print(minimax(position, moves, score, alice_moves, known=known))
