"""A white vertex is as good as a blank one with a fork and two leaves attached: White takes it, and Black
must answer on the fork. In a blank tree White wins given a degree of 4, a fork with two neighbours that
are not leaves, or exactly two forks and an odd number of vertices. Otherwise it is a draw. O(n).
"""

from _shared.coloured_trees import coloured_trees, survey

for n, edges, white in coloured_trees():
    local_win, forks = survey(n, edges, white)
    vertices = n + 3 * len(white)
    print("White" if local_win or (forks == 2 and vertices % 2) else "Draw")
