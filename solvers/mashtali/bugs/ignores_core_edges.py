"""The edges between pinned vertices are worth nothing.

Fails on: 2 / 1 2
"""

from _shared.trees import read_tree, rooted, subtree_values

n, edges = read_tree()
parent, upwards = rooted(n, edges)
value = subtree_values(parent, upwards)
core, total = {1}, value[1]
for v in range(1, n + 1):
    while v not in core:
        core.add(v)
        total ^= (value[v] + 1) ^ value[v]  # and ^ 1
        v = parent[v]
    print(1 if total else 2, end="")
print()
