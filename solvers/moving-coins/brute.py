"""There are m coins on different cells of a strip of n. A move slides one coin to the left, without
leaving the strip or reaching another coin. A player who cannot move loses.

Input: n m (n <= 150,000, m <= 50; m may exceed n).
Output: the number of placements on which the first player wins, modulo 1,000,000,009.
"""

from collections.abc import Iterator
from itertools import combinations

from _shared.reading import numbers

from harness.games import wins

Coins = tuple[int, ...]


def moves(coins: Coins) -> Iterator[Coins]:
    for i, coin in enumerate(coins):
        for cell in range(coins[i - 1] + 1 if i else 0, coin):
            yield (*coins[:i], cell, *coins[i + 1 :])


n, m = numbers()
known: dict[Coins, bool] = {}
print(sum(wins(coins, moves, known=known) for coins in combinations(range(n), m)) % 1_000_000_009)
