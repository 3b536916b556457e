"""A sum of subtraction games: a move takes one of k allowed amounts from one of n heaps."""

from duipai import Format, declare


@declare(time_limit=10, memory_limit=256)
def sg_sum(f: Format):
    for _ in f.cases("t", 1, 10, brute=2):
        n = f.integer("n", 1, 100, brute=3)
        k = f.integer("k", 1, 100, brute=4)
        f.array("amounts", k, 1, 10**4, distinct=True, brute=8)
        f.array("heaps", n, 0, 10**4, brute=20)


@sg_sum.family
def dense(case, draw):
    """The amounts are most of 1..k+1."""
    case.amounts = draw.sample(range(1, min(case.k + 1, draw.most("amounts")) + 1), case.k)


@sg_sum.family
def sparse(case, draw):
    del case.amounts[draw.randint(2, 3) :]


@sg_sum.family
def without_one(case, draw):
    """Heaps can then be dead although they hold stones."""
    case.amounts = [amount for amount in case.amounts if amount > 1]
    draw.require(case.amounts)


@sg_sum.family
def descending_amounts(case, draw):
    """The first amount is too large for every heap, but later ones are not."""
    case.amounts.sort(reverse=True)
    case.heaps = [heap % case.amounts[0] for heap in case.heaps]


@sg_sum.family(weight=5)
def equal_values(case, draw):
    """With the amounts 1..k, heaps that differ by k + 1 have the same Grundy value: a loss."""
    case.amounts = draw.sample(range(1, case.k + 1), case.k)
    halves = case.heaps[: case.n // 2]
    case.heaps = [*halves, *(heap % (case.k + 1) for heap in halves)] or [0]
