"""The branches at a vertex are independent games, and an edge above a subtree raises its Grundy value
by 1. So a vertex is worth the xor of (value + 1) over its children. O(n), without recursion.
"""

from _shared.trees import read_tree, rooted, subtree_values

value = subtree_values(*rooted(*read_tree()))
print("Alice" if value[1] else "Bob")
