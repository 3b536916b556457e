"""The losing words are printed, not subtracted from all the words.

Fails on: 2 1 100000007
"""

from _shared.reading import numbers
from _shared.subsets import factorials, labelled_splits, submasks

n, k, p = numbers()
factorial = factorials(n, p)
losing = factorial[n] * labelled_splits([pow(factorial[count], -1, p) for count in submasks(n)], k, p)
print(pow(k, n, p) if n % 2 else losing % p)
