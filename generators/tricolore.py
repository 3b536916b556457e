"""New Year and the Tricolore Recreation (Codeforces 1091H): rows of three tokens that close in."""

from duipai import Format, declare


@declare(time_limit=10, memory_limit=256)
def tricolore(f: Format):
    n = f.integer("n", 1, 10**5, brute=2)
    f.integer("f", 2, 2 * 10**5, brute=9)
    for _ in f.rows("rows", n):
        f.array("tokens", 3, -(10**5), 10**5, sorted=True, distinct=True, brute=6)


def set_gaps(row, draw, left, right):
    """Place the tokens with these numbers of empty cells between them."""
    most = draw.most("tokens")
    draw.require(left + right + 2 <= 2 * most)
    blue = draw.randint(-most, most - left - right - 2)
    row.tokens = [blue, blue + left + 1, blue + left + right + 2]


def gap(draw):
    return draw.randrange(draw.most("tokens"))


@tricolore.family
def dense(case, draw):
    """Tokens close together, with few moves or none."""
    for row in case.rows:
        set_gaps(row, draw, gap(draw) % 5, gap(draw) % 5)


@tricolore.family(weight=5)
def small_forbidden_move(case, draw):
    """Only a short distance is missed by the players; f = 2 also gives the largest Grundy values."""
    case.f = draw.randint(2, min(7, draw.most("f")))


@tricolore.family
def equal_gaps(case, draw):
    """Every gap has a twin, so whoever starts loses."""
    for row in case.rows:
        set_gaps(row, draw, *[gap(draw)] * 2)


@tricolore.family
def gaps_of_f(case, draw):
    """Gaps that only the forbidden move would close, beside dead ones."""
    case.f = min(case.f, max(2, gap(draw)))
    for row in case.rows:
        set_gaps(row, draw, *draw.sample([case.f, draw.randint(0, 1)], 2))
