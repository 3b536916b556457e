"""Shared by the problems that need prime numbers."""

from functools import cache
from math import isqrt


@cache
def primes_below(limit):
    is_composite = bytearray(limit)
    for p in range(2, isqrt(limit) + 1):
        is_composite[p * p :: p] = b"\1" * len(range(p * p, limit, p))
    return [p for p in range(2, limit) if not is_composite[p]]


def is_prime(n):
    """Miller-Rabin; these four bases decide every n below 3 * 10**9."""
    if n < 11 or n % 2 == 0:
        return n in (2, 3, 5, 7)
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    odd = (n - 1) >> twos
    return all(
        pow(base, odd, n) == 1 or any(pow(base, odd << i, n) == n - 1 for i in range(twos))
        for base in (2, 3, 5, 7)
    )
