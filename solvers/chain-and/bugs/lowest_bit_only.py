"""The common bits are compared with 1, although any but 0 joins two items.

Fails on: 2 / 2 2
"""

from _shared.matching import graph_of, has_perfect_matching
from _shared.reading import numbers

n, *values = numbers()
print("No" if has_perfect_matching(graph_of(values, lambda x, y: x & y == 1)) else "Yes")
