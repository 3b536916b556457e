"""The number of odd steps is rounded down.

Fails on: 2 1
"""

from math import comb

from _shared.gaps import zero_xor_splits
from _shared.reading import numbers

n, m = numbers()
odd_steps = m // 2  # should be (m + 1) // 2
losing = zero_xor_splits(n - m, odd_steps, m + 1 - odd_steps) if m <= n else 0
print((comb(n, m) - losing) % 1_000_000_009)
