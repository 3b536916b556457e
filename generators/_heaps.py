"""Shared by the games whose value is an xor."""

from functools import reduce
from operator import xor


def xor_of(heaps):
    return reduce(xor, heaps, 0)


def add_densities(problem):
    """For heaps `a`, density is the share that hold stones."""

    @problem.family
    def dense(case, draw):
        case.a = [heap or 1 for heap in case.a]

    @problem.family
    def sparse(case, draw):
        kept = draw.choices(range(case.n), k=2)
        case.a = [heap if i in kept else 0 for i, heap in enumerate(case.a)]
