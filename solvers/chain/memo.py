# duipai: n <= 20
"""The future depends only on the unused items and the last one taken, so search each such pair once.
Sets of items are bit masks. O(2^n n^2).
"""

from functools import cache
from math import gcd

from _shared.reading import numbers

n, *values = numbers()
followers = [sum(1 << j for j, y in enumerate(values) if gcd(x, y) > 1) for x in values]


@cache
def loses_after(last: int, unused: int) -> bool:
    options = followers[last] & unused
    while options:
        item = options.bit_length() - 1
        if loses_after(item, unused ^ 1 << item):
            return False
        options ^= 1 << item
    return True


everything = (1 << n) - 1
print("Yes" if any(loses_after(item, everything ^ 1 << item) for item in range(n)) else "No")
