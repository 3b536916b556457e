"""A word loses exactly if n is even and it has an odd number of arrangements, n! / (c1! c2! ...).
That happens when the letter counts split the set bits of n among themselves, so the losing words are
n! times a k-th power of 1 / c! under subset convolution. O(n + 2^b b^2) for b set bits.
"""

from _shared.reading import numbers
from _shared.subsets import factorials, labelled_splits, submasks

n, k, p = numbers()
losing = 0
if n % 2 == 0:
    factorial = factorials(n, p)
    weights = [pow(factorial[count], -1, p) for count in submasks(n)]
    losing = factorial[n] * labelled_splits(weights, k, p)
print((pow(k, n, p) - losing) % p)
