"""Bash's game: one heap of n stones, and a move takes 1 to m of them."""

from duipai import Format, declare


@declare(time_limit=10, memory_limit=256, size="t")
def bash_game(f: Format):
    for _ in f.cases("t", 1, 10**5, brute=3):
        f.integer("n", 0, 10**18, brute=200)
        f.integer("m", 1, 10**18, brute=200)


@bash_game.family
def dense(case, draw):
    """Many moves: m is near n."""
    case.m = min(max(1, case.n + draw.randint(-2, 1)), draw.most("m"))


@bash_game.family
def sparse(case, draw):
    """Long games."""
    case.m = draw.randint(1, min(3, case.m))


@bash_game.family(weight=8)
def multiple(case, draw):
    """The losing positions: n is a multiple of m + 1."""
    case.m = draw.randint(1, max(1, min(case.m, case.n - 1)))
    case.n -= case.n % (case.m + 1)


@bash_game.family
def next_to_a_multiple(case, draw):
    multiple(case, draw)
    case.n = min(abs(case.n + draw.choice([-1, 1])), draw.most("n"))


bash_game.literal("no-stones", "1\n0 1", answer="No")
