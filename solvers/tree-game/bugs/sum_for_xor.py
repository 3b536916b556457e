"""The values of the branches are added up.

Fails on: 3 / 1 2 / 1 3
"""

from _shared.trees import read_tree, rooted

parent, upwards = rooted(*read_tree())
value = [0] * len(parent)
for v in upwards:
    value[parent[v]] += value[v] + 1  # should be ^=
print("Alice" if value[1] else "Bob")
