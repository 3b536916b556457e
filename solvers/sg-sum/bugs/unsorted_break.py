"""The loop over the amounts stops at the first that is too large, but they are not sorted.

Fails on: 1 / 1 2 / 2 1 / 3
"""

from functools import reduce
from itertools import takewhile
from operator import xor

from _shared.subtraction import games

from harness.games import mex

for amounts, heaps in games():
    value: list[int] = []
    for size in range(max(heaps) + 1):
        usable = takewhile(size.__ge__, amounts)  # should be filter
        value.append(mex(value[size - amount] for amount in usable))
    print("Yes" if reduce(xor, (value[heap] for heap in heaps)) else "No")
