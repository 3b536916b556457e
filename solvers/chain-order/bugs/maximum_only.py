"""Only openings on the largest value are considered.

Fails on: 3 / 1 2 2
"""

from _shared.reading import numbers

n, *values = numbers()
print("Yes" if values.count(max(values)) % 2 else "No")
