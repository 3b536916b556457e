"""A move cuts an edge of a tree and discards the part without vertex 1. Alice starts, and a player who
cannot move loses.

Input: n (2..10^5), then n - 1 edges u v, in any order and direction.
Output: the winner, Alice or Bob.
"""

from _shared.cutting_rules import first_player_wins
from _shared.trees import read_tree

n, edges = read_tree()
print("Alice" if first_player_wins(edges, 1) else "Bob")
