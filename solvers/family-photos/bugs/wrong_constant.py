"""A pooled photo counts as a constant plus or minus (a + b) / 2, with a / 2 as the constant.

Fails on: 1 / 0 1 0 0
"""

from fractions import Fraction

from _shared.photos import draft, opened_if_profitable, read_stacks, split

pool, others = split(read_stacks())
constant = sum(a for a, _ in pool)  # should be a - b
swings = draft([(a + b, a + b) for a, b in pool])
print(Fraction(constant + swings, 2) + sum(map(opened_if_profitable, others)))
