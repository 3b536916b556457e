"""Chain in which each item taken must be at least the one taken before it."""

from _chains import items
from duipai import declare

chain_order = declare(items, time_limit=10, memory_limit=256)


def pairs(case):
    return case.a[: max(1, case.n // 2)] * 2


@chain_order.family(weight=8)
def all_paired(case, draw):
    """The only way to lose: every value occurs an even number of times."""
    case.a = pairs(case)
    draw.shuffle(case.a)


@chain_order.family
def one_pair_broken(case, draw):
    case.a = pairs(case)
    case.a[draw.randrange(len(case.a))] = draw.randint(1, max(case.a))


@chain_order.family
def unpaired_with_zero_xor(case, draw):
    draw.require(case.n >= 3)
    x, y = draw.sample(range(1, 8), 2)
    case.a = [x, y, x ^ y, *case.a[: (case.n - 3) // 2] * 2]
