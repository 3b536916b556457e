"""Every second step is taken from the top, which is right only for odd n.

Fails on: 1 / 2 / 0 1
"""

from functools import reduce
from operator import xor

from _shared.reading import arrays

for steps in arrays():
    print("Yes" if reduce(xor, steps[::-2], 0) else "No")
