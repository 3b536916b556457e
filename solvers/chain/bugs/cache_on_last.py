"""The cache is keyed on the last item alone.

Fails on: 2 / 2 2
"""

from math import gcd

from _shared.reading import numbers

n, *values = numbers()
known: dict[int, bool] = {}


def wins(used: int, last: int) -> bool:
    if last not in known:  # the key should hold `used` too
        options = (i for i in range(n) if not used >> i & 1 and gcd(values[last], values[i]) > 1)
        known[last] = any(not wins(used | 1 << i, i) for i in options)
    return known[last]


print("No" if all(wins(1 << i, i) for i in range(n)) else "Yes")
