"""A move removes exactly one of k allowed amounts from one of n heaps. A player who cannot move loses.

Input: T <= 10, then per case n k, k distinct amounts and n heap sizes (n, k <= 100, numbers <= 10^4).
Output: per case, Yes if the first player wins, else No.
"""

from collections.abc import Iterator
from functools import partial

from _shared.subtraction import games

from harness.games import wins

Heaps = tuple[int, ...]


def moves(amounts: list[int], heaps: Heaps) -> Iterator[Heaps]:
    for i, heap in enumerate(heaps):
        for amount in amounts:
            if amount <= heap:
                yield (*heaps[:i], heap - amount, *heaps[i + 1 :])


for amounts, heaps in games():
    print("Yes" if wins(tuple(heaps), partial(moves, amounts)) else "No")
