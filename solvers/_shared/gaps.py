"""Counting the losing positions of a staircase. O(heaps^2 log total)."""

from collections import Counter
from math import comb


def zero_xor_splits(total: int, xored: int, free: int) -> int:
    """The ways to share the total among `xored + free` heaps so that the xor of the first `xored` is 0."""
    # In each bit, an even number of the xored heaps and any number of the free ones hold a 1.
    ways_to_set: Counter[int] = Counter()
    for i in range(0, xored + 1, 2):
        for j in range(free + 1):
            ways_to_set[i + j] += comb(xored, i) * comb(free, j)

    ways_to_carry = Counter({0: 1})
    for bit in range(total.bit_length()):
        previous, ways_to_carry = ways_to_carry, Counter()
        for carry, so_far in previous.items():
            for ones, ways in ways_to_set.items():
                if (carry + ones) % 2 == total >> bit & 1:
                    ways_to_carry[(carry + ones) // 2] += so_far * ways
    return ways_to_carry[0]
