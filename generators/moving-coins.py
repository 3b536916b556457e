"""Moving coins (SDOI2019, Luogu P5363): count the placements of m coins on n cells that win."""

from duipai import Format, declare


@declare(time_limit=10, memory_limit=256)
def moving_coins(f: Format):
    f.integer("n", 1, 150_000, brute=13)
    f.integer("m", 1, 50, brute=9)


@moving_coins.family
def dense(case, draw):
    """Few empty cells, or none."""
    case.n = min(case.m + draw.randint(0, 3), draw.most("n"))


@moving_coins.family
def sparse(case, draw):
    case.m = draw.randint(1, min(3, case.m))


@moving_coins.family(weight=6)
def coins_fit(case, draw):
    """With m > n the answer is always 0."""
    case.m = draw.randint(1, min(case.n, draw.most("m")))


@moving_coins.family
def carry_through_every_bit(case, draw):
    """The number of empty cells is a power of two, or one less."""
    draw.require(case.n > case.m)
    case.n = case.m + (1 << (case.n - case.m).bit_length() - 1) - draw.randint(0, 1)


moving_coins.literal("full-strip", "5 5", answer=0)
moving_coins.literal("one-coin", "150000 1", answer=149_999)
