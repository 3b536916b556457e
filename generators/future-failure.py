"""Future Failure (Codeforces 838C): count the words on which the first player wins."""

from _primes import is_prime
from duipai import Format, declare


@declare(time_limit=10, memory_limit=256)
def future_failure(f: Format):
    f.integer("n", 1, 250_000, brute=7)
    f.integer("k", 1, 26, brute=3)
    f.integer("p", 10**8, 10**9 + 100, where=is_prime)


def set_bits(case, draw, share):
    """An even n with about this share of its bits set. The work grows with their number."""
    top = max(1, case.n.bit_length() - 1)
    n = 1 << top | sum(1 << bit for bit in range(1, top) if draw.random() < share)
    case.n = n if n <= draw.most("n") else n >> 2 << 1


@future_failure.family
def dense(case, draw):
    set_bits(case, draw, share=0.85)


@future_failure.family
def sparse(case, draw):
    set_bits(case, draw, share=0.15)


@future_failure.family
def all_bits_but_the_last(case, draw):
    set_bits(case, draw, share=1)


@future_failure.family(weight=2)
def power_of_two(case, draw):
    """Only the k words of one repeated letter lose."""
    set_bits(case, draw, share=0)


@future_failure.family(weight=1)
def one_letter(case, draw):
    case.k = 1
