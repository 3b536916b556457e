"""This is the rule for the game in which taking the last stone loses.

Fails on: 1 / 0 1
"""

from _shared.reading import numbers, rows

tokens = numbers()
for n, m in rows(tokens, next(tokens), 2):
    print("Yes" if (n - 1) % (m + 1) else "No")
