"""Sharing a bit is symmetric, so the argument for chain holds: the first player wins exactly if the
graph of items that share a bit has no perfect matching. O(n^3).
"""

from _shared.matching import graph_of, has_perfect_matching
from _shared.reading import numbers

n, *values = numbers()
print("No" if has_perfect_matching(graph_of(values, lambda x, y: x & y != 0)) else "Yes")
