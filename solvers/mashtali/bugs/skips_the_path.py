"""Only the newly pinned vertex joins the core, without the path above it.

Fails on: 3 / 1 3 / 2 3
"""

from _shared.trees import read_tree, rooted, subtree_values

n, edges = read_tree()
value = subtree_values(*rooted(n, edges))
total = value[1]
for v in range(1, n + 1):
    if v > 1:  # should climb until the core is met
        total ^= (value[v] + 1) ^ value[v] ^ 1
    print(1 if total else 2, end="")
print()
