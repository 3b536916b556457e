"""Each player takes the item that leaves the fewest replies, without looking further.

Fails on: 5 / 2 2 2 3 3
"""

from math import gcd

from _shared.matching import graph_of
from _shared.reading import numbers

n, *values = numbers()
graph = graph_of(values, lambda x, y: gcd(x, y) > 1)
unused = set(range(n))
options = sorted(unused)
while options:
    item = min(options, key=lambda i: len(unused.intersection(graph[i])))  # should try them all
    unused.remove(item)
    options = [i for i in graph[item] if i in unused]
print("Yes" if (n - len(unused)) % 2 else "No")
