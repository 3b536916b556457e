"""Each item is paired with the first that fits, and no pair is ever undone.

Fails on: 4 / 2 6 2 3
"""

from math import gcd

from _shared.reading import numbers

n, *values = numbers()
single: list[int] = []
for value in values:
    partner = next((other for other in single if gcd(value, other) > 1), None)
    if partner is None:
        single.append(value)  # should look for an augmenting path
    else:
        single.remove(partner)
print("Yes" if single else "No")
