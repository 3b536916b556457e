"""The matching rule of chain is applied, although an order is not symmetric.

Fails on: 2 / 1 2
"""

from _shared.matching import graph_of, has_perfect_matching
from _shared.reading import numbers

n, *values = numbers()
print("No" if has_perfect_matching(graph_of(values, lambda x, y: x <= y or y <= x)) else "Yes")
