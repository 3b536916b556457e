"""A letter that occurs c times weighs 1 / c, not 1 / c!.

Fails on: 4 1 100000007
"""

from _shared.reading import numbers
from _shared.subsets import factorials, labelled_splits, submasks

n, k, p = numbers()
weights = [pow(max(count, 1), -1, p) for count in submasks(n)]
losing = 0 if n % 2 else factorials(n, p)[n] * labelled_splits(weights, k, p)
print((pow(k, n, p) - losing) % p)
