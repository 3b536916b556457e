"""The parity is that of n, without the three vertices added for each white one.

Fails on: 1 / 3 / 1 2 / 2 3 / NWN
"""

from _shared.coloured_trees import coloured_trees, survey

for n, edges, white in coloured_trees():
    local_win, forks = survey(n, edges, white)
    print("White" if local_win or (forks == 2 and n % 2) else "Draw")
