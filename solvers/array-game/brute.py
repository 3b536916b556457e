"""A token starts on the first cell of an array, lowering it by 1. A move puts the token on a positive
cell 0 to m places further right, and lowers that by 1. A player who cannot move loses.

Input: n m q, the array, then q operations: `1 l r d` adds d to cells l..r, and `2 l r` asks who wins on
a copy of cells l..r (n, q <= 2 * 10^5, m <= 5, values and d 1..10^12).
Output: per question, 1 if the first player wins, else 2.
"""

from collections.abc import Iterator

from _shared.range_queries import questions, read

from harness.games import wins

Cells = tuple[int, ...]  # from the token onwards, since it never goes back


def land(cells: Cells, distance: int) -> Cells:
    return (cells[distance] - 1, *cells[distance + 1 :])


def moves(cells: Cells) -> Iterator[Cells]:
    return (land(cells, distance) for distance, value in enumerate(cells[: m + 1]) if value > 0)


m, array, operations = read()
for cells in questions(array, operations):
    print(1 if wins(land(tuple(cells), 0), moves) else 2)
