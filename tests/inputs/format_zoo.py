"""Formats that between them use the whole vocabulary, and the catalogue's."""

from functools import cache
from pathlib import Path

from harness.inputs import Problem, at_least, at_most
from harness.inputs.loading import load_problem

ROOT = Path(__file__).parents[2]
CATALOGUE = sorted(path.stem for path in (ROOT / "generators").glob("[!_]*.py"))


def numbers(f):
    n = f.integer("n", 1, 10**5)
    f.array("a", n, -(10**9), 10**9)


def two_integers(f):
    a = f.integer("a", -(10**30), 10**30)
    f.integer("b", a, 10**30, where=lambda b: b % 2 == 0)


def parallel(f):
    n = f.integer("n", 0, 1000)
    f.array("weights", n, 1, 100, distinct=True) if n <= 100 else f.array("weights", n, 1, 100)
    f.array("values", n, 0, 10**18, sorted=True)
    f.permutation("order", n)
    f.array("doubled", 2 * n, 1, 9)


def queries(f):
    n = f.integer("n", 1, 10**4)
    q = f.integer("q", 1, 10**4)
    f.string("s", n)
    for _ in f.rows("queries", q):
        if f.choice("kind", ["set", "ask"]) == "set":
            f.integer("at", 1, n)
            f.word("text", 1, 20, "xyz")
        else:
            f.interval("l", "r", 1, n)


def ragged(f):
    n = f.integer("n", 1, 500)
    for _ in f.rows("sets", n, total={"k": 2000}):
        k = f.integer("k", 0, 1000)
        f.array("members", k, 1, 10**4, distinct=True, sorted=True, same_line=True)


def geometry(f):
    n = f.integer("n", 1, 2000)
    f.real("radius", 0.5, 100, digits=2)
    f.points("p", n, -1000, 1000, distinct=True)
    f.intervals("spans", n, 0, 10**6, strict=True)
    f.reals("chances", n, 0, 1, digits=3)


def matrices(f):
    for _ in f.cases("t", 1, 1000, total={"n*m": 5000}):
        n, m = f.integer("n", 1, 5000), f.integer("m", 1, 5000)
        f.matrix("a", n, m, 0, 255)


def square(f):
    n = f.integer("n", 1, 40, brute=3)
    f.array("cells", n * n, 0, 1)


def maze(f):
    for _ in f.cases_until_eof(last_line="0 0"):
        n, m = f.integer("n", 1, 30, brute=4), f.integer("m", 1, 30, brute=4)
        f.require(n * m >= 2, "there should be two cells")
        f.grid("grid", n, m, ".#", counts={"S": 1, "E": at_least(1), "ab": at_most(3), "0": (0, 2)})


def brackets(f):
    n = f.integer("n", 1, 1000)
    f.string("s", 2 * n, "()", counts={"(": n, ")": n})


def rooted(f):
    n = f.integer("n", 1, 3000)
    f.parents("parent", n)
    f.array("colour", n, 1, n)


def weighted_tree(f):
    n = f.integer("n", 2, 3000)
    f.integer("root", 0, n - 1)
    f.array("value", n, 0, 99)
    f.tree("edges", n, weights=(1, 10**9), first=0)


def pairs_that_differ(f):
    for _ in f.cases("t", 1, 3000):
        f.require(f.integer("x", 1, 5) != f.integer("y", 1, 5), "x and y should differ")


def dictionaries(f):
    for _ in f.cases("t", 1, 100, total={"s": 3000}):
        for _ in f.rows("words", f.integer("n", 1, 1000)):
            f.word("s", 1, 1000)


def optional_lists(f):
    for _ in f.rows("queries", f.integer("q", 1, 500), total={"k": 1000}):
        if f.choice("kind", ["list", "ask"]) == "list":
            f.array("members", f.integer("k", 1, 1000), 0, 9, same_line=True)


def bounded_area(f):
    n, m = f.integer("n", 1, 10**5), f.integer("m", 1, 10**5)
    f.require(n * m <= 10**5, "the area should be at most 10**5")
    f.grid("grid", n, m, ".#")


def pairs_until_zeros(f):
    for _ in f.cases_until_eof(last_line="0 0"):
        f.integer("a", 0, 2), f.integer("b", 0, 2)


def flows(f):
    n = f.integer("n", 2, 500)
    f.graph("pipes", n, f.integer("m", 1, 1000), directed=True, weights=[(1, 10**6), (-50, 50)])


def huge_numbers(f):
    f.big_integer("a", 10**5)
    f.token("+")
    f.big_integer("b", 10**5, zero=True)


def budget(f):
    n = f.integer("n", 1, 10**4)
    total = f.integer("total", 0, 10**6)
    f.array("at_most", n, 1, 10**5, sum_at_most=10**5)
    f.array("exactly", n, -5, 10**6, sum_at_least=total, sum_at_most=total, sorted=True)


def bosses(f):
    f.rooted_tree("boss", f.integer("n", 1, 3000))


def marked_root(f):
    n = f.integer("n", 1, 3000)
    f.rooted_tree("boss", n, root_mark=-1, first=0)
    f.array("pay", n, 1, 9)


def matching(f):
    left, right = f.integer("left", 1, 500), f.integer("right", 1, 500)
    f.bipartite("edges", left, right, f.integer("m", 0, min(left * right, 2000)), weights=(1, 99))


def cuts(f):
    n = f.integer("n", 2, 3000)
    q = f.integer("q", 1, 3000)
    edges = f.pool(f.tree("edges", n), either_way=True)
    for _ in f.rows("queries", q):
        if f.choice("kind", ["ask", "cut"] if edges else ["ask"]) == "cut":
            edges.remove(f.pick("edge", edges))
        else:
            f.integer("v", 1, n)


def graph(**rules):
    def declaration(f):
        n = f.integer("n", 1, 1000, brute=6)
        m = f.integer("m", n - 1 if rules.get("connected") else 0, 2000)
        f.graph("edges", n, m, **rules)

    return declaration


GRAPH_RULES = {
    "plain": {},
    "connected": {"connected": True, "weights": (-5, 5)},
    "directed": {"directed": True},
    "dag": {"directed": True, "acyclic": True, "connected": True},
    "two-colour": {"bipartite": True, "connected": True},
    "two-colour-multi": {"bipartite": True, "simple": False},
    "forest": {"acyclic": True},
    "multigraph": {"simple": False, "connected": True},
}
ZOO = {
    declaration.__name__: declaration
    for declaration in (
        *(numbers, two_integers, parallel, queries, ragged, geometry, matrices, square, maze, brackets),
        *(rooted, weighted_tree, pairs_that_differ),
        *(dictionaries, optional_lists, bounded_area, pairs_until_zeros),
        *(flows, huge_numbers, budget, bosses, marked_root, matching, cuts),
    )
} | {name: graph(**rules) for name, rules in GRAPH_RULES.items()}


@cache
def problem_named(name: str) -> Problem:
    return Problem(ZOO[name]) if name in ZOO else load_problem(ROOT / "generators" / f"{name}.py")


def lines(text: str) -> bytes:
    """An input written on one line, with ` / ` for each line break."""
    return (text.replace(" / ", "\n") + "\n").encode()
