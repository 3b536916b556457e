"""The xor is compared with 1, although any value but 0 wins.

Fails on: 1 / 1 / 2
"""

from functools import reduce
from operator import xor

from _shared.reading import arrays

for heaps in arrays():
    print("Yes" if reduce(xor, heaps, 0) == 1 else "No")
