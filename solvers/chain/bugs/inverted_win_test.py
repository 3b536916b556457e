"""A move counts as winning when the opponent wins after it.

Fails on: 1 / 1
"""

from functools import cache
from math import gcd

from _shared.reading import numbers

n, *values = numbers()


@cache
def wins(used: int, last: int) -> bool:
    options = (i for i in range(n) if not used >> i & 1 and (not used or gcd(values[last], values[i]) > 1))
    return any(wins(used | 1 << i, i) for i in options)  # should be `not wins`


print("Yes" if wins(0, 0) else "No")
