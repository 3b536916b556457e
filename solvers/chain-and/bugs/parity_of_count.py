"""Play is assumed to use up every item, so only the parity of n counts.

Fails on: 2 / 1 2
"""

from _shared.reading import numbers

n, *values = numbers()
print("Yes" if n % 2 else "No")
