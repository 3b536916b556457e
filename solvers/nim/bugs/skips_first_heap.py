"""The heaps are counted from 1 in a list that starts at 0.

Fails on: 1 / 1 / 1
"""

from functools import reduce
from operator import xor

from _shared.reading import arrays

for heaps in arrays():
    print("Yes" if reduce(xor, heaps[1:], 0) else "No")
