"""Each edge is read as parent, then child.

Fails on: 2 / 2 1
"""

from functools import reduce
from operator import xor

from _shared.trees import read_tree

n, edges = read_tree()


def value(vertex: int) -> int:
    return reduce(xor, (value(child) + 1 for parent, child in edges if parent == vertex), 0)


print("Alice" if value(1) else "Bob")
