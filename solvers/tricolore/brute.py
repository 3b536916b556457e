"""Each row has a blue, a white and a red token, which must stay strictly in that order. A move picks a
row and a distance other than f that is a prime or a product of two primes. Alice shifts blue, or blue
and white, to the right; Bob shifts red, or red and white, to the left. A player who cannot move loses.

Input: n f, then n lines b w r (n <= 10^5, 2 <= f <= 2 * 10^5, positions -10^5..10^5).
Output: the winner, Alice or Bob, when Alice starts; then the winner when Bob starts.
"""

from collections.abc import Iterator

from _shared.primes import prime_factors
from _shared.reading import numbers, rows, take

from harness.games import wins

Board = tuple[tuple[int, ...], ...]
Position = tuple[Board, bool]  # and whether Alice moves

tokens = numbers()
n, f = take(tokens, 2)
start = tuple(rows(tokens, n, 3))
widest = max(red - blue for blue, _, red in start)
distances = [k for k in range(2, widest) if k != f and len(prime_factors(k)) <= 2]


def moves(position: Position) -> Iterator[Position]:
    board, alice_moves = position
    for i, (b, w, r) in enumerate(board):
        for k in reversed(distances):
            shifts = [(b + k, w, r), (b + k, w + k, r)] if alice_moves else [(b, w, r - k), (b, w - k, r - k)]
            for row in shifts:
                if row[0] < row[1] < row[2]:
                    yield (*board[:i], row, *board[i + 1 :]), not alice_moves


print("Alice" if wins((start, True), moves) else "Bob")
print("Bob" if wins((start, False), moves) else "Alice")
