"""Vertices 1..k of a tree are pinned. A move cuts an edge and discards every part with no pinned vertex.
A player who cannot move loses.

Input: n (1..3 * 10^5), then n - 1 edges u v.
Output: one character for each k = 1..n: 1 if the first player wins, else 2.
"""

from _shared.cutting_rules import first_player_wins
from _shared.trees import read_tree

n, edges = read_tree()
print("".join("1" if first_player_wins(edges, k) else "2" for k in range(1, n + 1)))
