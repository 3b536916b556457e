"""The empty cells to the right of the last coin are forgotten.

Fails on: 2 1
"""

from math import comb

from _shared.gaps import zero_xor_splits
from _shared.reading import numbers

n, m = numbers()
odd_steps = (m + 1) // 2
losing = zero_xor_splits(n - m, odd_steps, m - odd_steps) if m <= n else 0  # there are m + 1 gaps
print((comb(n, m) - losing) % 1_000_000_009)
