"""Staircase nim: a move shifts stones one step down, and off the lowest step they leave the game."""

from _heaps import add_densities, xor_of
from duipai import Format, declare


@declare(time_limit=10, memory_limit=256)
def staircase_nim(f: Format):
    for _ in f.cases("t", 1, 100, brute=2, total={"n": 10**5}):
        n = f.integer("n", 1, 10**5, brute=4)
        f.array("a", n, 0, 10**9, brute=5)


add_densities(staircase_nim)


@staircase_nim.family
def even_steps_only(case, draw):
    """A loss. a[0] is step 1."""
    case.a[::2] = [0] * len(case.a[::2])


@staircase_nim.family(weight=5)
def zero_xor(case, draw):
    case.a[0] = xor_of(case.a[2::2])
    draw.require(case.a[0] <= draw.most("a"))


@staircase_nim.family
def even_height(case, draw):
    """Counting from the top then picks the wrong steps."""
    draw.require(case.n > 1)
    del case.a[case.n - case.n % 2 :]
