"""Call the smallest subtree that holds the pinned vertices the core. Each edge in it is worth 1, and each
branch hanging off it is worth what it is in tree-game; the game is their xor. Pinning a vertex moves
the path above it into the core, and a vertex joins only once. O(n).
"""

from _shared.trees import read_tree, rooted, subtree_values

n, edges = read_tree()
parent, upwards = rooted(n, edges)
value = subtree_values(parent, upwards)
core, total, winners = {1}, value[1], []
for pinned in range(1, n + 1):
    v = pinned
    while v not in core:
        core.add(v)
        # The branch through v gives way to the branches below v and one more core edge.
        total ^= (value[v] + 1) ^ value[v] ^ 1
        v = parent[v]
    winners.append("1" if total else "2")
print("".join(winners))
