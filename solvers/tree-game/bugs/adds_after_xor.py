"""The 1 is added once to the xor of the children, not to each child.

Fails on: 3 / 1 2 / 1 3
"""

from _shared.trees import read_tree, rooted

parent, upwards = rooted(*read_tree())
inner = set(parent)
children_xor = [0] * len(parent)
for v in upwards:
    children_xor[parent[v]] ^= children_xor[v] + 1 if v in inner else 0
root_value = children_xor[1] + 1
print("Alice" if root_value else "Bob")
