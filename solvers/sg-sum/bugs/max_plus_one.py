"""One more than the largest value stands in for the least value missing.

Fails on: 1 / 1 1 / 1 / 4
"""

from functools import reduce
from operator import xor

from _shared.subtraction import games

for amounts, heaps in games():
    value: list[int] = []
    for size in range(max(heaps) + 1):
        value.append(max((value[size - amount] for amount in amounts if amount <= size), default=-1) + 1)
    print("Yes" if reduce(xor, (value[heap] for heap in heaps)) else "No")
