"""The tree is treated as blank.

Fails on: 1 / 3 / 1 2 / 1 3 / NWW
"""

from _shared.coloured_trees import coloured_trees, survey

for n, edges, _ in coloured_trees():
    local_win, forks = survey(n, edges, [])
    print("White" if local_win or (forks == 2 and n % 2) else "Draw")
