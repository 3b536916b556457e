"""The two primes of a product have to differ.

Fails on: 1 3 / -1 1 6
"""

from _shared.primes import prime_factors
from _shared.reading import numbers, rows, take

from harness.games import grundy


def moves(heap: int) -> list[int]:
    factored = ((k, prime_factors(k)) for k in range(2, heap + 1) if k != f)
    return [heap - k for k, primes in factored if len(set(primes)) == len(primes) <= 2]  # drops 4, 9, ...


tokens = numbers()
n, f = take(tokens, 2)
total = 0
for blue, white, red in rows(tokens, n, 3):
    total ^= grundy(white - blue - 1, moves) ^ grundy(red - white - 1, moves)
print("Alice\nBob" if total else "Bob\nAlice")
