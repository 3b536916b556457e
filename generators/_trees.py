"""The families of the games in which a move cuts an edge of a tree."""

from itertools import pairwise


def odd_size(case, draw):
    """With an even number of vertices the first player always wins, so most families avoid it."""
    n = case.n - 1 + case.n % 2
    draw.require(n >= 3)
    return n


def add_families(problem):
    @problem.family(weight=10)
    def odd_tree(case, draw):
        shape = draw.choice(["random", "dense", "sparse", "caterpillar"])
        case.edges = draw.relabel(draw.tree(odd_size(case, draw), shape))

    @problem.family(weight=5)
    def twin_subtrees(case, draw):
        """Two copies of one tree under vertex 1: the second player mirrors every move."""
        size = odd_size(case, draw) // 2
        half = draw.tree(size)
        copies = [(u + shift, v + shift) for shift in (1, size + 1) for u, v in half]
        case.edges = draw.relabel([(1, 2), (1, size + 2), *copies], keep=1)

    @problem.family(weight=1)
    def deep_path(case, draw):
        """Vertex 1 is at one end and vertex 2 at the other: the deepest recursion and the longest climb."""
        order = [1, *draw.sample(range(3, case.n + 1), max(0, case.n - 2)), 2][: case.n]
        case.edges = list(pairwise(order))
