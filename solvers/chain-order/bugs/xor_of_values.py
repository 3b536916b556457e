"""A xor of 0 is taken to mean that every value occurs an even number of times.

Fails on: 3 / 1 2 3
"""

from functools import reduce
from operator import xor

from _shared.reading import numbers

n, *values = numbers()
print("Yes" if reduce(xor, values) else "No")
