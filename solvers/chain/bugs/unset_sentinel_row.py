"""The search starts from a dummy item 0, whose row of the table is never filled in.

Fails on: 1 / 1
"""

from math import gcd

from _shared.reading import numbers

from harness.games import wins

n, *values = numbers()
items = range(1, n + 1)
joined = [[False] * (n + 1) for _ in range(n + 1)]
for i in items:  # row 0 should be all True
    for j in items:
        joined[i][j] = gcd(values[i - 1], values[j - 1]) > 1


def moves(position: tuple[int, int]) -> list[tuple[int, int]]:
    used, last = position
    return [(used | 1 << i, i) for i in items if not used >> i & 1 and joined[last][i]]


print("Yes" if wins((0, 0), moves) else "No")
