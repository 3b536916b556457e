"""Nim (Luogu P2197): a move takes any number of stones from one heap."""

from _heaps import add_densities, xor_of
from duipai import Format, declare


@declare(time_limit=10, memory_limit=256)
def nim(f: Format):
    for _ in f.cases("t", 1, 10, brute=2):
        n = f.integer("n", 1, 10**4, brute=4)
        f.array("a", n, 0, 10**4 - 1, brute=7)


add_densities(nim)


@nim.family(weight=6)
def zero_xor(case, draw):
    """Large uniform inputs are almost never lost, so plant a loss."""
    case.a[-1] = xor_of(case.a[:-1])
    draw.require(case.a[-1] <= draw.most("a"))


@nim.family
def one_bit_off(case, draw):
    case.a[-1] = xor_of(case.a[:-1]) ^ (1 << draw.randrange(draw.most("a").bit_length()))
    draw.require(case.a[-1] <= draw.most("a"))


@nim.family(weight=1)
def all_ones(case, draw):
    case.a = [1] * case.n


nim.literal("no-stones", "1\n1\n0", answer="No")
