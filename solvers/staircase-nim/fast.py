"""Stones moved off an even step can be moved on at once, which undoes their effect.
So the game is nim on steps 1, 3, 5, ... O(n).
"""

from functools import reduce
from operator import xor

from _shared.reading import arrays

for steps in arrays():
    print("Yes" if reduce(xor, steps[::2], 0) else "No")
