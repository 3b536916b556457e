"""A move shifts empty cells from one of the m + 1 gaps to the next on its right: staircase nim, with the
rightmost gap as the ground. A placement loses exactly if the xor of the ceil(m / 2) odd steps is 0.
Count those bit by bit, with the carry as the state, and subtract them from all. O(m^2 log n).
"""

from math import comb

from _shared.gaps import zero_xor_splits
from _shared.reading import numbers

n, m = numbers()
odd_steps = (m + 1) // 2
losing = zero_xor_splits(n - m, odd_steps, m + 1 - odd_steps) if m <= n else 0
print((comb(n, m) - losing) % 1_000_000_009)
