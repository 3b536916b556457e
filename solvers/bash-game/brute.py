"""A move removes 1 to m stones from a heap of n. A player who cannot move loses.

Input: T <= 10^5, then T lines n m (0 <= n <= 10^18, 1 <= m <= 10^18).
Output: per case, Yes if the first player wins, else No.
"""

from _shared.reading import numbers, rows

from harness.games import wins


def first_player_wins(n: int, m: int) -> bool:
    return wins(n, lambda stones: range(max(stones - m, 0), stones))


tokens = numbers()
for n, m in rows(tokens, next(tokens), 2):
    print("Yes" if first_player_wins(n, m) else "No")
