"""The core is worth its number of edges, not that number's parity.

Fails on: 3 / 1 2 / 1 3
"""

from _shared.trees import read_tree, rooted, subtree_values

n, edges = read_tree()
parent, upwards = rooted(n, edges)
value = subtree_values(parent, upwards)
core, branches = {1}, value[1]
for v in range(1, n + 1):
    while v not in core:
        core.add(v)
        branches ^= (value[v] + 1) ^ value[v]
        v = parent[v]
    print(1 if branches ^ (len(core) - 1) else 2, end="")  # should be modulo 2
print()
