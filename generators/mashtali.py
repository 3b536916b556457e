"""Mashtali vs AtCoder (Codeforces 1610I): the cutting game with vertices 1..k pinned, for every k."""

from _trees import add_families
from duipai import Format, declare


@declare(time_limit=10, memory_limit=256)
def mashtali(f: Format):
    n = f.integer("n", 1, 3 * 10**5, brute=9)
    f.tree("edges", n)


add_families(mashtali)


@mashtali.family(weight=1)
def centre_pinned_last(case, draw):
    case.edges = [(leaf, case.n) for leaf in range(1, case.n)]


mashtali.literal("one-vertex", "1", answer=2)
