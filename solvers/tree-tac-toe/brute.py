"""Some vertices of a tree start white. White and Black, in that order, take turns to colour a blank
vertex. The first to own a path of three vertices wins; a full tree without one is a draw.

Input: T <= 50,000, then per case n, n - 1 edges, and n letters W (white) or N (blank). Some vertex is
blank, White has not won yet, and the sum of n is at most 5 * 10^5.
Output: per case, White, Draw or Black.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations

from _shared.coloured_trees import Edges, coloured_trees

from harness.games import minimax

Position = tuple[int, int, bool]  # the white and black vertices as bit sets, and whether White moves


def result(n: int, edges: Edges, white: list[int]) -> int:
    pairs = [1 << u | 1 << v for u, v in edges]
    paths = [first | second for first, second in combinations(pairs, 2) if first & second]

    @cache
    def has_path(vertices: int) -> bool:
        return any(vertices & path == path for path in paths)

    def score(position: Position) -> int:
        return has_path(position[0]) - has_path(position[1])

    def moves(position: Position) -> Iterator[Position]:
        if score(position):
            return
        whites, blacks, white_moves = position
        for v in range(n):
            if not (whites | blacks) >> v & 1:
                yield (whites | 1 << v, blacks, False) if white_moves else (whites, blacks | 1 << v, True)

    start = sum(1 << v for v in white), 0, True
    return minimax(start, moves, score, lambda position: position[2], limit=1)


for tree in coloured_trees():
    print({1: "White", 0: "Draw", -1: "Black"}[result(*tree)])
