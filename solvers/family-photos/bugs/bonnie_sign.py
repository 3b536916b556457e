"""Bonnie's profit from opening a stack is added to Alice's lead.

Fails on: 1 / 0 2 0 3
"""

from _shared.photos import draft, read_stacks, split

pool, others = split(read_stacks())
print(draft(pool) + sum(max(a1 - b2, 0) + max(b1 - a2, 0) for a1, b1, a2, b2 in others))
