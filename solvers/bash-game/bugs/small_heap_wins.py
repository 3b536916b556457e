"""A heap of at most m is won by taking it all, which forgets the empty heap.

Fails on: 1 / 0 1
"""

from _shared.reading import numbers, rows

tokens = numbers()
for n, m in rows(tokens, next(tokens), 2):
    print("Yes" if n <= m or n % (m + 1) else "No")
