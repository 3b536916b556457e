"""The cache is keyed on the used items alone.

Fails on: 4 / 2 6 2 3
"""

from math import gcd

from _shared.reading import numbers

n, *values = numbers()
known: dict[int, bool] = {}


def wins(used: int, last: int) -> bool:
    if used not in known:  # the key should hold `last` too
        options = (i for i in range(n) if not used >> i & 1 and gcd(values[last], values[i]) > 1)
        known[used] = any(not wins(used | 1 << i, i) for i in options)
    return known[used]


print("No" if all(wins(1 << i, i) for i in range(n)) else "Yes")
