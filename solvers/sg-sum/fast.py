"""A heap acts like a nim heap of its Grundy value, the least value that no move from it reaches.
The first player wins exactly if the xor of those is not 0. O(Ak + n) for a largest heap A.
"""

from functools import reduce
from operator import xor

from _shared.subtraction import games

from harness.games import mex

for amounts, heaps in games():
    value: list[int] = []
    for size in range(max(heaps) + 1):
        value.append(mex([value[size - amount] for amount in amounts if amount <= size]))
    print("Yes" if reduce(xor, (value[heap] for heap in heaps)) else "No")
