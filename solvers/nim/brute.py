"""A move removes any positive number of stones from one heap. A player who cannot move loses.

Input: T, then per case n and n heap sizes (T <= 10, n <= 10^4, sizes 0..9999).
Output: per case, Yes if the first player wins, else No.
"""

from collections.abc import Iterator

from _shared.reading import arrays

from harness.games import wins

Heaps = tuple[int, ...]


def moves(heaps: Heaps) -> Iterator[Heaps]:
    for i, heap in enumerate(heaps):
        for left in range(heap):
            yield (*heaps[:i], left, *heaps[i + 1 :])


for heaps in arrays():
    print("Yes" if wins(tuple(heaps), moves) else "No")
