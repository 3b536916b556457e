"""The forbidden distance f is allowed.

Fails on: 1 2 / 1 2 5
"""

from _shared.primes import prime_factors
from _shared.reading import numbers, rows, take

from harness.games import grundy


def moves(heap: int) -> list[int]:
    return [heap - k for k in range(2, heap + 1) if len(prime_factors(k)) <= 2]  # and k != f


tokens = numbers()
n, f = take(tokens, 2)
total = 0
for blue, white, red in rows(tokens, n, 3):
    total ^= grundy(white - blue - 1, moves) ^ grundy(red - white - 1, moves)
print("Alice\nBob" if total else "Bob\nAlice")
