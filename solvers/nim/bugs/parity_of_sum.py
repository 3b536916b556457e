"""The parity of the sum stands in for the xor, of which it is only the lowest bit.

Fails on: 1 / 1 / 2
"""

from _shared.reading import arrays

for heaps in arrays():
    print("Yes" if sum(heaps) % 2 else "No")
