"""Two copies of the items are matched with each other, which accepts odd cycles as well as pairs.

Fails on: 6 / 7 2 7 35 6 6
"""

from math import gcd

from _shared.matching import graph_of, has_perfect_matching
from _shared.reading import numbers

n, *values = numbers()
graph = graph_of(values, lambda x, y: gcd(x, y) > 1)
two_copies = [[n + j for j in row] for row in graph] + graph  # should match the graph itself
print("No" if n % 2 == 0 and has_perfect_matching(two_copies) else "Yes")
