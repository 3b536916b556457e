"""The win along a path between two forks is left out.

Fails on: 1 / 3 / 1 2 / 1 3 / NWW
"""

from _shared.coloured_trees import coloured_trees, survey

for n, edges, white in coloured_trees():
    local_win, _ = survey(n, edges, white)
    print("White" if local_win else "Draw")
