"""Tree-Tac-Toe (Codeforces 1110G): colour vertices in turn; three of one colour in a path win."""

from collections import Counter

from duipai import Format, at_least, declare


def white_middles(edges, colours):
    """The white vertices that have two white neighbours."""
    ends = Counter(end for u, v in edges if colours[u - 1] == colours[v - 1] == "W" for end in (u, v))
    return {vertex for vertex, neighbours in ends.items() if neighbours >= 2}


def painted(n, white):
    return "".join("W" if vertex in white else "N" for vertex in range(1, n + 1))


def one_tree(f: Format):
    n = f.integer("n", 1, 5 * 10**5, brute=8)
    edges = f.tree("edges", n)

    def break_white_paths(colours):
        white = {vertex for vertex, colour in enumerate(colours, 1) if colour == "W"}
        return painted(n, white - white_middles(edges, colours))

    colours = f.string("colours", n, "NW", counts={"N": at_least(1)}, repair=break_white_paths)
    f.require(not white_middles(edges, colours), "no three white vertices may form a path")


@declare(time_limit=10, memory_limit=256)
def tree_tac_toe(f: Format):
    for _ in f.cases("t", 1, 50_000, brute=2, total={"n": 5 * 10**5}):
        one_tree(f)


@tree_tac_toe.family(weight=6, start="sparse")
def sparse(case, draw):
    """Nearly a path, with at most two white vertices: where the draws are."""
    case.colours = painted(case.n, draw.sample(range(1, case.n + 1), min(case.n - 1, draw.randint(0, 2))))


@tree_tac_toe.family
def forks_at_both_ends(case, draw):
    """White wins exactly when n is odd."""
    n = case.n
    draw.require(n >= 6)
    case.edges = draw.relabel([*draw.tree(n - 2, "path"), (2, n - 1), (n - 3, n)])
    case.colours = painted(n, [])


@tree_tac_toe.family
def white_ends(case, draw):
    """A white leaf counts as a fork, so parity decides again."""
    draw.require(case.n >= 3)
    case.edges = draw.tree(case.n, "path")
    case.colours = painted(case.n, [1, case.n])


@tree_tac_toe.family
def white_end_and_fork(case, draw):
    n = case.n
    draw.require(n >= 4)
    case.edges = draw.relabel([*draw.tree(n - 1, "path"), (n - 2, n)], keep=1)
    case.colours = painted(n, [1])
