"""Shared by the games whose value is an xor."""

from functools import reduce
from operator import xor


def xor_of(heaps):
    return reduce(xor, heaps, 0)
