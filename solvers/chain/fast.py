"""Join items that share a factor. Given a perfect matching, the second player always answers with the
partner. Given none, the first player opens outside a maximum matching and then does the same.
The graph has odd cycles, so the matching needs blossoms. O(n^3).
"""

from math import gcd

from _shared.matching import graph_of, has_perfect_matching
from _shared.reading import numbers

n, *values = numbers()
print("No" if has_perfect_matching(graph_of(values, lambda x, y: gcd(x, y) > 1)) else "Yes")
