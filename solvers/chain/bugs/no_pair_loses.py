"""With no connectable pair the first player is said to lose, although the opening is free.

Fails on: 1 / 1
"""

from math import gcd

from _shared.matching import graph_of, has_perfect_matching
from _shared.reading import numbers

n, *values = numbers()
graph = graph_of(values, lambda x, y: gcd(x, y) > 1)
if not any(graph):  # needs no special case
    print("No")
else:
    print("No" if has_perfect_matching(graph) else "Yes")
