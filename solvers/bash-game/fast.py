"""Whatever one player takes, the other can make the pair of moves add up to m + 1.
So exactly the multiples of m + 1 lose. O(1) per case.
"""

from _shared.reading import numbers, rows

tokens = numbers()
for n, m in rows(tokens, next(tokens), 2):
    print("Yes" if n % (m + 1) else "No")
