# duipai: too slow
"""The cache is read but never written, so the search takes factorial time. Its answers are right."""

from math import gcd

from _shared.reading import numbers

n, *values = numbers()
known: dict[tuple[int, int], bool] = {}


def wins(used: int, last: int) -> bool:
    if (used, last) in known:
        return known[used, last]
    options = (i for i in range(n) if not used >> i & 1 and gcd(values[last], values[i]) > 1)
    return any(not wins(used | 1 << i, i) for i in options)  # should be stored first


print("No" if all(wins(1 << i, i) for i in range(n)) else "Yes")
