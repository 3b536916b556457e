"""Every photo joins the pool, even a better one that lies underneath.

Fails on: 1 / 0 0 1 0
"""

from _shared.photos import draft, read_stacks

print(draft([photo for a1, b1, a2, b2 in read_stacks() for photo in ((a1, b1), (a2, b2))]))
