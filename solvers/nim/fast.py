"""Every move from a xor of 0 makes it non-zero, and from any other xor some move makes it 0.
So the first player wins exactly if the xor of the heaps is not 0. O(n).
"""

from functools import reduce
from operator import xor

from _shared.reading import arrays

for heaps in arrays():
    print("Yes" if reduce(xor, heaps, 0) else "No")
