"""Two players take turns to pick an unused item. The first pick is free; each later value must be at
least the one picked just before. A player who cannot pick loses.

Input: n, then n values (n <= 200, values 1..10^9).
Output: Yes if the first player wins, else No.
"""

from _shared.chain_rules import first_player_wins
from _shared.reading import numbers

n, *values = numbers()
print("Yes" if first_player_wins(values, lambda last, value: value >= last) else "No")
