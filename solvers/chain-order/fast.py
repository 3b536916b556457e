"""If every value occurs an even number of times, the second player copies each move. Otherwise the
first player opens on the largest value with an odd count, and does the copying. O(n).
"""

from collections import Counter

from _shared.reading import numbers

n, *values = numbers()
print("Yes" if any(count % 2 for count in Counter(values).values()) else "No")
