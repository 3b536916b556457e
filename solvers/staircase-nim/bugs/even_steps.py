"""The odd indices of a list that starts at 0 are the even steps.

Fails on: 1 / 1 / 1
"""

from functools import reduce
from operator import xor

from _shared.reading import arrays

for steps in arrays():
    print("Yes" if reduce(xor, steps[1::2], 0) else "No")
