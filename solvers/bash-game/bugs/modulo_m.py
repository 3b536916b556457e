"""The period is taken to be m, not m + 1.

Fails on: 1 / 1 1
"""

from _shared.reading import numbers, rows

tokens = numbers()
for n, m in rows(tokens, next(tokens), 2):
    print("Yes" if n % m else "No")
