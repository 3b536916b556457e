"""The pool is drafted in order of a - b, not a + b.

Fails on: 1 / 0 1 0 0
"""

from _shared.photos import draft, opened_if_profitable, read_stacks, split

pool, others = split(read_stacks())
print(draft(pool, lambda photo: photo[0] - photo[1]) + sum(map(opened_if_profitable, others)))
